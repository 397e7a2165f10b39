/** Names that two functions both use. irsim, the course's simulator, has one table of names for the whole program. */
import { mentionsOf } from "../../ir/operands";
import type { Problem } from "../../ir/problem";
import type { IrFunction, Program, Span } from "../../ir/program";
import { remembered } from "../../ir/remembered";
import { shiftSpan } from "../../ir/span";

const HARM = {
  variables: "irsim has one table of variables for all functions, and may confuse the two without a word.",
  labels: "irsim has one table of labels for all functions, and refuses this.",
};
type Kind = keyof typeof HARM;
const KINDS: readonly Kind[] = ["variables", "labels"];

function namesOf(fn: IrFunction, kind: Kind): Iterable<string> {
  if (kind === "variables")
    return [...fn.variables.values()].filter(({ scope }) => scope === "local").map(({ name }) => name);
  return new Set(fn.body.filter((statement) => statement.kind === "label").map(({ label }) => label.name));
}

/** How many functions use each name. An edit changes the counts of one function's names only. */
class Census {
  private functions: ReadonlySet<IrFunction> = new Set();
  private readonly users = { variables: new Map<string, number>(), labels: new Map<string, number>() };
  /** The uses of names beyond the first of each. */
  repeats = 0;

  update({ functions }: Program): void {
    const present = new Set(functions.map(({ fn }) => fn));
    for (const fn of this.functions) if (!present.has(fn)) this.count(fn, -1);
    for (const fn of present) if (!this.functions.has(fn)) this.count(fn, 1);
    this.functions = present;
  }

  private count(fn: IrFunction, change: 1 | -1): void {
    for (const kind of KINDS) {
      const users = this.users[kind];
      for (const name of namesOf(fn, kind)) {
        const before = users.get(name) ?? 0;
        if (Math.max(before, before + change) > 1) this.repeats += change;
        if (before + change === 0) users.delete(name);
        else users.set(name, before + change);
      }
    }
  }
}

const censusOf = new WeakMap<Program, Census>();

const firstMentionsIn = remembered((fn: IrFunction): Record<Kind, Map<string, Span>> => {
  const mentions = { variables: new Map<string, Span>(), labels: new Map<string, Span>() };
  for (const statement of fn.body) {
    if (statement.kind === "label") mentions.labels.set(statement.label.name, statement.label.span);
    for (const { name, span } of statement.kind === "nop" && statement.declares
      ? [statement.declares]
      : mentionsOf(statement)) {
      if (fn.variables.get(name)?.scope === "local" && !mentions.variables.has(name))
        mentions.variables.set(name, span);
    }
  }
  return mentions;
});

export function checkSharedNames(program: Program, previous: Program | undefined): Problem[] {
  const census = (previous && censusOf.get(previous)) ?? new Census();
  census.update(program);
  censusOf.set(program, census);
  return census.repeats === 0 ? [] : KINDS.flatMap((kind) => findRepeats(program, kind));
}

function findRepeats({ functions }: Program, kind: Kind): Problem[] {
  const problems: Problem[] = [];
  const messages = new Map<string, string>();
  for (const { fn, firstLine } of functions) {
    for (const [name, span] of firstMentionsIn(fn)[kind]) {
      const message = messages.get(name);
      if (message) problems.push({ code: "not-portable", span: shiftSpan(span, firstLine), message });
      else messages.set(name, `'${name}' is also used in '${fn.name}'. ${HARM[kind]}`);
    }
  }
  return problems;
}
