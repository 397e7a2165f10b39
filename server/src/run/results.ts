import { formatValue } from "../ir/format";
import type { Machine } from "./machine";
import { valueIn } from "./variables";

/** What a finished fragment has computed, a line each: its returned value, live-out variables and array elements. */
export function describeResults(machine: Machine): string[] {
  const { frame } = machine;
  const fn = frame?.routine.placed.fn;
  if (!frame || !fn?.fragment) return [];

  const lines = machine.result === undefined ? [] : [`return ${formatValue(machine.result, fn.signature.resultType)}`];
  const liveOut = new Set(fn.fragment.liveOut);
  const variables = [...fn.variables.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const variable of variables.filter(({ name }) => liveOut.has(name))) {
    lines.push(`${variable.name} = ${formatValue(valueIn(variable, frame, machine.memory) ?? 0, variable.type)}`);
  }
  for (const array of variables.filter(({ shape, scope }) => shape === "array" && scope === "global")) {
    for (const [index, value] of machine.memory.elementsOf(machine.staticAddressOf(array))) {
      lines.push(`${array.name}[${index}] = ${formatValue(value, array.type)}`);
    }
  }
  return lines;
}
