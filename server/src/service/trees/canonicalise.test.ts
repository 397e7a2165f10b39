import { expect, test } from "vitest";
import { treeFunctionsOf } from "../../notation/tree/functions";
import { applyEdits, dedent, open } from "../../testing/editor";
import { TreeGenerator } from "../../testing/generators/tree";
import { read, runProgram } from "../../testing/programs";
import { canonicaliseActions, editsOfCanonicalise } from "./canonicalise";

function outcomeOf(program, version = 1) {
  const { source, document, cursor, text } = open(program);
  const outcome = editsOfCanonicalise(source, document, { uri: document.uri, version, line: cursor.line });
  return outcome.refusal ?? applyEdits(text, outcome.edits);
}

test("comments and declarations stay, and other functions are untouched", () => {
  const before = `
    FUNCTION f(a) # header
    SEQ(MOVE(TEMP b, CONST 1), // one
      # the call
      MOVE(TEMP rv,$0 BINOP(PLUS,
        TEMP a, # saved
        CALL(NAME g))))
    LOCAL cells 2 # two
    EXP(TEMP b) # last
    FUNCTION g()
    SEQ(LABEL x, LABEL y)`;
  expect(outcomeOf(before)).toBe(
    dedent(`
    FUNCTION f(a) # header
    LABEL L1
    MOVE(TEMP b, CONST 1) // one
    MOVE(TEMP t2, TEMP a) # saved
    MOVE(TEMP t1, CALL(NAME g))
    # the call
    MOVE(TEMP rv, BINOP(PLUS, TEMP t2, TEMP t1))
    LOCAL cells 2 # two
    EXP(TEMP b) # last
    LABEL L2
    FUNCTION g()
    SEQ(LABEL x, LABEL y)`),
  );
});

test("the log around a tree stays, and so do the line endings", () => {
  expect(outcomeOf("log\r\nbody=SEQ($0EXP(TEMP a), EXP(TEMP b))} # end\r\n")).toBe(
    "log\r\nbody=\r\nLABEL L1\r\nEXP(TEMP a)\r\nEXP(TEMP b)\r\nLABEL L2\r\n} # end\r\n",
  );
});

test.each([0, 1, 2])("tree %i of three in a row joins no neighbour", (index) => {
  const trees = ["a", "b", "c"].map(
    (name, place) => `${place === index ? "$0" : ""}SEQ(EXP(TEMP ${name}), EXP(TEMP z))`,
  );
  const sizes = treeFunctionsOf(read(outcomeOf(trees.join("\n")))).map(({ trees }) => trees.length);
  expect(sizes).toEqual([1, 1, 1].with(index, 4));
});

test.each([
  ["$0SEQ(EXP(TEMP a), MOVE(TEMP a))", "Correct line 1"],
  ["$0SEQ(LABEL a, SEQ(EXP(TEMP x), LABEL a))", "defined twice"],
  ["$0LABEL a\nEXP(TEMP a)", "canonical already"],
  ["$0x := 1", "no tree here"],
])("%j is refused", (program, reason) => expect(outcomeOf(program)).toContain(reason));

test("a request for an older text is refused", () => {
  expect(outcomeOf("$0SEQ(EXP(TEMP a), EXP(TEMP b))", 0)).toContain("has changed");
});

test("unasked, it is offered only where the function starts", () => {
  const { source, document } = open("SEQ(EXP(TEMP a),\n EXP(TEMP b))");
  const count = (line, triggerKind) =>
    canonicaliseActions(source, document, line, { diagnostics: [], triggerKind }).length;
  expect([count(0, 2), count(1, 2), count(1, 1)]).toEqual([1, 0, 1]);
});

test("random programs print the same afterwards, and keep every comment", () => {
  const commentsOf = (text) => text.match(/# \d+/g).sort();
  for (let seed = 1; seed <= 30; seed++) {
    const generator = new TreeGenerator(seed);
    generator.program();
    const lines = generator.lines.join("\n").split("\n");
    const before = lines.map((line, index) => `${line} # ${index}`).join("\n");
    const after = outcomeOf(`${before}$0`);
    expect(after.slice(after.indexOf("FUNCTION main"))).not.toContain("SEQ");
    expect(commentsOf(after)).toEqual(commentsOf(before));
    expect(runProgram(after).output).toBe(runProgram(before).output);
  }
});
