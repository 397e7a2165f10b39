import { assign } from "../../ir/expressions";
import type { Expression, Place } from "../../ir/program";
import type { Spelling } from "../notation";
import { unprintable } from "../unprintable";
import { wordsOf, wordsOfValue } from "./printer";

function assignment(target: Place, value: Expression): string {
  return `${wordsOf(assign(target, value, target.span)).join(" ")};`;
}

export const BRIL_SPELLING: Spelling = {
  jump: (label) => `jmp .${label};`,
  label: (name) => `.${name}:`,
  operand: (operand) => (operand.kind === "variable" ? operand.name : unprintable(operand, "Bril")),
  assignment,
  // The span of `id x` holds the name alone.
  copy: ({ target, value, span }, source) =>
    value.kind === "variable"
      ? { span, text: assignment(target, source) }
      : { span: value.span, text: wordsOfValue(source).join(" ") },
};
