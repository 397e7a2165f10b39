/** `read` and `print` become calls of the run-time routines. */
import type { Print, Read, Type } from "../../ir/program";
import { integerConstant } from "../machine";
import type { Routine } from "../riscv/runtime";
import { utf8Bytes } from "../riscv/syntax";
import type { Builder, Operand } from "./builder";
import { emitCall, receiveResult } from "./calls";
import type { ExpressionSelector } from "./expressions";

const SPACE = integerConstant(" ".charCodeAt(0));
const NEWLINE = integerConstant("\n".charCodeAt(0));

function callRoutine(code: Builder, routine: Routine, values: readonly Operand[], comment?: string): void {
  code.module.routines.add(routine);
  emitCall(code, routine, values, comment);
}

export function selectRead(code: Builder, expressions: ExpressionSelector, { target }: Read): void {
  const isFloat = target.type === "float";
  callRoutine(code, isFloat ? "read_float" : "read_integer", []);
  expressions.assign(target, (destination) =>
    !isFloat && code.fn.semantics.integerBits === 32
      ? code.compute("sext.w", [receiveResult(code, target.type)], { destination })
      : receiveResult(code, target.type, destination),
  );
}

export function selectPrint(code: Builder, expressions: ExpressionSelector, { items }: Print): void {
  if (items.length === 0) emitCall(code, "putchar", [NEWLINE]);
  items.forEach((item, index) => {
    const [ending, comment] = index === items.length - 1 ? [NEWLINE, "then a newline"] : [SPACE, "then a space"];
    if (item.kind === "text") {
      const start = code.compute("lla", [], { symbol: code.module.data.symbolOfText(item.text) });
      callRoutine(code, "print_text", [start, integerConstant(utf8Bytes(item.text).length), ending], comment);
    } else {
      callRoutine(code, printingRoutine(code, item.type), [expressions.evaluate(item), ending], comment);
    }
  });
}

function printingRoutine({ fn }: Builder, type: Type): Routine {
  if (type === "float") return fn.semantics.floatFormat === "fixed" ? "print_fixed_float" : "print_float";
  if (type === "bool") return "print_bool";
  return type === "char" ? "print_char" : "print_integer";
}
