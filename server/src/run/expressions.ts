/** Turns expressions into closures, once, so that running one doesn't look at the tree again. */
import { binaryOperation, convert, Fault, unaryOperation } from "../ir/arithmetic";
import type { Expression, MemoryAccess, Place, Type, Value } from "../ir/program";
import type { Semantics } from "../ir/semantics";
import type { Memory } from "./memory";
import type { Frame, Home } from "./routine";

export type Evaluate = (frame: Frame) => Value;
export type Store = (frame: Frame, value: Value) => void;

export interface Environment {
  readonly homes: ReadonlyMap<string, Home>;
  readonly memory: Memory;
  readonly semantics: Semantics;
}

function homeOf(name: string, { homes }: Environment): Home {
  const home = homes.get(name);
  if (!home) throw new Error(`'${name}' has no storage`);
  return home;
}

export function slotReader(slot: number): Evaluate {
  return (frame) => frame.slots[slot] ?? 0;
}

function checkingReader(name: string, slot: number): Evaluate {
  return (frame) => {
    const value = frame.slots[slot];
    if (value === undefined) throw new Fault(`'${name}' is read before it is assigned`);
    return value;
  };
}

function addressIn(home: Home): Evaluate {
  return home.kind === "static" ? () => home.address : slotReader(home.slot);
}

export function evaluator(expression: Expression, environment: Environment): Evaluate {
  const { memory, semantics } = environment;
  const { type } = expression;
  switch (expression.kind) {
    case "constant": {
      const { value } = expression;
      return () => value;
    }
    case "variable":
      return variableReader(expression.name, type, environment);
    case "address":
      return addressIn(homeOf(expression.name, environment));
    case "memory": {
      const [base, index] = addressParts(expression, environment);
      return (frame) => memory.load(base(frame), index(frame), type);
    }
    case "convert": {
      const operand = evaluator(expression.operand, environment);
      const from = expression.operand.type;
      return (frame) => convert(operand(frame), from, type);
    }
    case "unary": {
      const operand = evaluator(expression.operand, environment);
      const operation = unaryOperation(expression.operator, expression.operand.type, semantics);
      return (frame) => operation(operand(frame));
    }
    case "binary": {
      const left = evaluator(expression.left, environment);
      const right = evaluator(expression.right, environment);
      const operation = binaryOperation(expression.operator, expression.left.type, semantics);
      return (frame) => operation(left(frame), right(frame));
    }
  }
}

function addressParts({ base, index }: MemoryAccess, environment: Environment): [Evaluate, Evaluate] {
  return [evaluator(base, environment), index ? evaluator(index, environment) : () => 0];
}

export function variableReader(name: string, type: Type, environment: Environment): Evaluate {
  const home = homeOf(name, environment);
  if (home.kind === "slot") {
    return environment.semantics.unsetVariable === "fault" ? checkingReader(name, home.slot) : slotReader(home.slot);
  }
  const address = addressIn(home);
  return (frame) => environment.memory.load(address(frame), 0, type);
}

export function variableWriter(name: string, type: Type, environment: Environment): Store {
  const home = homeOf(name, environment);
  if (home.kind === "slot") {
    const { slot } = home;
    return (frame, value) => {
      frame.slots[slot] = value;
    };
  }
  const address = addressIn(home);
  return (frame, value) => environment.memory.store(address(frame), 0, type, value);
}

export function storer(place: Place, environment: Environment): Store {
  if (place.kind === "variable") return variableWriter(place.name, place.type, environment);
  const [base, index] = addressParts(place, environment);
  return (frame, value) => environment.memory.store(base(frame), index(frame), place.type, value);
}
