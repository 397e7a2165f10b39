/** What the assembly panel shows, and `taclens asm` prints. */

import { type Assembly, CompileError, type CompileOptions, compile } from "../codegen/compile";
import type { Source } from "../notation/source";
import type { Refusal } from "../protocol";
import { errorsOf } from "./diagnostics/diagnostics";
import { noCode } from "./views";

export function assemblyView(
  source: Source,
  choices: Pick<CompileOptions, "registers" | "optimise" | "schedule">,
): (Assembly & { kind: "assembly" }) | Refusal {
  const [error] = errorsOf(source);
  if (error) return { kind: "refusal", message: error.message, line: error.span.line };
  if (source.program.functions.length === 0) return noCode(source);
  const { registers, optimise, schedule } = choices;
  try {
    return {
      kind: "assembly",
      ...compile(source.program, { registers, optimise, schedule, sourceLines: source.lineTexts }),
    };
  } catch (failure) {
    if (!(failure instanceof CompileError)) throw failure;
    return { kind: "refusal", message: failure.message, line: failure.line };
  }
}
