import type { Routine } from "./riscv/runtime";
import type { StaticData } from "./static-data";
import type { SymbolTable } from "./symbols";

/** What the functions of one program share. */
export interface Module {
  readonly symbols: SymbolTable;
  readonly data: StaticData;
  /** The run-time routines that have been called. */
  readonly routines: Set<Routine>;
  /** The functions that have been called and that the program doesn't define. */
  readonly externals: Set<string>;
  readonly isOptimising: boolean;
  /** The function that only the entry point calls. When optimising, it ends the program itself, and so saves nothing. */
  readonly outermost?: string;
}
