/**
 * ```
 * d := 5          dead-assignment: it only feeds dead code
 * x := 10 / d     dead-assignment: never read
 * x := 1
 * ```
 */
import type { FunctionFacts } from "../../analysis/facts";
import { at } from "../../ir/at";
import { assignedVariable } from "../../ir/operands";
import type { Problem } from "../../ir/problem";

export function checkDeadAssignments({ fn, deadAssignments }: FunctionFacts): Problem[] {
  const problems: Problem[] = [];
  for (const [position, deadness] of deadAssignments) {
    const statement = at(fn.body, position);
    const target = assignedVariable(statement);
    const isForced = statement.kind === "parameter" || (statement.kind === "call" && fn.semantics.callsMustAssign);
    if (!target || isForced) continue;

    const fate = deadness === "never-read" ? "is never read" : "is read only by dead assignments";
    const message = `The value assigned to '${target.name}' ${fate}.`;
    if (statement.kind === "assign") {
      problems.push({ code: "dead-assignment", span: statement.span, message });
    } else {
      const effect = statement.kind === "read" ? "The statement still consumes input." : "The call may still matter.";
      problems.push({ code: "dead-assignment", span: target.span, message: `${message} ${effect}` });
    }
  }
  return problems;
}
