import { DebugAdapter } from "../debug/adapter";
import { readSourceFile, sourceFileOf } from "./files";

export function debug(): void {
  const adapter = new DebugAdapter(async (path, text, options) => {
    const file = text === undefined ? await readSourceFile(path, options) : sourceFileOf(path, text, options);
    return file.source;
  });
  adapter.start(process.stdin, process.stdout);
}
