import { expect, test } from "vitest";
import { open, URI } from "../../testing/editor";
import { hover } from "./hover";

function markdownAt(program) {
  const { source, cursor } = open(program);
  return hover(source, URI, cursor)?.contents.value;
}

/** Without link targets and emphasis. */
const textAt = (program) =>
  markdownAt(program)
    .replace(/\[(.*?)\]\(.*?\)/g, "$1")
    .replaceAll("**", "")
    .replaceAll("\n\n", "\n");

test("a use shows its reaching definitions, as links, and its next use", () => {
  const program = "i := 0\nL: print $0i\ni := i + 1\ngoto L";
  expect(textAt(program).split("\n")).toEqual([
    "`i`: int variable",
    "Reached by 2 definitions (UD chain)",
    "- line 1 `i := 0`",
    "- line 3 `i := i + 1`",
    "Live afterwards. Next use: line 3.",
  ]);
  expect(markdownAt(program)).toContain(`[line 3](${URI}#L3)`);
});

test("a definition shows the uses that it reaches", () => {
  expect(textAt("p := &x\n$0x := 1\nprint x\nprint *p\nx := 2\nprint x")).toContain(
    "Reaches 2 uses (DU chain)\n- line 3 `print x`\n- line 4 `print *p` (may read it)\nLive",
  );
  expect(textAt("$0x := 1\nprint 2")).toContain("Reaches no use (DU chain)\nDead afterwards");
});

test("an emoji before the cursor, and CRLF, move nothing", () => {
  expect(textAt('a := 1\r\nb := 2\r\nprint "🙂🙂", $0a, b\r\n')).toContain("- line 1 `a := 1`");
});

test("a label shows its block", () => {
  expect(textAt("i := 0\n$0L: i := i + 1\nif i < n goto L\nprint i").split("\n")).toEqual([
    "`L` starts block B2, lines 2–3",
    "- Predecessors: B1, B2",
    "- Successors: B3 if false, B2 if true",
    "- Dominators, nearest first: B2, B1",
    "- Live in: `i`, `n`",
    "- Live out: `i`, `n`",
    "- Loop: header of {B2} at depth 1, closed by B2 → B2",
  ]);
});

test("an invariant shows each condition, and the line that breaks it", () => {
  const text = textAt("L: if i > n goto E\nx :$0= a * b\ni := i + 1\ngoto L\nE: print x");
  expect(text.split("\n").slice(1)).toEqual([
    "- ✓ Dominates its uses in the loop",
    "- ✗ Dominates the exits where `x` is live: line 1 can leave without it",
    "- ✓ Only definition of `x` in the loop",
    "- ✗ `x` is not live at the preheader: line 5 may read its earlier value",
  ]);
});

test("the user's text stays inside a code span", () => {
  expect(markdownAt('$0x := 1\nprint "`](command:x)", x')).toContain('`` print "`](command:x)", x ``');
});

test("a comment has no hover", () => expect(markdownAt("x := 1 # ab$0out x")).toBeUndefined());
