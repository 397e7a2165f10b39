import type { IrFunction } from "./program";

/** Whether running off the function's end is a fault, and not a return. */
export function faultsAtEnd({ semantics, declaresResult }: IrFunction): boolean {
  return (
    semantics.endOfFunction === "fault" || (semantics.endOfFunction === "fault-if-result-declared" && declaresResult)
  );
}
