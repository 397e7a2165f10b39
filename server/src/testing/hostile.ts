/** A program whose names and strings are those of other languages' syntax and libraries. */
export const HOSTILE_PROGRAM = String.raw`global stdout, toString[4]
func printf(a0)
    return a0 + 1
end
func exit(sp)
    stdout := sp * 2
    return stdout
end
func main()
    __proto__ := 0
    $x := 3
constructor:
    a0 := call printf(__proto__)
    valueOf := $x * 2
    toString[1] := a0 + valueOf
    __proto__ := call exit(a0)
    print "<script>](command:x)\"&${"``"}\\input{x}%s", __proto__
    if __proto__ < 3 goto constructor
    print toString[1]
end
`;

const LINE = '<script>](command:x)"&``\\input{x}%s';
export const HOSTILE_OUTPUT = `${LINE} 2\n${LINE} 6\n9\n`;
