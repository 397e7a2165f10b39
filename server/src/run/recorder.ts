import type { Storage } from "./memory";
import type { Slots } from "./routine";

/** A debugger's view of a run. It hears of every change, and of how to take it back. */
export interface Recorder {
  onUndo(undo: () => void): void;
  /** A call begins. Its frame works on the slots that this returns, so the recorder can see each write to them. */
  watch(slots: Slots): Slots;
  /** The first cell of the storage has been written, which for a scalar is its value. */
  wrote(storage: Storage): void;
}
