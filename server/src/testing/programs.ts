import { readFileSync } from "node:fs";
import { splitLines } from "../notation/characters";
import { readSource } from "../notation/source";
import { DEFAULT_LIMITS } from "../run/limits";
import { Machine } from "../run/machine";
import { describeResults } from "../run/results";
import { planStart } from "../run/start";

export function read(text, options = {}) {
  return readSource(splitLines(text), options);
}

export function readProgram(text, options = {}) {
  return read(text, options).program;
}

export function readFixture(name) {
  return readFileSync(new URL(`../../../test-fixtures/${name}`, import.meta.url), "utf8");
}

const QUIET_HOST = { print() {}, warn() {} };

/** With `input: null`, the input stays open. */
export function machineFor(program, { input = "", args = [], limits = {}, host = QUIET_HOST } = {}) {
  const machine = new Machine(program, planStart(program, args), { ...DEFAULT_LIMITS, maxSteps: 5e6, ...limits }, host);
  if (input === null) return machine;
  machine.input.provide(input);
  machine.input.close();
  return machine;
}

/** Runs a program, given as text or as IR. `fault` is the message, and `results` what a fragment has computed. */
export function runProgram(programOrText, { input = "", args = [], limits = {} } = {}) {
  const program = typeof programOrText === "string" ? readProgram(programOrText) : programOrText;
  let output = "";
  const warnings = [];
  const host = {
    print: (text) => {
      output += text;
    },
    warn: (message, { line }) => warnings.push(`${line + 1}: ${message}`),
  };
  const machine = machineFor(program, { input, args, limits, host });
  const status = machine.run(Number.POSITIVE_INFINITY);
  const results = status === "finished" ? describeResults(machine) : [];
  return { output, results, warnings, fault: machine.fault?.message, steps: machine.steps, stack: machine.callStack() };
}
