import { open } from "node:fs/promises";
import type { Writable } from "node:stream";
import { LimitReached, type Limits } from "../run/limits";
import { type Location, Machine } from "../run/machine";
import { describeResults } from "../run/results";
import { planStart, type Start, StartError } from "../run/start";
import { Failure, Status } from "./failure";
import { type FileOptions, readSoundFile, type SourceFile } from "./files";
import { printable } from "./problems";

export interface RunOptions extends FileOptions {
  readonly count?: boolean;
  readonly maxSteps: number;
  readonly maxDepth: number;
  readonly maxMemory: number;
}

/** Output is written after each slice, so that it shows while the program runs. */
const STEPS_PER_SLICE = 200_000;
const MOST_CALLS_SHOWN = 12;

const OPTION_OF_LIMIT: Readonly<Record<keyof Limits, string>> = {
  maxSteps: "--max-steps",
  maxDepth: "--max-depth",
  maxMemoryMiB: "--max-memory",
};

export async function run(path: string, words: readonly string[], options: RunOptions): Promise<Status> {
  const file = await readSoundFile(path, options);
  const start = startOf(file, words);
  const output = await openOutput(options.output);
  const write = (text: string): Promise<unknown> => new Promise((written) => output.write(text, written));

  let unwritten = "";
  let hasPrinted = false;
  const limits = { maxSteps: options.maxSteps, maxDepth: options.maxDepth, maxMemoryMiB: options.maxMemory };
  const machine = new Machine(file.source.program, start, limits, {
    print: (text) => {
      unwritten += text;
      hasPrinted = true;
    },
    warn: (message, { line }) => console.error(`${file.name}:${line + 1}: warning: ${message}`),
  });

  // A program that came from standard input has used it all up.
  if (path === "-") machine.input.close();
  let typed: AsyncIterator<string> | undefined;
  while (machine.status === "running" || machine.status === "needs-input") {
    machine.run(STEPS_PER_SLICE);
    if (unwritten !== "") await write(unwritten);
    unwritten = "";
    if (machine.status !== "needs-input") continue;
    typed ??= process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();
    const { done, value } = await typed.next();
    if (done) machine.input.close();
    else machine.input.provide(value);
  }
  await typed?.return?.();

  if (machine.fault) console.error(describeFault(file, machine));
  else if (!hasPrinted)
    await write(
      describeResults(machine)
        .map((line) => `${line}\n`)
        .join(""),
    );
  if (options.count) console.error(`total_dyn_inst: ${machine.steps}`);
  return machine.fault ? Status.programAtFault : Status.success;
}

function startOf({ name, source }: SourceFile, words: readonly string[]): Start {
  try {
    const start = planStart(source.program, words);
    const [example] = start.unsetInputs;
    if (example) {
      const names = start.unsetInputs.join(", ");
      console.error(`${name}: note: These inputs start as 0: ${names}. To set one, add: -- ${example}=10`);
    }
    return start;
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    const status = error.blame === "program" ? Status.programAtFault : Status.wrongCall;
    throw new Failure(status, `${name}: error: ${error.message}`);
  }
}

async function openOutput(path: string | undefined): Promise<Writable> {
  if (path === undefined || path === "-") return process.stdout;
  const file = await open(path, "w").catch((error: Error) => {
    throw new Failure(Status.wrongCall, `${path}: error: This can't be written. ${error.message}`);
  });
  return file.createWriteStream();
}

function describeFault({ name, source }: SourceFile, machine: Machine): string {
  const { fault } = machine;
  const stack = machine.callStack();
  const place = stack[0] ? `${name}:${stack[0].line + 1}` : name;
  const advice = fault instanceof LimitReached ? ` (${OPTION_OF_LIMIT[fault.limit]} raises this limit)` : "";
  const describeCall = ({ functionName, line }: Location): string =>
    `    in ${functionName}, line ${line + 1}: ${source.lineTexts[line]?.trim().slice(0, 100)}`;

  const half = MOST_CALLS_SHOWN / 2;
  const calls =
    stack.length <= MOST_CALLS_SHOWN
      ? stack.map(describeCall)
      : [
          ...stack.slice(0, half).map(describeCall),
          `    ... ${stack.length - MOST_CALLS_SHOWN} more calls`,
          ...stack.slice(-half).map(describeCall),
        ];
  return [`${place}: fault: ${fault?.message}${advice}`, ...calls].map(printable).join("\n");
}
