import { assemblyView } from "../service/views";
import { Failure, Status } from "./failure";
import { type FileOptions, readSoundFile, writeResult } from "./files";

export interface AsmOptions extends FileOptions {
  readonly registers?: number;
}

export async function asm(path: string, options: AsmOptions): Promise<Status> {
  const { name, source } = await readSoundFile(path, options);
  const view = assemblyView(source, options);
  if (view.kind === "refusal") {
    const place = view.line === undefined ? name : `${name}:${view.line + 1}`;
    throw new Failure(Status.programAtFault, `${place}: error: ${view.message}`);
  }
  await writeResult(view.lines.map(({ text }) => `${text}\n`).join(""), options);
  return Status.success;
}
