import { describe, expect, test } from "vitest";
import { dedent } from "../testing/editor";
import { readProgram, runProgram } from "../testing/programs";

const run = (text, options) => runProgram(dedent(text), options);
const nju = (...lines) => ["FUNCTION main :", ...lines, "RETURN #0"].join("\n");

test.each([
  ["9223372036854775807 + 1", "-9223372036854775808"],
  ["4294967296 * 4294967296", "0"],
  ["9007199254740993 - 1", "9007199254740992"],
  ["-9223372036854775808 / -1", "-9223372036854775808"],
  ["-7 / 2, -7 % 2, 7 % -2, -7 >> 1, 1 << 65", "-3 -1 1 -4 2"],
  ["0 * -1, 3 < 4, true && 0, ~5, !5", "0 1 0 -6 0"],
  ["1 / 2.0, 4.0 / 2, 0.1 + 0.2, -0.0, 1e300 * 1e300, 0.0 / 0.0", "0.5 2.0 0.30000000000000004 -0.0 inf nan"],
  ["1e15, 1e-5, (int) -2.9, (int) 1e300", "1e+15 1e-05 -2 9223372036854775807"],
])("%s is %s", (expression, printed) => expect(run(`print ${expression}`).output).toBe(`${printed}\n`));

test("f(a, b, c) calling g(c, a, b) passes each value to its own parameter", () => {
  const { output } = run(`
    func g(a, b, c)
      print a, b, c
    end
    func f(a, b, c)
      param c
      param a
      param b
      call g, 3
    end
    call f(1, 2, 3)`);
  expect(output).toBe("3 1 2\n");
});

test("a fragment takes inputs, and shows its results", () => {
  expect(run("t1 := 4 * n\na[t1] := n\nx := t1 + 1", { args: ["n=10"] }).results).toEqual([
    "n = 10",
    "x = 41",
    "a[40] = 10",
  ]);
});

test("recursion 100,000 deep works", () => {
  const text =
    "func sum(n)\nif n == 0 goto Z\nt := call sum(n - 1)\nreturn t + n\nZ: return 0\nend\nx := sum(100000)\nprint x";
  expect(run(text).output).toBe("5000050000\n");
});

describe("NJU IR", () => {
  test("wraps at 32 bits, and floors on request", () => {
    const text = nju("x := #2147483647 + #1", "WRITE x", "x := #-7 / #2", "WRITE x");
    expect(run(text).output).toBe("-2147483648\n-3\n");
    expect(runProgram(readProgram(text, { njuDivision: "floor" })).output).toBe("-2147483648\n-4\n");
  });

  test("gives the last ARG to the first PARAM, with the value that it had when it was pushed", () => {
    const callee = "FUNCTION f :\nPARAM a\nPARAM b\nWRITE a\nWRITE b\nRETURN #0\n";
    expect(run(callee + nju("x := #1", "ARG x", "x := #2", "ARG x", "t := CALL f")).output).toBe("2\n1\n");
  });

  test("counts a label only when it is fallen into", () => {
    expect(run(nju("LABEL a :", "GOTO b", "LABEL b :")).steps).toBe(3);
  });

  test("warns of an access past a DEC, and goes on", () => {
    const { output, warnings } = run(nju("DEC v 8", "v := #7", "p := &v", "WRITE *p", "p := p + #8", "WRITE *p"));
    expect(output).toBe("7\n0\n");
    expect(warnings).toEqual(["7: this address is outside the variable that it came from"]);
  });
});

describe("faults", () => {
  test("have a line, a cause and a call stack", () => {
    const { output, fault, stack } = run("func f(n)\nreturn 1 / n\nend\nprint 5\ncall f(0)");
    expect([output, fault]).toEqual(["5\n", "division by zero"]);
    expect(stack).toEqual([
      { functionName: "f", line: 1 },
      { functionName: "main", line: 4 },
    ]);
  });

  test.each([
    ["local a[4]\na[4] := 1", {}, "index 4 is outside 'a', which has 4 cells"],
    ["func f()\nreturn &x\nend\np := f()\nprint *p", {}, "no longer exists"],
    ["p := 12\nprint *p", {}, "12 is not an address"],
    ["read x", {}, "no input left"],
    ["read x", { input: "1.5" }, "expected an integer in the input, but found '1.5'"],
    ["FUNCTION main :\nWRITE #1", {}, "ran off its end"],
    ["L: goto L", { limits: { maxSteps: 100 } }, "still running after 100 steps"],
    ["func f()\ncall f()\nend\ncall f()", { limits: { maxDepth: 50 } }, "more than 50 deep"],
    ["L: a[i] := 1\ni := i + 1\ngoto L", { limits: { maxMemoryMiB: 1 } }, "more than 1 MiB"],
  ])("%j", (text, options, cause) => expect(run(text, options).fault).toContain(cause));
});

test("no name or string of a program is taken for JavaScript", () => {
  const text =
    'slots := 1\nmachine := 2\n__proto__ := slots + machine\nprint "\\"); throw 1; //", "`$" , __proto__, -0.0, 0.0';
  expect(runProgram(text).output).toBe('"); throw 1; // `$ 3 -0.0 0.0\n');
});

test("control crosses the ends of the stretches that a long function is translated in", () => {
  for (const padding of [125, 126, 127, 128, 254]) {
    const text = `i := 0\n${"x := x + 1\n".repeat(padding)}A:\nB:\ni := i + 1\n${"y := y + 1\n".repeat(200)}if i < 3 goto A\nprint x, y`;
    expect(runProgram(text)).toMatchObject({ output: `${padding} 600\n`, steps: 2 + padding + 3 * 202 });
  }
});

test("a fragment's results include an array that only its functions name", () => {
  expect(runProgram("global table[4]\nfunc fill()\ntable[1] := 7\nend\ncall fill()").results).toEqual(["table[1] = 7"]);
});

test("the step limit allows exactly so many instructions", () => {
  const limits = { maxSteps: 2 };
  expect(runProgram("print 1\nprint 2\nprint 3", { limits })).toMatchObject({
    output: "1\n2\n",
    steps: 2,
    fault: expect.any(String),
  });
  expect(runProgram("func f()\nprint 1\nend\ncall f()", { limits })).toMatchObject({ steps: 2, fault: undefined });
});
