/** `allocate` and `free` become calls of the C library. */
import type { Allocate, Free } from "../../ir/program";
import { integerConstant } from "../machine";
import { CELL_BYTES } from "../static-data";
import type { Builder } from "./builder";
import { emitCall, receiveResult } from "./calls";
import type { ExpressionSelector } from "./expressions";
import { selectIntegerOperator } from "./operators";

export function selectAllocate(code: Builder, expressions: ExpressionSelector, { target, count }: Allocate): void {
  emitCall(code, "malloc", [
    selectIntegerOperator(code, "*", expressions.evaluate(count), integerConstant(CELL_BYTES)),
  ]);
  expressions.assign(target, (destination) => receiveResult(code, target.type, destination));
}

export function selectFree(code: Builder, expressions: ExpressionSelector, { pointer }: Free): void {
  emitCall(code, "free", [expressions.evaluate(pointer)]);
}
