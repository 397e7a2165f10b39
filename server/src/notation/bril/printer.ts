/** Writes Bril's text form. */
import { formatValue } from "../../ir/format";
import type { Constant, Expression, IrFunction, Place, Program, Statement, Text } from "../../ir/program";
import { isPointer } from "../../ir/types";
import { unprintable } from "../unprintable";
import { BINARY_OPERATIONS, CHARACTER_ESCAPES } from "./operations";

export function printBril({ functions }: Program): string {
  return functions.map(({ fn }) => `${printFunction(fn).join("\n")}\n`).join("\n");
}

function printFunction({ name, variables, signature, declaresResult, body }: IrFunction): string[] {
  const parameters = [...variables.values()]
    .filter(({ parameter }) => parameter !== undefined)
    .sort((a, b) => (a.parameter ?? 0) - (b.parameter ?? 0))
    .map((variable) => `${variable.name}: ${variable.type}`);
  const list = parameters.length > 0 ? `(${parameters.join(", ")})` : "";
  const lines = body.map((each) => (each.kind === "label" ? `.${each.label.name}:` : `  ${wordsOf(each).join(" ")};`));
  return [`@${name}${list}${declaresResult ? `: ${signature.resultType}` : ""} {`, ...lines, "}"];
}

function nameOf(operand: Expression | Text): string {
  return operand.kind === "variable" ? operand.name : unprintable(operand, "Bril");
}

function destinationOf(target: Place | undefined): string[] {
  return target ? [`${nameOf(target)}:`, target.type, "="] : [];
}

export function wordsOf(statement: Statement): string[] {
  switch (statement.kind) {
    case "assign": {
      const { target, value } = statement;
      if (target.kind === "variable") return [...destinationOf(target), ...wordsOfValue(value)];
      return target.index ? unprintable(target, "Bril") : ["store", nameOf(target.base), nameOf(value)];
    }
    case "jump":
      return ["jmp", `.${statement.target.name}`];
    case "branch": {
      const labels = [statement.target, statement.otherwise ?? unprintable(statement, "Bril")].map(
        ({ name }) => `.${name}`,
      );
      return ["br", nameOf(statement.condition), ...(statement.jumpsWhen ? labels : labels.reverse())];
    }
    case "call":
      return [
        ...destinationOf(statement.target),
        "call",
        `@${statement.callee.name}`,
        ...statement.arguments.map(nameOf),
      ];
    case "return":
      return statement.value ? ["ret", nameOf(statement.value)] : ["ret"];
    case "print":
      return ["print", ...statement.items.map(nameOf)];
    case "allocate":
      return [...destinationOf(statement.target), "alloc", nameOf(statement.count)];
    case "free":
      return ["free", nameOf(statement.pointer)];
    case "nop":
      return ["nop"];
    default:
      return unprintable(statement, "Bril");
  }
}

export function wordsOfValue(value: Expression): string[] {
  switch (value.kind) {
    case "constant":
      return ["const", printConstant(value)];
    case "variable":
      return ["id", value.name];
    case "memory":
      return value.index ? unprintable(value, "Bril") : ["load", nameOf(value.base)];
    case "unary":
      return value.operator === "!" ? ["not", nameOf(value.operand)] : unprintable(value, "Bril");
    case "convert":
      return [value.type === "char" ? "int2char" : "char2int", nameOf(value.operand)];
    case "binary": {
      const { operator, left, right } = value;
      const row = [...BINARY_OPERATIONS].find(([, each]) => each.operator === operator && each.operands === left.type);
      const name = isPointer(left.type) && operator === "+" ? "ptradd" : row?.[0];
      return [name ?? unprintable(value, "Bril"), nameOf(left), nameOf(right)];
    }
    default:
      return unprintable(value, "Bril");
  }
}

function printConstant({ value, type }: Constant): string {
  if (type !== "char") return formatValue(value, type).replace("inf", "1e999");
  const letter = [...CHARACTER_ESCAPES].find(([, code]) => code === value)?.[0];
  return `'${letter ? `\\${letter}` : formatValue(value, type)}'`;
}
