/** C's `main`. It calls the program's own, and exits with status 0 whatever that returns. */
import type { PlacedFunction } from "../../ir/program";
import { CompileError } from "../compile-error";
import { isRegister, REGISTER_BYTES } from "../machine";
import { argumentLocations } from "./calling-convention";
import { classFor, classOf, registerName } from "./registers";

/** The size of the stack that a program with 32-bit addresses runs on, and so the limit of any frame. */
export const LOW_STACK_BYTES = 2 ** 28;

/** The system's stack lies too high for a 32-bit address to reach it. A static executable's .bss doesn't. */
const SWITCH_STACK = "lla sp, .Lstack_top   # addresses have 32 bits, so the stack must lie below 2 GiB";
const LOW_STACK = `
        .bss
        .balign 16
        .zero ${LOW_STACK_BYTES}
    .Lstack_top:`;

export function entryPoint(main: PlacedFunction, symbol: string): string {
  const needsLowStack = main.fn.semantics.addressUnit === "byte";
  // It never returns, so it has no registers to save.
  return `
    # The C library starts the program here.
        .globl main
    main:
        ${takeCommandLine(main)}
        ${needsLowStack ? SWITCH_STACK : ""}
        call ${symbol}
        li a0, 0
        call exit
        ${needsLowStack ? LOW_STACK : ""}`;
}

/** Each word of the command line is replaced, in `argv`, by its value. Then the values go to their registers. */
function takeCommandLine({ fn, firstLine }: PlacedFunction): string {
  const classes = (fn.signature.parameterTypes ?? []).map(classFor);
  if (classes.length === 0) return "";

  const conversions: string[] = [];
  const loads: string[] = [];
  argumentLocations(classes, "outgoing").forEach((location, position) => {
    if (!isRegister(location)) throw new CompileError("'main' has more parameters than fit in registers.", firstLine);
    const word = `${REGISTER_BYTES * (position + 1)}(s0)`;
    const integerLoad = fn.semantics.integerBits === 32 ? "lw" : "ld";
    conversions.push(`ld a0, ${word}`);
    if (classes[position] === "float") conversions.push("call atof", `fsd fa0, ${word}`);
    else conversions.push("call atol", `sd a0, ${word}`);
    loads.push(`${classOf(location) === "float" ? "fld" : integerLoad} ${registerName(location)}, ${word}`);
  });
  return `
        li t0, ${classes.length + 1}
        beq a0, t0, .Larguments
        li a0, 2   # the command line must have one word for each parameter
        call exit
    .Larguments:
        mv s0, a1
        ${[...conversions, ...loads].join("\n")}`;
}
