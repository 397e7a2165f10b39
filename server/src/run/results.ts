import { formatValue } from "../ir/format";
import type { Variable } from "../ir/program";
import type { Machine } from "./machine";
import { valueIn } from "./variables";

/** What a finished fragment has computed, a line each: its returned value, live-out variables and array elements. */
export function describeResults(machine: Machine): string[] {
  const { frame } = machine;
  const fn = frame?.routine.placed.fn;
  if (!frame || !fn?.fragment) return [];

  const lines = machine.result === undefined ? [] : [`return ${formatValue(machine.result, fn.signature.resultType)}`];
  const liveOut = new Set(fn.fragment.liveOut);
  const variables = [...fn.variables.values()].sort(byName);
  for (const variable of variables.filter(({ name }) => liveOut.has(name))) {
    lines.push(`${variable.name} = ${formatValue(valueIn(variable, frame, machine.memory) ?? 0, variable.type)}`);
  }
  // The functions that it calls may fill arrays that it never names.
  const arrays = [...machine.globals.values()].filter(({ variable }) => variable.shape === "array");
  for (const { variable: array, address } of arrays.sort((a, b) => byName(a.variable, b.variable))) {
    for (const [index, value] of machine.memory.elementsOf(address)) {
      lines.push(`${array.name}[${index}] = ${formatValue(value, array.type)}`);
    }
  }
  return lines;
}

function byName(a: Variable, b: Variable): number {
  return a.name < b.name ? -1 : 1;
}
