/**
 * Lays out a function's frame, and adds the code that makes and removes it. From high addresses to low:
 *
 *     incoming stack arguments    in the caller's frame
 *     arrays and variables        the largest highest, so that most offsets stay small
 *     spill slots
 *     saved registers             `ra`, and the callee-saved ones that the function writes
 *     outgoing stack arguments    `sp` points here, and stays put until the function returns
 */
import { at } from "../ir/at";
import {
  isCall,
  type LocalSlot,
  type MachineBlock,
  type Operation,
  REGISTER_BYTES,
  rewriteInstructions,
  type Slot,
} from "./machine";
import { STACK_ALIGNMENT } from "./riscv/calling-convention";
import { fitsImmediate, LOADS, OPCODES, STORES } from "./riscv/opcodes";
import {
  ADDRESS_SCRATCH,
  classOf,
  isCalleeSaved,
  RETURN_ADDRESS,
  type Register,
  STACK_POINTER,
} from "./riscv/registers";

/** Offsets are from the stack pointer. */
export interface Frame {
  /** 0 for a function that needs no frame. */
  readonly bytes: number;
  readonly savedRegisters: ReadonlyMap<Register, number>;
  readonly slots: ReadonlyMap<LocalSlot, number>;
}

export function layOutFrame(blocks: readonly MachineBlock<Operation>[]): Frame {
  const toSave = new Set<Register>();
  const localSlots = new Set<LocalSlot>();
  let bytes = 0;
  for (const operation of blocks.flatMap((block) => block.instructions)) {
    const { destination, slot } = operation;
    if (isCall(operation)) toSave.add(RETURN_ADDRESS);
    if (destination !== undefined && isCalleeSaved(destination)) toSave.add(destination);
    if (slot?.kind === "outgoing") bytes = Math.max(bytes, slot.offset + REGISTER_BYTES);
    if (slot?.kind === "variable" || slot?.kind === "spill") localSlots.add(slot);
  }

  const reserve = (size: number): number => {
    const offset = bytes;
    bytes += roundUp(size, REGISTER_BYTES);
    return offset;
  };
  const savedRegisters = new Map(
    [...toSave].sort((a, b) => a - b).map((register) => [register, reserve(REGISTER_BYTES)]),
  );
  const spillsFirst = (a: LocalSlot, b: LocalSlot): number => Number(b.kind === "spill") - Number(a.kind === "spill");
  const ordered = [...localSlots].sort((a, b) => spillsFirst(a, b) || a.bytes - b.bytes);
  const slots = new Map(ordered.map((slot) => [slot, reserve(slot.bytes)]));
  return { bytes: roundUp(bytes, STACK_ALIGNMENT), savedRegisters, slots };
}

function roundUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}

/** Afterwards no instruction names a slot, and every offset fits its instruction. */
export function applyFrame(
  blocks: readonly MachineBlock<Operation>[],
  frame: Frame,
  firstLine: number,
): MachineBlock<Operation>[] {
  const entry = at(blocks, 0);
  const withPrologue = blocks.with(0, {
    ...entry,
    instructions: [...prologue(frame, firstLine), ...entry.instructions],
  });
  return rewriteInstructions(withPrologue, (operation) => {
    const operations = operation.opcode === "ret" ? [...epilogue(frame, operation.line), operation] : [operation];
    return operations.flatMap((each) => fitOffset(resolveSlot(each, frame)));
  });
}

function prologue({ bytes, savedRegisters }: Frame, line: number): Operation[] {
  const saves = [...savedRegisters].map(([register, immediate]): Operation => {
    return {
      kind: "operation",
      opcode: STORES[classOf(register)],
      sources: [register, STACK_POINTER],
      immediate,
      line,
    };
  });
  return [...moveStackPointer(-bytes, line), ...saves];
}

function epilogue({ bytes, savedRegisters }: Frame, line: number): Operation[] {
  const restores = [...savedRegisters].map(([destination, immediate]): Operation => {
    return {
      kind: "operation",
      opcode: LOADS[classOf(destination)],
      destination,
      sources: [STACK_POINTER],
      immediate,
      line,
    };
  });
  return [...restores, ...moveStackPointer(bytes, line)];
}

function moveStackPointer(immediate: number, line: number): Operation[] {
  if (immediate === 0) return [];
  return [{ kind: "operation", opcode: "addi", destination: STACK_POINTER, sources: [STACK_POINTER], immediate, line }];
}

function offsetOf(slot: Slot, frame: Frame): number {
  if ("offset" in slot) return slot.kind === "incoming" ? frame.bytes + slot.offset : slot.offset;
  const offset = frame.slots.get(slot);
  if (offset === undefined) throw new Error("the slot is not in this frame");
  return offset;
}

function resolveSlot(operation: Operation, frame: Frame): Operation {
  const { slot } = operation;
  if (!slot) return operation;
  const immediate = offsetOf(slot, frame) + Number(operation.immediate ?? 0);
  const resolved = { ...operation, slot: undefined, immediate };
  if (slot.kind !== "spill") return resolved;
  const action = OPCODES[operation.opcode].kind === "load" ? "reload" : "spill";
  return { ...resolved, isSpillCode: true, comment: slot.name === undefined ? action : `${action} ${slot.name}` };
}

/** An offset of more than 12 bits goes through the scratch register. */
function fitOffset(operation: Operation): Operation[] {
  const { opcode, sources, immediate, symbol, line, isSpillCode } = operation;
  const { kind } = OPCODES[opcode];
  const hasOffset = (kind === "load" || kind === "store" || opcode === "addi") && symbol === undefined;
  if (!hasOffset || immediate === undefined || fitsImmediate(immediate)) return [operation];

  const toScratch = { kind: "operation", destination: ADDRESS_SCRATCH, line, isSpillCode } as const;
  const loadOffset: Operation = { ...toScratch, opcode: "li", sources: [], immediate };
  const summands = [at(sources, sources.length - 1), ADDRESS_SCRATCH];
  if (opcode === "addi") return [loadOffset, { ...operation, opcode: "add", sources: summands, immediate: undefined }];
  const addBase: Operation = { ...toScratch, opcode: "add", sources: summands };
  return [loadOffset, addBase, { ...operation, sources: sources.with(-1, ADDRESS_SCRATCH), immediate: 0 }];
}
