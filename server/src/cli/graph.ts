import { flowGraphDot } from "../explain/flow-graph-dot";
import { flowGraphSvg } from "../explain/flow-graph-svg";
import type { PlacedFunction } from "../ir/program";
import { listed } from "../service/wording";
import { Failure, Status } from "./failure";
import { type FileOptions, readSourceFile, reportErrors, type SourceFile, writeResult } from "./files";

export const FORMATS = { svg: flowGraphSvg, dot: flowGraphDot };

export interface GraphOptions extends FileOptions {
  readonly format: keyof typeof FORMATS;
  readonly function?: string;
  readonly liveness?: boolean;
}

export async function graph(path: string, options: GraphOptions): Promise<Status> {
  const file = await readSourceFile(path, options);
  const status = reportErrors(file);
  const placed = chooseFunction(file, options.function);
  const draw = FORMATS[options.format];
  await writeResult(draw(placed, file.source.lineTexts, { showLiveness: options.liveness ?? false }), options);
  return status;
}

/** With no name, it is `main`, or else the first. */
function chooseFunction({ name: fileName, source }: SourceFile, name: string | undefined): PlacedFunction {
  const { functions } = source.program;
  const [first] = functions;
  if (!first) throw new Failure(Status.programAtFault, `${fileName}: error: This file has no statements.`);
  const named = functions.find(({ fn }) => fn.name === (name ?? "main"));
  if (named || name === undefined) return named ?? first;
  const known = listed(
    functions.map(({ fn }) => fn.name),
    20,
  );
  throw new Failure(Status.wrongCall, `${fileName}: error: There is no function '${name}'. It has: ${known}.`);
}
