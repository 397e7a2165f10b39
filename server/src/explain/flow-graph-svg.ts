/**
 * A function's flow graph as one standalone SVG document, for the panel, its export and the command line.
 *
 * The panel finds its way by attributes: a node has `data-node`, an edge has `data-from`, `data-to` and
 * `data-condition`, and a row of code has its line of the file, from 0, in `data-line`.
 */
import { at } from "../ir/at";
import type { PlacedFunction } from "../ir/program";
import { edgesSvg } from "./edge-svg";
import { type FigureOptions, flowGraphFigure } from "./flow-graph-figure";
import { type Frame, layOutFlowGraph } from "./layout/flow-layout";
import { element, escaped, type Markup } from "./markup";
import { FONT, nodeDrawing } from "./node-svg";
import { PALETTE } from "./palette";

export function flowGraphSvg(placed: PlacedFunction, sourceLines: readonly string[], options: FigureOptions): string {
  const { title, nodes, edges, exit } = flowGraphFigure(placed, sourceLines, options);
  const drawings = nodes.map(nodeDrawing);
  const layout = layOutFlowGraph({ nodes: drawings, edges, exit });

  const { x, y, width, height } = layout.bounds;
  const root = { xmlns: "http://www.w3.org/2000/svg", viewBox: `${x} ${y} ${width} ${height}`, width, height, ...FONT };
  const svg = element("svg", root, [
    element("title", {}, [escaped(title)]),
    element("rect", { class: "paper", ...layout.bounds, fill: PALETTE.paper }),
    ...layout.frames.map(frameSvg),
    ...edgesSvg(edges, layout.routes),
    ...drawings.map((drawing, node) => drawing.draw(at(layout.nodes, node), { "data-node": node })),
  ]);
  return `${svg}\n`;
}

/** Frames are translucent, so an inner loop is darker than the one around it. */
function frameSvg({ box }: Frame): Markup {
  const paint = { fill: PALETTE.loop, "fill-opacity": 0.055, stroke: PALETTE.loop, "stroke-opacity": 0.4 };
  return element("rect", { class: "loop", ...box, rx: 10, ...paint });
}
