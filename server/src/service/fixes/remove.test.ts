import { test } from "vitest";
import { checkFix, checkNotOffered } from "../../testing/editor";

test("a dead assignment takes the dead code that it feeds along", () =>
  checkFix("Remove dead assignment", "$0d := 5\nx := 10 / d\nx := 1\nprint x\n", "x := 1\nprint x\n"));

test("its label, its comment and its neighbours on the line stay", () => {
  checkFix("Remove dead assignment", "L: $0x := 1 # why\nprint y\n", "L: # why\nprint y\n");
  checkFix("Remove dead assignment", 'print "🙂"; $0x := 1; print y\n', 'print "🙂"; print y\n');
});

test("counted jumps keep their targets", () =>
  checkFix("Remove dead assignment", "$0x := 1\ngoto 4\nprint 1\nprint 2\n", "goto 3\nprint 1\nprint 2\n"));

test("a variable keeps the type that the removed assignment gave it", () =>
  checkFix("Remove dead assignment", "$0x := 0.5\nx := 1\nprint x\n", "float x\nx := 1\nprint x\n"));

test("a fragment keeps its results when its only output goes", () =>
  checkFix("Remove unreachable code", "x := 1\nhalt\n$0print x\n", "# live-out:\nx := 1\nhalt\n"));

test.each(["read $0x", "$0x := call f"])("%s has an effect, and stays", (statement) =>
  checkNotOffered("Remove dead", `${statement}\nx := 1\nprint x`),
);

test("unreachable code goes with its labels, and a DEC in it stays", () =>
  checkFix(
    "Remove unreachable code",
    `
    FUNCTION main :
    GOTO end
    LABEL old :
    $0WRITE #1
    DEC v 8
    GOTO old
    LABEL end :
    RETURN &v`,
    `
    FUNCTION main :
    GOTO end
    DEC v 8
    LABEL end :
    RETURN &v`,
  ));

test("the live-out comment says what was assumed", () =>
  checkFix("live-out", "  $0t1 := a + b\n  x := t1\n", "  # live-out: a b x\n  t1 := a + b\n  x := t1\n"));
