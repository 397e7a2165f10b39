import type { Program } from "./program";

/** Why the program can't be run, optimised or compiled, if it is a dump. */
export function refusalOfDump({ functions }: Program): string | undefined {
  if (!functions.some(({ fn }) => fn.isDump)) return undefined;
  return (
    "This is a dump, which doesn't say where arguments arrive, where the result goes, or which temporaries are machine " +
    "registers. To run trees, put a line such as 'FUNCTION main()' above each function, and leave its result in TEMP rv."
  );
}
