/** Makes each branch test what its notation's branches can test. */
import { assign, binary, constant, variable } from "../../ir/expressions";
import { NEGATED } from "../../ir/operators";
import type { IrFunction } from "../../ir/program";
import { jumpTo, mapStatements } from "../blocks";
import type { Context } from "../context";

export function fitConditions(fn: IrFunction, context: Context): IrFunction {
  const { branches } = context.forms;
  if (branches === "any") return fn;
  return mapStatements(fn, (branch) => {
    if (branch.kind !== "branch" || !branch.otherwise) return branch;
    const { condition, target, otherwise, span } = branch;
    if (condition.kind === "constant") return jumpTo((condition.value === 0 ? otherwise : target).name, span);
    if (branches === "comparison") {
      return condition.kind === "binary"
        ? branch
        : { ...branch, condition: binary("!=", condition, constant(0, condition.type, span)) };
    }
    if (condition.kind !== "binary") return branch;
    // A notation that branches on variables has no `!=`.
    const test = variable(context.temporary(), "bool", span);
    if (condition.operator !== "!=") return [assign(test, condition, span), { ...branch, condition: test }];
    return [
      assign(test, { ...condition, operator: NEGATED["!="] }, span),
      { ...branch, condition: test, target: otherwise, otherwise: target },
    ];
  });
}
