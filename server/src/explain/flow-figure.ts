/** A flow graph in both formats, as a lesson and `taclens graph` give it. */
import type { Figure } from "../lesson-protocol";
import { figureDot } from "./flow-graph-dot";
import type { FlowGraphFigure } from "./flow-graph-figure";
import { figureSvg } from "./flow-graph-svg";

export function flowFigure(figure: FlowGraphFigure): Figure {
  return { kind: "figure", title: figure.title, svg: figureSvg(figure), dot: figureDot(figure) };
}
