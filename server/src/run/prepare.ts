/** Makes a function ready to run: a home for each variable, and a closure for each statement. */

import { factsOf } from "../analysis/facts";
import { convert, Fault } from "../ir/arithmetic";
import { at } from "../ir/at";
import { addressTakenNames } from "../ir/effects";
import { formatValue } from "../ir/format";
import { faultsAtEnd } from "../ir/function-end";
import type { Call, IrFunction, Name, PlacedFunction, Print, Statement } from "../ir/program";
import { type Environment, type Evaluate, evaluator, slotReader, storer, variableWriter } from "./expressions";
import type { Frame, Home, Processor, Resume, Routine, Step } from "./routine";

export function prepare(placed: PlacedFunction, processor: Processor): Routine {
  const { fn } = placed;
  const homes = assignHomes(fn, processor);
  const builder = new StepBuilder(fn, placed.firstLine, processor, {
    homes,
    memory: processor.memory,
    semantics: fn.semantics,
  });
  return {
    placed,
    homes,
    stackHomes: [...homes.values()].filter((home) => home.kind === "stack"),
    initialSlots: new Array(builder.slotCount).fill(fn.semantics.unsetVariable === "zero" ? 0 : undefined),
    steps: [...fn.body.map((statement, position) => builder.step(statement, position)), builder.endOfFunction()],
    enter: builder.entry(),
  };
}

function assignHomes(fn: IrFunction, processor: Processor): Map<string, Home> {
  const addressTaken = addressTakenNames(fn);
  const homeFor = [...fn.variables.values()].map((variable, slot): [string, Home] => {
    const { name } = variable;
    if (variable.scope === "global") return [name, { kind: "static", address: processor.staticAddressOf(variable) }];
    const needsMemory = variable.size !== undefined || addressTaken.has(name);
    return [name, needsMemory ? { kind: "stack", slot, variable } : { kind: "slot", slot }];
  });
  return new Map(homeFor);
}

class StepBuilder {
  /** The variables' slots come first, and then one for each depth of the stack of pushed arguments. */
  readonly slotCount: number;
  /** For each position, the first one from there on that is an instruction. */
  private readonly instructionFrom: number[];

  constructor(
    private readonly fn: IrFunction,
    private readonly firstLine: number,
    private readonly processor: Processor,
    private readonly environment: Environment,
  ) {
    const pushed = [...factsOf(fn).pendingArguments.pushed.values()];
    this.slotCount = this.argumentSlot(pushed.reduce((most, { depth }) => Math.max(most, depth + 1), 0));
    this.instructionFrom = Array.from({ length: fn.body.length + 1 }, (_, position) => position);
    for (let position = fn.body.length - 1; position >= 0 && !fn.semantics.countsLabels; position--) {
      if (at(fn.body, position).kind === "label") this.instructionFrom[position] = this.after(position);
    }
  }

  private argumentSlot(depth: number): number {
    return this.fn.variables.size + depth;
  }

  private after(position: number): number {
    return at(this.instructionFrom, position + 1);
  }

  private targetOf({ name }: Name): number {
    const position = factsOf(this.fn).graph.labels.get(name);
    if (position === undefined) throw new Error(`the label '${name}' is not defined`);
    return this.after(position);
  }

  entry(): Step {
    const writers = [...this.fn.variables.values()].flatMap(({ name, type, parameter }) =>
      parameter === undefined ? [] : [{ parameter, store: variableWriter(name, type, this.environment) }],
    );
    const first = at(this.instructionFrom, 0);
    return (frame) => {
      for (const { parameter, store } of writers) store(frame, at(frame.arguments, parameter));
      return first;
    };
  }

  endOfFunction(): Step {
    const { fn, processor } = this;
    return (frame) => {
      processor.discountStep();
      if (faultsAtEnd(fn)) throw new Fault(`'${fn.name}' ran off its end without returning`);
      processor.return(undefined);
      return frame.position;
    };
  }

