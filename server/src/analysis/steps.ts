/** A large function's analyses, a piece at a time, so that a caller can pause in between. */
import type { FunctionFacts } from "./facts";

/** A function of fewer statements is analysed before anyone would notice. */
const LEAST_STATEMENTS = 2000;

/** What is wanted in the end. Invariants need both of the others. */
export type Goal = "liveness" | "loops" | "invariants";

/** What it works out stays in the facts, where a feature then finds it. */
export function* analyseInSteps(facts: FunctionFacts, goal: Goal): Generator<unknown> {
  if (facts.fn.body.length < LEAST_STATEMENTS) return;
  yield facts.graph;
  if (goal !== "loops") {
    yield facts.effects;
    yield facts.variables;
    yield facts.liveness;
    yield facts.deadAssignments;
  }
  if (goal !== "liveness") {
    yield facts.dominators;
    yield facts.loops;
  }
  if (goal === "invariants") for (const loop of facts.loops.loops) yield facts.hoisting(loop);
}
