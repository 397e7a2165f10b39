/** Input and output for compiled programs, on top of the C library. A file gets only the routines that it calls. */

/** The printing routines take, as their last argument, the character to write after the value. */
export const ROUTINES = {
  print_integer: `
    # Writes the integer in a0, and then the character in a1.
    print_integer:
        mv a2, a1
        mv a1, a0
        lla a0, .Lprint_integer_format
        tail printf
        .section .rodata
    .Lprint_integer_format:
        .string "%ld%c"`,

  print_float: `
    # Writes the float in fa0, and then the character in a0.
    # It takes the fewest digits, from 15 to 17, that read back as the same number.
    print_float:
        addi sp, sp, -64                # the text is built in the first 32 bytes
        sd ra, 32(sp)
        sd s0, 40(sp)
        sd s1, 48(sp)
        fsd fs0, 56(sp)
        mv s0, a0
        fmv.d fs0, fa0
        feq.d t0, fs0, fs0
        bnez t0, .Lprint_float_start
        fabs.d fs0, fs0                 # NaN is written without a sign
    .Lprint_float_start:
        li s1, 15
    .Lprint_float_try:
        mv a0, sp
        lla a1, .Lprint_float_digits
        mv a2, s1
        fmv.x.d a3, fs0                 # a variadic float travels in an integer register
        call sprintf
        mv a0, sp
        li a1, 0
        call strtod
        feq.d t0, fa0, fs0
        bnez t0, .Lprint_float_write
        addi s1, s1, 1
        li t0, 17
        ble s1, t0, .Lprint_float_try
    .Lprint_float_write:
        mv a0, sp
        lla a1, .Lprint_float_marks
        call strpbrk
        mv t0, a0
        lla a0, .Lprint_float_format
        bnez t0, .Lprint_float_end
        lla a0, .Lprint_float_whole     # digits alone would look like an integer
    .Lprint_float_end:
        mv a1, sp
        mv a2, s0
        call printf
        ld ra, 32(sp)
        ld s0, 40(sp)
        ld s1, 48(sp)
        fld fs0, 56(sp)
        addi sp, sp, 64
        ret
        .section .rodata
    .Lprint_float_digits:
        .string "%.*g"
    .Lprint_float_marks:
        .string ".en"                   # a point, an exponent, inf or nan
    .Lprint_float_format:
        .string "%s%c"
    .Lprint_float_whole:
        .string "%s.0%c"`,

  print_text: `
    # Writes the a1 bytes at a0, and then the character in a2.
    print_text:
        addi sp, sp, -16
        sd ra, 0(sp)
        sd a2, 8(sp)
        li a2, 1
        ld a3, stdout
        call fwrite
        ld ra, 0(sp)
        ld a0, 8(sp)
        addi sp, sp, 16
        tail putchar`,

  read_integer: readingRoutine("integer", "%ld", "ld a0"),
  read_float: readingRoutine("float", "%lf", "fld fa0"),
} as const;

export type Routine = keyof typeof ROUTINES;

function readingRoutine(type: string, format: string, loadResult: string): string {
  return `
    # Returns the next ${type} of the input, or 0 if there is none.
    read_${type}:
        addi sp, sp, -16
        sd ra, 0(sp)
        sd zero, 8(sp)
        lla a0, .Lread_${type}_format
        addi a1, sp, 8
        call scanf
        ${loadResult}, 8(sp)
        ld ra, 0(sp)
        addi sp, sp, 16
        ret
        .section .rodata
    .Lread_${type}_format:
        .string "${format}"`;
}
