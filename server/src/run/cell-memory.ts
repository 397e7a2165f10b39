/**
 * Memory as separate regions of cells, with every access checked.
 *
 * An address is `region × 2^32 + offset`. Offsets are signed, so pointer arithmetic that strays a little stays with
 * its region. A region's number is never used again, which is how a stale pointer is caught.
 */

import { Fault, wrapInteger } from "../ir/arithmetic";
import type { Type, Value, Variable, VariableReference } from "../ir/program";
import { elementType } from "../ir/types";
import type { MemoryBudget } from "./limits";
import type { Heap, Memory } from "./memory";

const REGION_SPACING = 2 ** 32;
const BYTES_PER_CELL = 8;
const BYTES_PER_SPARSE_CELL = 32;
const BYTES_PER_REGION = 64;

interface Region {
  readonly variable: Variable;
  /** An undeclared array takes any index, so its cells are a map. */
  readonly cells: Value[] | Map<Value, Value>;
  /** The line that allocated it, if it is on the heap. Its cells then start unset. */
  readonly heapLine?: number;
}

export class CellMemory implements Memory, Heap {
  private readonly regions = new Map<number, Region>();
  private lastRegion = 0;

  constructor(private readonly budget: MemoryBudget) {}

  allocate(variable: Variable): Value {
    const size = variable.size ?? (variable.shape === "scalar" ? 1 : undefined);
    this.budget.take(BYTES_PER_REGION + (size ?? 0) * BYTES_PER_CELL);
    const cells = size === undefined ? new Map<Value, Value>() : new Array<Value>(size).fill(0);
    return this.add({ variable, cells });
  }

  allocateCells({ name, type }: VariableReference, count: Value, heapLine: number): Value {
    if (count <= 0) throw new Fault(`can't allocate ${count} cells`);
    this.budget.take(BYTES_PER_REGION + Number(count) * BYTES_PER_CELL);
    const variable: Variable = { name, type: elementType(type), scope: "local", shape: "array" };
    return this.add({ variable, cells: new Array<Value>(Number(count)), heapLine });
  }

  free(address: Value): void {
    if (Number(address) !== regionNumber(address) * REGION_SPACING) {
      throw new Fault(`this doesn't point to the start of '${this.regionAt(address).variable.name}'`);
    }
    this.release(address);
  }

  checkAllFreed(): void {
    for (const { heapLine } of this.regions.values()) {
      if (heapLine !== undefined) throw new Fault(`the memory that line ${heapLine + 1} allocated is never freed`);
    }
  }

  private add(region: Region): Value {
    this.regions.set(++this.lastRegion, region);
    const address = this.lastRegion * REGION_SPACING;
    return Number.isSafeInteger(address) ? address : BigInt(address);
  }

  release(address: Value): void {
    const { cells } = this.regionAt(address);
    this.budget.giveBack(BYTES_PER_REGION + (Array.isArray(cells) ? cells.length * BYTES_PER_CELL : 0));
    this.regions.delete(regionNumber(address));
  }

  load(base: Value, index: Value, type: Type): Value {
    const region = this.regionAt(base);
    const offset = checkedOffset(region, base, index, type);
    if (!Array.isArray(region.cells)) return region.cells.get(offset) ?? 0;
    const value = region.cells[Number(offset)];
    if (value === undefined) throw new Fault(`nothing has been stored at index ${offset} of '${region.variable.name}'`);
    return value;
  }

  store(base: Value, index: Value, type: Type, value: Value): void {
    const region = this.regionAt(base);
    const offset = checkedOffset(region, base, index, type);
    if (Array.isArray(region.cells)) {
      region.cells[Number(offset)] = value;
      return;
    }
    if (!region.cells.has(offset)) this.budget.take(BYTES_PER_SPARSE_CELL);
    region.cells.set(offset, value);
  }

  elementsOf(address: Value): [Value, Value][] {
    const { cells } = this.regionAt(address);
    if (Array.isArray(cells)) return [...cells.entries()].filter(([, value]) => !Object.is(value, 0));
    return [...cells].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  private regionAt(address: Value): Region {
    const number = regionNumber(address);
    const region = this.regions.get(number);
    if (region) return region;
    if (number > 0 && number <= this.lastRegion) throw new Fault("this points to memory that no longer exists");
    throw new Fault(`${address} is not an address`);
  }
}

function regionNumber(address: Value): number {
  return Math.round(Number(address) / REGION_SPACING);
}

function checkedOffset({ variable, cells }: Region, base: Value, index: Value, type: Type): Value {
  const start = regionNumber(base) * REGION_SPACING;
  const isSmall = typeof base === "number" && typeof index === "number" && Number.isSafeInteger(base - start + index);
  const offset = isSmall ? base - start + index : wrapInteger(BigInt(base) - BigInt(start) + BigInt(index), 64);
  if (Array.isArray(cells) && !(offset >= 0 && offset < cells.length)) {
    const size = cells.length === 1 ? "1 cell" : `${cells.length} cells`;
    throw new Fault(`index ${offset} is outside '${variable.name}', which has ${size}`);
  }
  // Compiled code would take the bits of one kind of number for the other, so there is no right result to give.
  if ((type === "float") !== (variable.type === "float")) {
    const [holds, used] = type === "float" ? ["integers", "a float"] : ["floats", "an integer"];
    throw new Fault(`'${variable.name}' holds ${holds}, but the other side of this access is ${used}`);
  }
  return offset;
}
