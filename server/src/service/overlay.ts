/** The overlay that a request asks for, about the block or the variable at the cursor. */
import { factsOf } from "../analysis/facts";
import { dominatorOverlay, liveRangeOverlay, noOverlay, type Overlay, reachingOverlay } from "../explain/overlays";
import { at } from "../ir/at";
import type { PlacedFunction } from "../ir/program";
import type { Source } from "../notation/source";
import type { FlowGraphParams } from "../protocol";
import { mentionAt } from "./cursor";

export function overlayFor(source: Source, placed: PlacedFunction, params: FlowGraphParams): Overlay | undefined {
  const { overlay, line, character = 0 } = params;
  const { fn, firstLine } = placed;
  const facts = factsOf(fn);
  switch (overlay) {
    case "reaching":
      return reachingOverlay(facts, firstLine);
    case "dominators": {
      const { blocks } = facts.graph;
      const chosen = blocks.find(({ last }) => firstLine + at(fn.body, last).span.endLine >= line) ?? blocks.at(-1);
      return chosen && dominatorOverlay(facts, chosen.id);
    }
    case "live-range": {
      const mention = mentionAt({ source, placed, facts }, { line, character });
      const isVariable = mention && ["use", "definition", "address", "declaration"].includes(mention.role);
      if (!isVariable || !facts.variables.tracks(mention.name)) return noOverlay("Put the cursor on a variable.");
      return liveRangeOverlay(facts, firstLine, mention.name);
    }
    default:
      return undefined;
  }
}
