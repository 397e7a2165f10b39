/** From the optimiser's form back to what the notation can say. */
import type { Program } from "../../ir/program";
import { blocksOf, reachableBlocks, withBlocks } from "../blocks";
import { mapFunctions } from "../call-graph";
import type { Context } from "../context";
import { threadJumps } from "../passes/jumps";
import { addPreheaders } from "../passes/preheaders";
import { fitConditions } from "./conditions";
import { flatten, makeNamesUnique } from "./flatten";
import { declareStorage, materialiseOperands } from "./materialise";
import { nestOperands } from "./nest";
import { declareUnassigned } from "./unassigned";

export function finish(program: Program, context: Context): Program {
  const finished = mapFunctions(program, (original) => {
    const prune = (fn: typeof original): typeof original => withBlocks(fn, reachableBlocks(blocksOf(fn)));
    // A loop's constants may want a preheader. One that stays empty is bypassed again.
    const fitted = addPreheaders(prune(fitConditions(original, context)), context);
    const placed = declareStorage(nestOperands(materialiseOperands(fitted, context), context));
    const pruned = prune(threadJumps(placed, context));
    return flatten(context.forms.declaresByAssigning ? declareUnassigned(pruned) : pruned, context);
  });
  context.takeSummary();
  return context.forms.needsUniqueNames ? makeNamesUnique(finished, context) : finished;
}
