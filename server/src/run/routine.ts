/** A function made ready to run, and a call of one in progress. */
import type { PlacedFunction, Type, Value, Variable } from "../ir/program";
import type { Heap, Memory } from "./memory";

/** Runs one statement, and returns the position of the frame's next. */
export type Step = (frame: Frame) => number;

/** Where a variable's value is while its function runs. */
export type Home =
  | { readonly kind: "slot"; readonly slot: number }
  /** In memory, at the address that the slot holds. */
  | { readonly kind: "stack"; readonly slot: number; readonly variable: Variable }
  | { readonly kind: "static"; readonly address: Value };

export interface Routine {
  readonly placed: PlacedFunction;
  readonly homes: ReadonlyMap<string, Home>;
  /** The homes that each call allocates, in order. */
  readonly stackHomes: readonly Extract<Home, { kind: "stack" }>[];
  /** What a new frame's slots hold. */
  readonly initialSlots: readonly (Value | undefined)[];
  /** One for each position in the body, and a last one for the end of the function. */
  readonly steps: readonly Step[];
  /** Binds the parameters that the header names, and returns the first position. */
  readonly enter: Step;
}

/** Finishes a call in the caller's frame, and returns the position to go on from. */
export type Resume = (frame: Frame, result: Value) => number;

export interface Frame {
  readonly routine: Routine;
  /** `undefined` is the value of a variable that is unset, where reading one is a fault. */
  readonly slots: (Value | undefined)[];
  readonly arguments: readonly Value[];
  readonly caller: Frame | undefined;
  readonly resume: Resume | undefined;
  /** The statement that runs next, or the call that is in progress. */
  position: number;
}

/** What a step can ask of the machine that runs it. */
export interface Processor {
  readonly memory: Memory;
  readonly heap: Heap;
  staticAddressOf(variable: Variable): Value;
  routineNamed(name: string): Routine | undefined;
  call(routine: Routine, values: readonly Value[], resume: Resume): void;
  /** `undefined` is a return without a value. */
  return(result: Value | undefined): void;
  halt(): void;
  /** `undefined` if the input has yet to be typed. The step then runs again. */
  read(type: Type): Value | undefined;
  print(text: string): void;
  /** The running step is no instruction of the program's. */
  discountStep(): void;
}
