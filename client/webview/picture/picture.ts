/** The server's SVG, and which of its parts belong to which source line. */

import { Culling } from "./culling";

export class Picture {
  readonly root: SVGSVGElement;
  readonly culling: Culling;
  readonly blocks: readonly Element[];
  private readonly nodes: ReadonlyMap<string | null, Element>;
  private readonly edges: readonly Element[];
  private readonly marked = { current: [] as Element[], paused: [] as Element[] };
  /** In the order of the text. */
  private readonly rows: readonly Element[];

  constructor(svg: string) {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    this.root = document.adoptNode(parsed.querySelector("svg") as SVGSVGElement);
    // The title would be a tooltip wherever the mouse rests.
    this.root.querySelector("title")?.remove();
    // This keeps the drawing's own coordinates, in which the entry stays put when the drawing grows to the left.
    this.root.setAttribute("x", String(this.root.viewBox.baseVal.x));
    // The statements of a tree run in another order than they are written in.
    this.rows = [...this.root.querySelectorAll("[data-line]")].sort((a, b) => lineOf(a) - lineOf(b));
    const nodes = [...this.root.querySelectorAll("[data-node]")];
    this.nodes = new Map(nodes.map((node) => [node.getAttribute("data-node"), node]));
    this.blocks = nodes.filter((node) => node.querySelector("[data-line]"));
    this.edges = [...this.root.querySelectorAll("[data-from]")];
    // From here on, a search of `root` may miss parts.
    this.culling = new Culling(this.root);
  }

  node(id: string | null): Element | undefined {
    return this.nodes.get(id);
  }

  /** The row of that line, or else the closest before it. */
  rowNear(line: number): Element | undefined {
    return this.rows.findLast((row) => lineOf(row) <= line) ?? this.rows[0];
  }

  /** Marks the line's rows and their blocks. */
  mark(line: number | undefined, className: "current" | "paused"): void {
    for (const marked of this.marked[className]) marked.classList.remove(className);
    const rows = this.rows.filter((row) => lineOf(row) === line);
    this.marked[className] = rows.flatMap((row) => [row, row.closest("[data-node]") ?? row]);
    for (const marked of this.marked[className]) marked.classList.add(className);
  }

  lineOfNeighbour(line: number, unit: "statement" | "block", direction: "previous" | "next"): number | undefined {
    const lines = (unit === "block" ? this.blocks : this.rows).map(lineOf).sort((a, b) => a - b);
    return direction === "next" ? lines.find((other) => other > line) : lines.findLast((other) => other < line);
  }

  /** Where control goes from that line's block when its condition has this value. */
  lineAlongEdge(line: number, condition: "true" | "false"): number | undefined {
    const row = this.rowNear(line);
    const leaving = `[data-from="${row && blockIdOf(row)}"]`;
    const edge = this.edges.find((each) =>
      each.matches(`${leaving}:is([data-condition="${condition}"], [data-condition="always"])`),
    );
    return edge ? this.lineAt(edge) : undefined;
  }

  /** The line that a click on this element means: a row's own, a block's first, or the first of an edge's target. */
  lineAt(element: Element): number | undefined {
    const part = element.closest("[data-line], [data-node], [data-to]");
    const target = part?.hasAttribute("data-to") ? this.node(part.getAttribute("data-to")) : part;
    const line = target ? lineOf(target) : Number.NaN;
    return Number.isNaN(line) ? undefined : line;
  }
}

/** The line of a row, or of a block's first row. The entry and the exit have none. */
function lineOf(part: Element): number {
  return Number(part.getAttribute("data-line") ?? part.querySelector("[data-line]")?.getAttribute("data-line"));
}

function blockIdOf(row: Element): string | null {
  return row.closest("[data-node]")?.getAttribute("data-node") ?? null;
}
