import { LimitReached, type Limits } from "./limits";
import type { Machine } from "./machine";

/** The fault's cause. For a limit, it adds what raises it, by the name that the user knows it under. */
export function describeFault({ fault }: Machine, nameOf: (limit: keyof Limits) => string): string {
  return `${fault?.message}${fault instanceof LimitReached ? ` (${nameOf(fault.limit)} raises this limit)` : ""}`;
}
