/** Rewrites code so that spilled registers live in the frame: a load before each use, a store after each definition. */
import {
  type Instruction,
  type LocalSlot,
  type MachineBlock,
  type Operation,
  relocateMoves,
  rewriteInstructions,
} from "../machine";
import { LOADS, STORES } from "../riscv/opcodes";
import { classOf, type Register, type RegisterClass, STACK_POINTER } from "../riscv/registers";

export function insertSpillCode(
  blocks: readonly MachineBlock[],
  slots: ReadonlyMap<Register, LocalSlot>,
  createTemporary: (registerClass: RegisterClass) => Register,
): MachineBlock[] {
  return rewriteInstructions(blocks, (instruction): Instruction[] =>
    // A move reads and writes a slot as it stands, so a call may have more arguments than there are registers.
    instruction.kind === "moves"
      ? [relocateMoves(instruction, (register) => slots.get(register) ?? register)]
      : spillAround(instruction, slots, createTemporary),
  );
}

function spillAround(
  operation: Operation,
  slots: ReadonlyMap<Register, LocalSlot>,
  createTemporary: (registerClass: RegisterClass) => Register,
): Operation[] {
  const { line, destination } = operation;
  const reloads: Operation[] = [];
  const reloaded = new Map<Register, Register>();
  for (const source of operation.sources) {
    const slot = slots.get(source);
    if (!slot || reloaded.has(source)) continue;
    const temporary = createTemporary(classOf(source));
    reloaded.set(source, temporary);
    const opcode = LOADS[classOf(source)];
    reloads.push({ kind: "operation", opcode, destination: temporary, sources: [STACK_POINTER], slot, line });
  }
  const sources = operation.sources.map((source) => reloaded.get(source) ?? source);

  const slot = destination === undefined ? undefined : slots.get(destination);
  if (destination === undefined || !slot)
    return reloads.length === 0 ? [operation] : [...reloads, { ...operation, sources }];
  const result = createTemporary(classOf(destination));
  const opcode = STORES[classOf(destination)];
  const store: Operation = { kind: "operation", opcode, sources: [result, STACK_POINTER], slot, line };
  return [...reloads, { ...operation, sources, destination: result }, store];
}
