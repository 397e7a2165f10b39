/** Gives a constant or an address a variable, where the notation has no operand for it, and declares local storage. */
import { type FunctionFacts, factsOf } from "../../analysis/facts";
import { at } from "../../ir/at";
import { type Atom, assign, isAtom, keyOf, mapChildren, mapOperands, variable } from "../../ir/expressions";
import type { Forms } from "../../ir/forms";
import { mentionsOf, targetOf } from "../../ir/operands";
import { isCommutative, isComparison } from "../../ir/operators";
import type { Expression, IrFunction, Statement } from "../../ir/program";
import { mapStatements } from "../blocks";
import type { Context } from "../context";
import { cheapestCover, commonDominator } from "./placement";

export function materialiseOperands(original: IrFunction, context: Context): IrFunction {
  const fn =
    context.forms.constants === "right-of-arithmetic" ? mapStatements(original, withConstantOnRight) : original;
  const facts = factsOf(fn);
  const replaced = new Map<number, Statement>();
  const needs = new Map<string, { atom: Atom; name: string; positions: number[] }>();

  facts.equations.forEachStatement((position, available) => {
    const statement = at(fn.body, position);
    const fitted = mapMisfits(statement, fn, context.forms, (atom) => {
      const holder = facts.equations
        .withKey(available, keyOf(atom))
        .find((each) => each.holder?.kind === "variable" && !isStorage(atom, fn))?.holder;
      if (holder) return holder;
      const need = needs.get(keyOf(atom)) ?? { atom, name: context.temporary(), positions: [] };
      need.positions.push(position);
      needs.set(keyOf(atom), need);
      return variable(need.name, atom.type, atom.span);
    });
    if (fitted !== statement) replaced.set(position, fitted);
  });

  const inserted = new Map<number, Statement[]>();
  for (const { atom, name, positions } of needs.values()) {
    for (const position of placesFor(facts, positions, isStorage(atom, fn))) {
      const { span } = at(fn.body, position);
      inserted.set(position, [...(inserted.get(position) ?? []), assign(variable(name, atom.type, span), atom, span)]);
    }
  }
  return mapStatements(fn, (statement, position) => {
    const before = inserted.get(position);
    return before ? [...before, replaced.get(position) ?? statement] : (replaced.get(position) ?? statement);
  });
}

/** Where the instruction that gives storage's address also declares it, there can be only one. */
function isStorage(atom: Atom, fn: IrFunction): boolean {
  return atom.kind === "address" && fn.variables.get(atom.name)?.scope === "local";
}

/** In each chosen block, just before the first user, or else before its exit. */
function placesFor(facts: FunctionFacts, positions: readonly number[], isOnce: boolean): number[] {
  const firstUses = new Map(
    positions.toSorted((a, b) => b - a).map((position) => [at(facts.graph.blockOf, position), position]),
  );
  const users = new Set(firstUses.keys());
  const blocks = isOnce ? [commonDominator(facts, users)] : [...cheapestCover(facts, users)];
  return blocks.map((block) => firstUses.get(block) ?? at(facts.graph.blocks, block).last);
}

function withConstantOnRight(statement: Statement): Statement {
  if (statement.kind !== "assign" || statement.value.kind !== "binary") return statement;
  const { operator, left, right } = statement.value;
  return left.kind === "constant" && isCommutative(operator)
    ? { ...statement, value: { ...statement.value, left: right, right: left } }
    : statement;
}

/** Replaces each constant and address that can't stand where it does. */
function mapMisfits(
  statement: Statement,
  fn: IrFunction,
  forms: Forms,
  replace: (atom: Atom) => Expression,
): Statement {
  const target = targetOf(statement);
  const isPlainAssignment = statement.kind === "assign" && target?.kind === "variable";
  const needsNamedBase = forms.nesting === "loads" || forms.nesting === "none";
  const replaceIn = (operand: Expression, parent?: Expression): Expression => {
    if (!isAtom(operand)) return mapChildren(operand, (child) => replaceIn(child, operand));
    if (operand.kind === "variable") return operand;
    if (isPlainAssignment && !parent)
      return forms.hasAddressOperands || !isStorage(operand, fn) ? operand : replace(operand);
    const isBase = parent?.kind === "memory" || (!parent && target?.kind === "memory" && target.base === operand);
    if (isBase && needsNamedBase) return replace(operand);
    if (operand.kind === "address") return forms.hasAddressOperands ? operand : replace(operand);
    const isRightOfArithmetic =
      parent?.kind === "binary" &&
      !isComparison(parent.operator) &&
      parent.right === operand &&
      parent.left !== operand;
    return forms.constants === "anywhere" || (forms.constants === "right-of-arithmetic" && isRightOfArithmetic)
      ? operand
      : replace(operand);
  };
  return mapOperands(statement, replaceIn);
}

/** For storage whose variable is its first word. The declaration runs once, before every mention. */
export function declareStorage(fn: IrFunction): IrFunction {
  const mentions = new Map<string, number[]>();
  fn.body.forEach((statement, position) => {
    for (const { name } of mentionsOf(statement)) {
      const { scope, shape, size } = fn.variables.get(name) ?? {};
      if (scope !== "local" || shape !== "scalar" || size === undefined) continue;
      const positions = mentions.get(name) ?? [];
      positions.push(position);
      mentions.set(name, positions);
    }
  });
  const declared = new Map<number, string[]>();
  for (const [name, positions] of mentions) {
    const [position = 0] = placesFor(factsOf(fn), positions, true);
    declared.set(position, [...(declared.get(position) ?? []), name]);
  }
  return mapStatements(fn, (statement, position) => {
    const { span } = statement;
    const declarations = declared
      .get(position)
      ?.map((name): Statement => ({ kind: "nop", declares: { name, span }, span }));
    return declarations ? [...declarations, statement] : statement;
  });
}
