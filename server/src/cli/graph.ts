import { figureOf } from "../explain/diagram";
import { flowGraphFigure } from "../explain/flow-graph-figure";
import type { Focus } from "../explain/lesson/focus";
import { flowFigure } from "../explain/topics/blocks";
import { interferenceDiagram } from "../explain/topics/coloring";
import { dagDiagram } from "../explain/topics/dag";
import { dominatorTree } from "../explain/topics/dominators";
import { nestTree } from "../explain/topics/loops";
import type { Figure } from "../lesson-protocol";
import { Failure, Status } from "./failure";
import { type FileOptions, readSourceFile, reportErrors, writeResult } from "./files";
import { chooseFocus, type PlaceOptions } from "./place";

export const FORMATS = ["svg", "dot"] as const;

export const KINDS = {
  cfg: ({ placed, source }, showLiveness) => flowFigure(flowGraphFigure(placed, source.lineTexts, { showLiveness })),
  dominators: (focus) => figureOf(dominatorTree(focus)),
  loops: (focus) => figureOf(nestTree(focus, focus.allLoops())),
  dag: (focus) => figureOf(dagDiagram(focus)),
  interference: (focus) => figureOf(interferenceDiagram(focus)),
} satisfies Record<string, (focus: Focus, showLiveness: boolean) => Figure>;

export interface GraphOptions extends FileOptions, PlaceOptions {
  readonly kind: keyof typeof KINDS;
  readonly format: (typeof FORMATS)[number];
  readonly liveness?: boolean;
}

export async function graph(path: string, options: GraphOptions): Promise<Status> {
  const file = await readSourceFile(path, options);
  const status = reportErrors(file);
  const focus = chooseFocus(file, options);
  if (options.kind !== "cfg" && focus.facts.graph.blocks.length === 0) {
    throw new Failure(Status.programAtFault, `${file.name}: error: '${focus.fn.name}' has no statements.`);
  }
  await writeResult(KINDS[options.kind](focus, options.liveness ?? false)[options.format], options);
  for (const notice of focus.notices) {
    if (notice.kind === "notice")
      console.error(`${file.name}: note: ${notice.content.map(({ text }) => text).join("")} --line moves it.`);
  }
  return status;
}
