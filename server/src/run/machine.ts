/**
 * The interpreter. It runs a program that has no errors, for as many steps at a time as its caller likes.
 * The call stack is a list of frames on the heap, so the depth of recursion is bounded by the limits alone.
 */
import { Fault } from "../ir/arithmetic";
import { at } from "../ir/at";
import type { PlacedFunction, Program, Type, Value, Variable } from "../ir/program";
import { ByteMemory } from "./byte-memory";
import { CellMemory } from "./cell-memory";
import { type Environment, variableWriter } from "./expressions";
import { describeType, Input, parseValue } from "./input";
import { LimitReached, type Limits, MemoryBudget } from "./limits";
import type { Heap, Memory } from "./memory";
import { prepare } from "./prepare";
import type { Frame, Processor, Resume, Routine } from "./routine";
import type { Start } from "./start";

export type Status = "running" | "needs-input" | "finished" | "faulted";

export interface Location {
  readonly functionName: string;
  readonly line: number;
}

export interface Host {
  print(text: string): void;
  /** Something doubtful happened, and the program goes on. A statement gives each warning once. */
  warn(message: string, location: Location): void;
}

const BYTES_PER_SLOT = 8;
const BYTES_PER_FRAME = 64;

export class Machine implements Processor {
  readonly input = new Input();
  readonly memory: Memory;
  readonly heap: Heap;
  status: Status = "running";
  /** Instructions executed so far. */
  steps = 0;
  fault: Fault | undefined;
  /** What `main` returned. */
  result: Value | undefined;
  /** The innermost call. The frame of `main` stays here when the program has finished. */
  frame: Frame | undefined;

  private depth = 0;
  private readonly budget: MemoryBudget;
  private readonly functions: ReadonlyMap<string, PlacedFunction>;
  private readonly routines = new Map<string, Routine>();
  private readonly staticAddresses = new Map<string, Value>();
  private readonly warningsGiven = new Set<string>();

  constructor(
    private readonly program: Program,
    start: Start,
    private readonly limits: Limits,
    private readonly host: Host,
  ) {
    this.budget = new MemoryBudget(limits.maxMemoryMiB);
    const isFlat = program.semantics.addressUnit === "byte";
    const cells = new CellMemory(this.budget);
    this.memory = isFlat ? new ByteMemory(this.budget, (message) => this.warn(message)) : cells;
    this.heap = cells;
    this.functions = new Map(program.functions.map((placed) => [placed.fn.name, placed]));
    this.catchingFaults(() => this.begin(start));
  }

  private begin({ main, values, inputs }: Start): void {
    // Globals lie below every frame, so they are all allocated before the first call.
    for (const global of this.program.globals.values()) {
      const address = this.staticAddressOf(global);
      global.initialWords?.forEach((word, index) => {
        this.memory.store(address, 4 * index, global.type, word);
      });
    }
    const routine = prepare(main, this);
    const frame = this.call(routine, values, undefined);
    for (const [{ name, type }, value] of inputs) variableWriter(name, type, this.environmentOf(frame))(frame, value);
  }

  /** Runs until the program ends, faults or needs input, or for `mostSteps` steps. */
  run(mostSteps: number): Status {
    if (this.status === "needs-input") this.status = "running";
    const stopAt = Math.min(this.steps + mostSteps, this.limits.maxSteps + 1);
    this.catchingFaults(() => {
      for (let frame = this.frame; frame && this.status === "running" && this.steps < stopAt; frame = this.frame) {
        this.steps++;
        frame.position = at(frame.routine.steps, frame.position)(frame);
      }
      if (this.steps > this.limits.maxSteps) {
        throw new LimitReached("maxSteps", `the program is still running after ${this.limits.maxSteps} steps`);
      }
    });
    return this.status;
  }

  private catchingFaults(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
      this.status = "faulted";
    }
  }

  /** From the innermost call outwards. */
  callStack(): Location[] {
    const stack: Location[] = [];
    for (let frame = this.frame; frame; frame = frame.caller) stack.push(locationOf(frame));
    return stack;
  }

  environmentOf({ routine }: Frame): Environment {
    return { homes: routine.homes, memory: this.memory, semantics: this.program.semantics };
  }

  staticAddressOf(variable: Variable): Value {
    const address = this.staticAddresses.get(variable.name) ?? this.memory.allocate(variable);
    this.staticAddresses.set(variable.name, address);
    return address;
  }

  routineNamed(name: string): Routine | undefined {
    const placed = this.functions.get(name);
    if (placed && !this.routines.has(name)) this.routines.set(name, prepare(placed, this));
    return this.routines.get(name);
  }

  call(routine: Routine, values: readonly Value[], resume: Resume | undefined): Frame {
    if (++this.depth > this.limits.maxDepth) {
      throw new LimitReached("maxDepth", `calls are nested more than ${this.limits.maxDepth} deep`);
    }
    this.budget.take(frameBytes(routine));
    const slots = routine.initialSlots.slice();
    for (const { slot, variable } of routine.stackHomes) slots[slot] = this.memory.allocate(variable);
    const frame: Frame = { routine, slots, arguments: values, caller: this.frame, resume, position: 0 };
    frame.position = routine.enter(frame);
    this.frame = frame;
    return frame;
  }

  return(result: Value | undefined): void {
    const { frame } = this;
    if (!frame?.caller || !frame.resume) {
      this.result = result;
      this.halt();
      return;
    }
    const { routine, caller, slots } = frame;
    for (let index = routine.stackHomes.length - 1; index >= 0; index--) {
      this.memory.release(slots[at(routine.stackHomes, index).slot] ?? 0);
    }
    this.budget.giveBack(frameBytes(routine));
    this.depth--;
    this.frame = caller;
    caller.position = frame.resume(caller, result ?? 0);
  }

  halt(): void {
    this.heap.checkAllFreed();
    this.status = "finished";
  }

  read(type: Type): Value | undefined {
    const word = this.input.take();
    if (word === undefined) {
      this.status = "needs-input";
      this.discountStep();
      return undefined;
    }
    const value = parseValue(word, type, this.program.semantics);
    if (value === undefined) throw new Fault(`expected ${describeType(type)} in the input, but found '${word}'`);
    return value;
  }

  print(text: string): void {
    this.host.print(text);
  }

  discountStep(): void {
    this.steps--;
  }

  private warn(message: string): void {
    if (!this.frame) return;
    const location = locationOf(this.frame);
    const key = `${location.line} ${message}`;
    if (!this.warningsGiven.has(key)) this.host.warn(message, location);
    this.warningsGiven.add(key);
  }
}

function frameBytes(routine: Routine): number {
  return BYTES_PER_FRAME + routine.initialSlots.length * BYTES_PER_SLOT;
}

function locationOf({ routine, position }: Frame): Location {
  const { fn, firstLine } = routine.placed;
  return { functionName: fn.name, line: firstLine + (fn.body[position]?.span.line ?? fn.lineCount - 1) };
}
