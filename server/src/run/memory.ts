import type { Type, Value, Variable, VariableReference } from "../ir/program";

/** Where arrays, globals and address-taken variables live while a program runs. */
export interface Memory {
  /** Gives the variable storage, and returns its address. */
  allocate(variable: Variable): Value;
  /** Locals are released in the reverse order of their allocation. */
  release(address: Value): void;
  load(base: Value, index: Value, type: Type): Value;
  store(base: Value, index: Value, type: Type, value: Value): void;
  /** The elements of an array that aren't known to be zero, by ascending index. */
  elementsOf(address: Value): [index: Value, value: Value][];
}

/** Memory that the program itself allocates and frees. */
export interface Heap {
  /** `pointer` is the variable that gets the address, and `line` where that happens. */
  allocateCells(pointer: VariableReference, count: Value, line: number): Value;
  free(address: Value): void;
  /** It throws a `Fault` if anything is still allocated. */
  checkAllFreed(): void;
}
