/** What the flow graph and assembly panels show. */
import { compile } from "../codegen/compile";
import { CompileError } from "../codegen/compile-error";
import { flowGraphSvg } from "../explain/flow-graph-svg";
import type { PlacedFunction } from "../ir/program";
import type { Source } from "../notation/source";
import type { AssemblyParams, AssemblyView, FlowGraphParams, FlowGraphView, FunctionEntry, Refusal } from "../protocol";
import { errorsOf } from "./diagnostics/diagnostics";
import { functionNear } from "./ranges";

function noCode({ detection: { foreign } }: Source): Refusal {
  const message = foreign
    ? `This looks like ${foreign}, and not three-address code.`
    : "This file has no statements yet.";
  return { kind: "refusal", message };
}

export function functionEntry({ fn, firstLine }: PlacedFunction): FunctionEntry {
  return { name: fn.name, firstLine, lastLine: firstLine + fn.lineCount - 1 };
}

export function flowGraphView(source: Source, { line, showLiveness }: FlowGraphParams): FlowGraphView | Refusal {
  const { functions } = source.program;
  const placed = functionNear(functions, line);
  if (!placed) return noCode(source);
  return {
    kind: "flowGraph",
    functions: functions.map(functionEntry),
    shown: functions.indexOf(placed),
    svg: flowGraphSvg(placed, source.lineTexts, { showLiveness }),
  };
}

export function assemblyView(source: Source, { registers }: Pick<AssemblyParams, "registers">): AssemblyView | Refusal {
  const [error] = errorsOf(source);
  if (error) return { kind: "refusal", message: error.message, line: error.span.line };
  if (source.program.functions.length === 0) return noCode(source);
  try {
    return { kind: "assembly", ...compile(source.program, { registers, sourceLines: source.lineTexts }) };
  } catch (failure) {
    if (!(failure instanceof CompileError)) throw failure;
    return { kind: "refusal", message: failure.message, line: failure.line };
  }
}
