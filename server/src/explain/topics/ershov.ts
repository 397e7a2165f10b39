import { ershovNumber, sethiUllman, type TreeInstruction } from "../../analysis/ershov";
import { partsOf } from "../../ir/expressions";
import { childrenOf, operandsOf } from "../../ir/operands";
import type { Expression } from "../../ir/program";
import type { LessonChoices, Part } from "../../lesson-protocol";
import { rebuildTrees } from "../../optimize/finish/nest";
import { figureOf } from "../diagram";
import type { Focus } from "../lesson/focus";
import { code, heading, table, text } from "../lesson/parts";
import { operatorOf } from "./dag";

const MOST_NODES = 80;
// biome-ignore format: a table
const MNEMONICS = new Map(Object.entries({
  "+": "ADD", "-": "SUB", "*": "MUL", "/": "DIV", "%": "REM", "<<": "SHL", ">>": "SHR", "&": "AND", "|": "OR", "^": "XOR", "&&": "LAND", "||": "LOR",
  "<": "SLT", "<=": "SLE", ">": "SGT", ">=": "SGE", "==": "SEQ", "!=": "SNE", "=[]": "LDX", "=*": "LDI", "!": "NOT", "~": "COM",
}));

export function explainErshov(focus: Focus, { registers = 2, constantWeight = 1 }: LessonChoices): Part[] {
  const opening = text(
    `A variable needs 1 register, and here a constant needs ${constantWeight}. An operator needs as many as its larger side, or one more if both sides need the same.`,
  );
  const chosen = chooseTree(focus);
  if (!chosen)
    return [
      opening,
      text("No statement of ", focus.block(focus.chosenBlock().id), ` has an expression of up to ${MOST_NODES} nodes.`),
    ];
  const { tree, line } = chosen;
  const parts = partsOf(tree);
  const nodes = parts.map((part) => ({
    label: childrenOf(part).length === 0 ? focus.expression(part).text : operatorOf(part),
    note: String(ershovNumber(part, constantWeight)),
    line: focus.placed.firstLine + part.span.line,
  }));
  const edges = parts.flatMap((part, from) =>
    childrenOf(part).map((child) => ({ from, to: parts.indexOf(child, from) })),
  );
  const instructions = sethiUllman(tree, registers, constantWeight);
  const stored = instructions.flatMap((each) => (each.kind === "store" ? [each.node] : []));
  const rows = instructions.map((each) => [
    code(writeInstruction(focus, each, stored)),
    focus.expression(each.kind === "load" ? each.leaf : each.node),
  ]);
  const needed = Math.max(ershovNumber(tree, constantWeight), 1);
  return [
    opening,
    text(
      "With the temporaries that are read once put in, the expression at line ",
      { text: String(line + 1), line },
      " is ",
      focus.expression(tree),
      `. It needs ${needed}.`,
    ),
    figureOf({ title: `Ershov numbers at line ${line + 1}`, arrangement: "layers", nodes, edges }),
    heading(`Sethi-Ullman code for ${registers} registers`),
    text(
      "The side that needs more goes first, and of equal sides the right. ",
      stored.length === 0
        ? "Nothing has to be stored."
        : `Where both sides need all ${registers}, the first result is stored.`,
    ),
    table(["Instruction", "Value"], rows),
  ];
}

/** The first of the block's trees that ends at or below the cursor. With no cursor, the largest. */
function chooseTree(focus: Focus): { tree: Expression; line: number } | undefined {
  const { leader, last } = focus.chosenBlock();
  const { firstLine } = focus.placed;
  const spans = new Set(focus.fn.body.slice(leader, last + 1).map(({ span }) => span));
  const trees = rebuildTrees(focus.facts, () => true)
    .body.filter(({ span }) => spans.has(span))
    .flatMap((statement) =>
      operandsOf(statement).map((tree) => ({
        tree,
        size: partsOf(tree).length,
        line: firstLine + statement.span.line,
      })),
    )
    .filter(({ size }) => size > 1 && size <= MOST_NODES);
  const { cursorLine } = focus;
  const atCursor =
    cursorLine === undefined
      ? []
      : trees.filter(({ line }) => line === trees.find((each) => each.line >= cursorLine)?.line);
  return (atCursor.length > 0 ? atCursor : trees).sort((a, b) => b.size - a.size)[0];
}

function writeInstruction(focus: Focus, instruction: TreeInstruction, stored: readonly Expression[]): string {
  const register = `R${instruction.register}`;
  if (instruction.kind === "load") return `LD ${register}, ${focus.expression(instruction.leaf).text}`;
  const { node } = instruction;
  if (instruction.kind !== "compute") {
    const place = `m${stored.indexOf(node) + 1}`;
    return instruction.kind === "store" ? `ST ${place}, ${register}` : `LD ${register}, ${place}`;
  }
  const mnemonic = node.kind === "unary" && node.operator === "-" ? "NEG" : (MNEMONICS.get(operatorOf(node)) ?? "CVT");
  const operands = instruction.operands.map((each) =>
    typeof each === "number" ? `R${each}` : `#${focus.expression(each).text}`,
  );
  return `${mnemonic} ${[register, ...operands].join(", ")}`;
}
