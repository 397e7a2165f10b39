import { startValue } from "../../analysis/counted-loops";
import { evaluateForm, findInductionVariables } from "../../analysis/induction";
import type { Loop } from "../../analysis/loops";
import { simplify } from "../../ir/algebra";
import { at } from "../../ir/at";
import { binary, constant, variable } from "../../ir/expressions";
import type { IrFunction } from "../../ir/program";
import type { Part } from "../../lesson-protocol";
import { optimise } from "../../optimize/optimise";
import type { PassName } from "../../optimize/passes";
import type { Focus } from "../lesson/focus";
import { heading, list, table, text } from "../lesson/parts";
import { loopHeading } from "./invariants";

const MOST = { variables: 40, lines: 120 };
/** Reduction leaves copies and dead assignments, and finds more once those that the text had are gone. */
const TIDYING: readonly PassName[] = ["copies", "dead-code", "coalesce"];

export function explainInduction(focus: Focus): Part[] {
  const loops = focus.chosenLoops();
  const opening = text(
    "A basic induction variable changes only by constants. A derived one is a linear function of a basic one, so it can step along by addition.",
  );
  if (loops.length === 0) return [opening, text("This function has no loop.")];
  return [opening, ...loops.flatMap((loop) => explainLoop(focus, loop)), ...beforeAndAfter(focus)];
}

function explainLoop(focus: Focus, loop: Loop): Part[] {
  const { facts, fn } = focus;
  const { basics, derived } = findInductionVariables(facts, loop);
  if (basics.size === 0) return [loopHeading(focus, loop), text("It has no induction variable.")];
  const basicRows = [...basics.values()]
    .slice(0, MOST.variables)
    .map(({ name, steps }) => [
      focus.variable(name),
      String(startValue(facts, loop, name) ?? "not constant"),
      list([...steps].map(([position, step]) => [String(step), " at line ", focus.lineNumber(position)])),
    ]);
  const shown = focus.window(
    [...derived.values()].sort((a, b) => a.position - b.position),
    MOST.variables,
    "derived variables",
    ({ position }) => position,
  );
  const derivedRows = shown.map(({ position, form }) => {
    const { span } = at(fn.body, position);
    const amounts = new Set(basics.get(form.basic)?.steps.values());
    const steps = [...amounts].map((step) =>
      focus.expression(simplify(binary("*", form.scale, constant(Number(step), "int", span)), fn.semantics)),
    );
    return [
      focus.lineNumber(position),
      focus.statement(position),
      focus.expression(evaluateForm(facts, form, variable(form.basic, "int", span))),
      list(steps),
    ];
  });
  return [
    loopHeading(focus, loop),
    table(["Basic variable", "Start", "Step"], basicRows),
    derivedRows.length > 0
      ? table(["Line", "Derived variable", "Equals", "Step"], derivedRows)
      : text("No variable is derived from these."),
  ];
}

function beforeAndAfter(focus: Focus): Part[] {
  const { source, placed, fn } = focus;
  if (!focus.isSound || fn.body.length > MOST.lines) return [];
  const alone = { ...source.program, functions: [placed] };
  const forms = { ...source.notation.forms, prefersAdding: true };
  let isReduced = false;
  const observe = ({ pass }: { pass?: PassName }): void => {
    isReduced ||= pass === "induction";
  };
  const textOf = (shown: IrFunction): string[] =>
    source.notation
      .print({ ...alone, functions: [{ ...placed, fn: shown }] })
      .trim()
      .split("\n");
  const after = optimise(alone, {
    forms,
    passes: [...TIDYING, "induction", ...TIDYING, ...TIDYING],
    assumeNoOverflow: true,
    observe,
  });
  if (!isReduced)
    return [heading("Strength reduction"), text("Reducing these would save nothing, so the optimiser leaves them.")];
  return [
    heading("Strength reduction"),
    text(
      "Each derived variable that is worth it gets a variable that steps by addition. A test moves to that one where this frees the basic variable, assuming as the books do that nothing overflows.",
    ),
    {
      kind: "listings",
      listings: [
        { title: "Before", lines: textOf(fn) },
        { title: "After", lines: textOf(at(after.functions, 0).fn) },
      ],
    },
  ];
}
