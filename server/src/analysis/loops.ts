/**
 * Natural loops and the loop-nest tree.
 *
 * A back edge goes to a node that dominates its source. Its natural loop is that header, and every node that reaches
 * the source without passing through the header. Loops with one header are merged.
 */
import { at } from "../ir/at";
import type { Dominators } from "./dominators";
import { type DepthFirstSearch, type Edge, type Graph, isReachable, isRetreating } from "./graph";

export interface Loop {
  readonly header: number;
  /** The sources of the back edges. */
  readonly latches: readonly number[];
  /** Those of inner loops included, in ascending order. */
  readonly blocks: ReadonlySet<number>;
  readonly parent: Loop | undefined;
  /** 1 for an outermost loop. */
  readonly depth: number;
}

export interface LoopForest {
  /** In the order of their headers. */
  readonly loops: readonly Loop[];
  /** For each node, the innermost loop that holds it. */
  readonly innermost: readonly (Loop | undefined)[];
  /** Edges that close a cycle and are no back edges. Such a cycle has several entries. */
  readonly irreducibleEdges: readonly Edge[];
}

export function findLoops(graph: Graph, search: DepthFirstSearch, dominators: Dominators): LoopForest {
  const loops: Loop[] = [];
  const innermost = graph.successors.map((): Loop | undefined => undefined);
  const irreducibleEdges: Edge[] = [];

  // An outer header dominates the inner ones, so it comes first, and inner loops overwrite it in `innermost`.
  for (const header of search.reversePostorder) {
    const latches: number[] = [];
    for (const from of at(graph.predecessors, header)) {
      if (dominators.dominates(header, from)) latches.push(from);
      else if (isRetreating(search, { from, to: header })) irreducibleEdges.push({ from, to: header });
    }
    if (latches.length === 0) continue;

    const parent = innermost[header];
    const blocks = naturalLoop(graph, search, header, latches);
    const loop: Loop = { header, latches, blocks, parent, depth: (parent?.depth ?? 0) + 1 };
    for (const block of blocks) innermost[block] = loop;
    loops.push(loop);
  }
  return { loops: loops.sort((a, b) => a.header - b.header), innermost, irreducibleEdges };
}

/** The natural loop of the back edges from `latches` to `header`: walk backwards, and stop at the header. */
export function naturalLoop(
  graph: Graph,
  search: DepthFirstSearch,
  header: number,
  latches: readonly number[],
  observe?: (added: number, worklist: readonly number[]) => void,
): Set<number> {
  const blocks = new Set([header]);
  const worklist = [...latches];
  for (let block = worklist.pop(); block !== undefined; block = worklist.pop()) {
    if (blocks.has(block) || !isReachable(search, block)) continue;
    blocks.add(block);
    for (const predecessor of at(graph.predecessors, block)) worklist.push(predecessor);
    observe?.(block, worklist);
  }
  return new Set([...blocks].sort((a, b) => a - b));
}

/** The loops that hold the node, from the innermost outwards. */
export function loopsAround(forest: LoopForest, node: number): Loop[] {
  const around: Loop[] = [];
  for (let loop = forest.innermost[node]; loop; loop = loop.parent) around.push(loop);
  return around;
}
