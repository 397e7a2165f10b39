import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFolder } from "../testing/command";

const FILES = {
  "dead.tac": 'print "🙂"; x := 1\n',
  "broken.tac": "x := 1 +\nprint x\n",
  "double.tac": "read x\ny := 10 / x\nprint y\n",
  "utf16.tac": Buffer.from("\uFEFFprint 1\n", "utf16le"),
};

test("check shows each problem with its line, and fails only on an error", () => {
  const { taclens } = inFolder(FILES);
  expect(taclens("check dead.tac")).toEqual({
    status: 0,
    stderr: "",
    stdout: `dead.tac:1:12: warning: The value assigned to 'x' is never read. [dead-assignment]
    1 | print "🙂"; x := 1
      |             ^^^^^^
`,
  });
  const { status, stdout } = taclens("check double.tac broken.tac --json");
  const message = "Expected a variable or a number after '+'.";
  expect(JSON.parse(stdout)).toEqual([
    { file: "broken.tac", line: 1, column: 8, severity: "error", code: "syntax", message },
  ]);
  expect(status).toBe(1);
});

test("analyze reads standard input", () => {
  const { stdout } = inFolder({}).taclens("analyze - --json", "i := 0\nL: i := i + 1\nif i < 3 goto L\nprint i\n");
  const [{ blocks, loops }] = JSON.parse(stdout).functions;
  expect(blocks[1]).toMatchObject({
    name: "B2",
    statements: [2, 3],
    successors: ["B2", "B3"],
    reachable: true,
    idom: "B1",
    liveIn: ["i"],
    liveOut: ["i"],
    reachIn: [1, 2],
    reachOut: [2],
  });
  expect(loops).toMatchObject([{ header: "B2", blocks: ["B2"], parent: null }]);
});

test("run reads input, counts, and reports a fault", () => {
  const { taclens } = inFolder(FILES);
  expect(taclens("run double.tac --count", "5")).toEqual({ status: 0, stdout: "2\n", stderr: "total_dyn_inst: 3\n" });
  expect(taclens("run double.tac", "0")).toEqual({
    status: 1,
    stdout: "",
    stderr: "double.tac:2: fault: division by zero\n    in main, line 2: y := 10 / x\n",
  });
  expect(taclens("run - -- n=-4", "x := n * 2").stdout).toBe("n = -4\nx = -8\n");
  expect(taclens("run - --max-steps 9", "L: goto L").stderr).toContain("--max-steps raises this limit");
});

test.each(["run", "opt", "asm"])("%s says what it skipped", (command) => {
  const { status, stderr } = inFolder({}).taclens(`${command} -`, "x = 1; y = x +\nprint x\n");
  expect([status, stderr]).toEqual([0, expect.stringContaining("<stdin>:1:8: hint: This is skipped as a comment")]);
});

test("asm and graph write files, but never over their input", () => {
  const { taclens, folder } = inFolder(FILES);
  const contentOf = (name) => readFileSync(join(folder, name), "utf8");
  expect(taclens("asm double.tac --registers 3 -o double.s").status).toBe(0);
  expect(contentOf("double.s")).toMatch(/^\s+div /m);
  expect(taclens("graph double.tac").stdout).toMatch(/^<svg /);
  expect(taclens("graph double.tac --format dot").stdout).toMatch(/^digraph /);
  taclens("graph double.tac -o double.dot");
  expect(contentOf("double.dot")).toMatch(/^digraph /);
  expect(taclens("asm double.tac -o ./double.tac").status).toBe(2);
  expect(contentOf("double.tac")).toBe(FILES["double.tac"]);
});

test("explain prints Markdown, and graph draws each kind of figure", () => {
  const { taclens } = inFolder({ "loop.tac": "read n\nL: m := n - 1\nn := m\nif n > 0 goto L\nprint n\n" });
  expect(taclens("explain liveness loop.tac").stdout).toContain("| B2 | {`n`} | {`m`, `n`} |");
  expect(taclens("explain lifeness loop.tac").status).toBe(2);
  const dot = (options) => taclens(`graph loop.tac --format dot --kind ${options}`).stdout;
  expect(dot("dominators")).toContain("n1 -> n2;");
  expect(dot("loops")).toContain("loop at B2");
  expect(dot("dag --line 2")).toContain('xlabel="m, n"');
  expect(dot("interference")).toMatch(/^graph .*style=dashed/s);
});

test.each([
  ["run broken.tac", 1, "broken.tac:1:8: error"],
  ["asm broken.tac", 1, "broken.tac:1:8: error"],
  ["check utf16.tac", 1, "not UTF-8 text"],
  ["check missing.tac", 2, "can't be read"],
  ["asm double.tac --registers 2", 2, "from 3 to 25"],
  ["run double.tac -- q=1", 2, "Expected NAME=VALUE"],
  ["graph double.tac --function f", 2, "It has: main"],
  ["graph double.tac -o double.png", 2, "SVG or DOT"],
  ["check double.tac --notation x", 2, "textbook"],
  ["frobnicate", 2, "unknown command"],
])("%s ends with status %i", (line, status, message) => {
  expect(inFolder(FILES).taclens(line)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});
