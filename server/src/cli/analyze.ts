import { report } from "../service/report";
import type { Status } from "./failure";
import { type FileOptions, readSourceFile, reportErrors, writeResult } from "./files";

export async function analyze(path: string, options: FileOptions): Promise<Status> {
  const file = await readSourceFile(path, options);
  await writeResult(`${JSON.stringify(report(file.source), null, 2)}\n`, options);
  return reportErrors(file);
}
