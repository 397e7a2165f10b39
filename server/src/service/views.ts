/** What the flow graph and assembly panels show. */
import { compile } from "../codegen/compile";
import { CompileError } from "../codegen/compile-error";
import { flowGraphSvg } from "../explain/flow-graph-svg";
import type { Source } from "../notation/source";
import type { AssemblyParams, AssemblyView, FlowGraphParams, FlowGraphView, Refusal } from "../protocol";
import { errorsOf } from "./diagnostics/diagnostics";
import { functionAt } from "./ranges";

const NO_CODE: Refusal = { kind: "refusal", message: "This file has no statements yet." };

export function flowGraphView(source: Source, { line, showLiveness }: FlowGraphParams): FlowGraphView | Refusal {
  const { functions } = source.program;
  const placed = functionAt(functions, line) ?? functions.find(({ firstLine }) => firstLine > line) ?? functions.at(-1);
  if (!placed) return NO_CODE;
  return {
    kind: "flowGraph",
    functions: functions.map(({ fn, firstLine }) => ({
      name: fn.name,
      firstLine,
      lastLine: firstLine + fn.lineCount - 1,
    })),
    shown: functions.indexOf(placed),
    svg: flowGraphSvg(placed, source.lineTexts, { showLiveness }),
  };
}

export function assemblyView(source: Source, { registers }: Pick<AssemblyParams, "registers">): AssemblyView | Refusal {
  const [error] = errorsOf(source);
  if (error) return { kind: "refusal", message: error.message, line: error.span.line };
  if (source.program.functions.length === 0) return NO_CODE;
  try {
    return { kind: "assembly", ...compile(source.program, { registers, sourceLines: source.lineTexts }) };
  } catch (failure) {
    if (!(failure instanceof CompileError)) throw failure;
    return { kind: "refusal", message: failure.message, line: failure.line };
  }
}
