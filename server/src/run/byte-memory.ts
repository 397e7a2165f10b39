/**
 * Memory as the course simulators have it: flat bytes, zero at the start, and not cleared by a call.
 *
 * An access that strays into a neighbour works, with a warning. To see one, each variable gets a colour that its
 * neighbours don't have. Its words remember the colour, and its address carries it in two high bits.
 */
import { Fault } from "../ir/arithmetic";
import type { Type, Value, Variable } from "../ir/program";
import type { MemoryBudget } from "./limits";
import type { Memory } from "./memory";

const OFFSET_BITS = 29;
const OFFSET_MASK = 2 ** OFFSET_BITS - 1;
const COLOURS = 3;
const FREE = 0;
/** Room on either side of all variables, so that straying a little is never a fault. */
const MARGIN = 4096;

export class ByteMemory implements Memory {
  private bytes = new DataView(new ArrayBuffer(0));
  private wordColours = new Uint8Array(0);
  private top = MARGIN;

  constructor(
    private readonly budget: MemoryBudget,
    private readonly warn: (message: string) => void,
  ) {}

  allocate({ size }: Variable): Value {
    const start = this.top;
    this.budget.take(size ?? 4);
    this.top += size ?? 4;
    if (this.top + MARGIN > this.bytes.byteLength) this.grow();
    const colour = ((this.wordColours[start / 4 - 1] ?? FREE) % COLOURS) + 1;
    this.wordColours.fill(colour, start / 4, this.top / 4);
    // A plain variable starts as 0 wherever it lives. Declared storage keeps what was there.
    if (size === undefined) this.bytes.setInt32(start, 0, true);
    return (colour << OFFSET_BITS) | start;
  }

  private grow(): void {
    if (this.top + MARGIN > OFFSET_MASK) throw new Fault("the program needs more than the 512 MiB that it can address");
    const length = Math.min(2 * (this.top + MARGIN), OFFSET_MASK + 1);
    const [bytes, colours] = [new Uint8Array(length), new Uint8Array(length / 4)];
    bytes.set(new Uint8Array(this.bytes.buffer));
    colours.set(this.wordColours);
    this.bytes = new DataView(bytes.buffer);
    this.wordColours = colours;
  }

  release(address: Value): void {
    const start = Number(address) & OFFSET_MASK;
    this.wordColours.fill(FREE, start / 4, this.top / 4);
    this.budget.giveBack(this.top - start);
    this.top = start;
  }

  load(base: Value, index: Value): Value {
    return this.bytes.getInt32(this.checkedOffset(Number(base) + Number(index)), true);
  }

  store(base: Value, index: Value, _type: Type, value: Value): void {
    this.bytes.setInt32(this.checkedOffset(Number(base) + Number(index)), Number(value), true);
  }

  elementsOf(address: Value): [Value, Value][] {
    const start = Number(address) & OFFSET_MASK;
    const words: [Value, Value][] = [];
    for (let offset = start; this.wordColours[offset / 4] === this.wordColours[start / 4]; offset += 4) {
      words.push([(offset - start) / 4, this.bytes.getInt32(offset, true)]);
    }
    return words.filter(([, value]) => value !== 0);
  }

  private checkedOffset(address: number): number {
    const offset = address & OFFSET_MASK;
    const colour = address >> OFFSET_BITS;
    if (colour <= FREE) throw new Fault(`${address} is not an address`);
    if (offset + 4 > this.bytes.byteLength)
      throw new Fault("this address is far outside the variable that it came from");
    if (this.wordColours[offset >> 2] !== colour) this.warn("this address is outside the variable that it came from");
    else if (offset % 4 !== 0) this.warn("this address is not a multiple of 4");
    return offset;
  }
}
