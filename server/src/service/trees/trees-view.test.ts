import { expect, test } from "vitest";
import { read, readFixture } from "../../testing/programs";
import { treesView } from "./trees-view";

const viewOf = (text, line = 0) => treesView(read(text, { notation: "tree" }), { line });
const rulesOf = (text) => viewOf(text).rewrites.content.map(({ rule }) => `${rule.before} -> ${rule.after}`);
const S = "ESEQ(EXP(TEMP s), TEMP e)";

test("it has each stage of the function at the cursor", () => {
  const { functions, shown, tree, rewrites, blocks, traces, result, jumps } = viewOf(readFixture("list.tree"), 19);
  expect(functions[shown].name).toBe("sum");
  expect(rewrites.content.map(({ title, subject }) => `${subject.line + 1} ${title}`)).toEqual([
    "11 Lift the ESEQ out of MOVE",
    "21 Put the CALL's result in t1",
    "20 Save the operand in t2",
  ]);
  expect(tree.content.match(/class="badge"/g)).toHaveLength(3);
  expect(blocks.content.map(({ rows, trace }) => `${rows[0].text} ${trace}`)).toEqual([
    "LABEL L1 0",
    "LABEL empty 1",
    "LABEL more 0",
    "LABEL join 1",
  ]);
  expect(traces.content.match(/class="edge in-trace trace-\d/g)).toHaveLength(2);
  expect(result.content.map(({ ending }) => ending?.split(":")[0])).toEqual([
    "CJUMP kept",
    "JUMP kept",
    "JUMP dropped",
    "JUMP dropped",
    undefined,
  ]);
  expect(jumps).toEqual({ before: 3, after: 1 });
});

test.each([
  [`EXP(ESEQ(LABEL a, ${S}))`, "ESEQ(s1, ESEQ(s2, e)) -> ESEQ(SEQ(s1, s2), e)"],
  [`EXP(BINOP(PLUS, ${S}, TEMP b))`, "BINOP(op, ESEQ(s, e), b) -> ESEQ(s, BINOP(op, e, b))"],
  [`EXP(BINOP(PLUS, CONST 1, ${S}))`, "BINOP(op, a, ESEQ(s, b)) -> ESEQ(s, BINOP(op, a, b))"],
  [`EXP(BINOP(PLUS, TEMP a, ${S}))`, "BINOP(op, a, ESEQ(s, b)) -> ESEQ(SEQ(MOVE(TEMP t, a), s), BINOP(op, TEMP t, b))"],
  [`MOVE(${S}, TEMP b)`, "MOVE(ESEQ(s, e), b) -> SEQ(s, MOVE(e, b))"],
  [`MOVE(MEM(${S}), TEMP b)`, "MOVE(MEM(ESEQ(s, e)), b) -> SEQ(s, MOVE(MEM(e), b))"],
  [`MOVE(MEM(TEMP a), ${S})`, "MOVE(MEM(a), ESEQ(s, b)) -> SEQ(SEQ(MOVE(TEMP t, a), s), MOVE(MEM(TEMP t), b))"],
  [`JUMP(${S})`, "JUMP(ESEQ(s, e)) -> SEQ(s, JUMP(e))"],
])("%s ends with its rule", (text, rule) => expect(rulesOf(text).at(-1)).toBe(rule));

test("a mistake stops only its own function", () => {
  const text = "FUNCTION f()\nEXP(TEMP)\nFUNCTION main()\n";
  expect(viewOf(text, 1)).toMatchObject({ kind: "refusal", line: 1 });
  expect(viewOf(text, 2)).toMatchObject({ kind: "trees", jumps: { before: 0, after: 0 } });
  expect(treesView(read("x := 1"), { line: 0 }).message).toContain("no Tree IR");
});

test("of a chain 100,000 deep, each pane has the part at the cursor", { timeout: 120_000 }, () => {
  const links = Array.from({ length: 100_000 }, (_, line) => (line % 50 ? "SEQ(EXP(TEMP a)," : `SEQ(LABEL L${line},`));
  const { tree, list, blocks, traces, result } = viewOf(
    `${links.join("\n")}\nEXP(TEMP z)${")".repeat(100_000)}`,
    70_000,
  );
  for (const { notice } of [tree, list, blocks, traces, result]) expect(notice).toContain("Too large");
  expect(tree.content).toContain('data-line="70000"');
  expect(traces.content).toContain(">L70000<");
  expect(list.content).toHaveLength(500);
});