  step(statement: Statement, position: number): Step {
    const { environment, processor } = this;
    const next = this.after(position);
    switch (statement.kind) {
      case "label":
      case "nop":
        return () => next;
      case "assign": {
        const value = evaluator(statement.value, environment);
        const store = storer(statement.target, environment);
        return (frame) => {
          store(frame, value(frame));
          return next;
        };
      }
      case "jump": {
        const target = this.targetOf(statement.target);
        return () => target;
      }
      case "branch": {
        const condition = evaluator(statement.condition, environment);
        const target = this.targetOf(statement.target);
        const otherwise = statement.otherwise ? this.targetOf(statement.otherwise) : next;
        const [ifTrue, ifFalse] = statement.jumpsWhen ? [target, otherwise] : [otherwise, target];
        return (frame) => (condition(frame) !== 0 ? ifTrue : ifFalse);
      }
      case "argument": {
        const value = evaluator(statement.value, environment);
        const slot = this.argumentSlot(factsOf(this.fn).pendingArguments.pushed.get(position)?.depth ?? 0);
        return (frame) => {
          frame.slots[slot] = value(frame);
          return next;
        };
      }
      case "parameter": {
        const store = storer(statement.target, environment);
        return (frame) => {
          store(frame, at(frame.arguments, statement.position));
          return next;
        };
      }
      case "call":
        return this.callStep(statement, position);
      case "return": {
        const value = statement.value && evaluator(statement.value, environment);
        return (frame) => {
          processor.return(value?.(frame));
          return position;
        };
      }
      case "halt":
        return () => {
          processor.halt();
          return position;
        };
      case "read": {
        const store = storer(statement.target, environment);
        return (frame) => {
          const value = processor.read(statement.target.type);
          if (value === undefined) return position;
          store(frame, value);
          return next;
        };
      }
      case "allocate": {
        const count = evaluator(statement.count, environment);
        const store = storer(statement.target, environment);
        const line = this.firstLine + statement.span.line;
        return (frame) => {
          store(frame, processor.heap.allocateCells(statement.target, count(frame), line));
          return next;
        };
      }
      case "free": {
        const pointer = evaluator(statement.pointer, environment);
        return (frame) => {
          processor.heap.free(pointer(frame));
          return next;
        };
      }
      case "print":
        return this.printStep(statement, next);
      case "unreadable":
        throw new Error("a program with a syntax error can't run");
    }
  }

  private printStep({ items }: Print, next: number): Step {
    const texts = items.map((item): ((frame: Frame) => string) => {
      if (item.kind === "text") return () => item.text;
      const value = evaluator(item, this.environment);
      return (frame) => formatValue(value(frame), item.type, this.fn.semantics.floatFormat);
    });
    return (frame) => {
      this.processor.print(`${texts.map((text) => text(frame)).join(" ")}\n`);
      return next;
    };
  }

  private callStep(call: Call, position: number): Step {
    const { processor, environment } = this;
    const { callee, signature, target } = call;
    const values = this.argumentsOf(call, position);
    const next = this.after(position);
    const store = target && storer(target, environment);
    const resume: Resume = (frame, result) => {
      if (target && signature) store?.(frame, convert(result, signature.resultType, target.type));
      return next;
    };

    let routine: Routine | undefined;
    return (frame) => {
      routine ??= processor.routineNamed(callee.name);
      if (!routine) throw new Fault(`'${callee.name}' is not defined in this file`);
      if (values.length > 0 && !signature?.parameterTypes) {
        throw new Fault(`'${callee.name}' doesn't declare its parameters, so these arguments have nowhere to go`);
      }
      processor.call(
        routine,
        values.map((value) => value(frame)),
        resume,
      );
      return position;
    };
  }

  /** In the order of the parameters, and converted to their types. */
  private argumentsOf(call: Call, position: number): Evaluate[] {
    const taken = factsOf(this.fn).pendingArguments.taken.get(position) ?? [];
    const pushed = taken.map(({ depth, type }) => ({ type, value: slotReader(this.argumentSlot(depth)) }));
    if (this.fn.semantics.firstParameter === "last-pushed") pushed.reverse();
    const written = call.arguments.map((argument) => ({
      type: argument.type,
      value: evaluator(argument, this.environment),
    }));
    return [...written, ...pushed].map(({ type, value }, index): Evaluate => {
      const wanted = call.signature?.parameterTypes?.[index] ?? type;
      return wanted === type ? value : (frame) => convert(value(frame), type, wanted);
    });
  }
}
