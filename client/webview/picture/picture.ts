/** The server's SVG, and which of its parts belong to which source line. */

export class Picture {
  readonly root: SVGSVGElement;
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
  }

  get blocks(): Element[] {
    return [...this.root.querySelectorAll("[data-node]:has([data-line])")];
  }

  node(id: string | null): Element | null {
    return this.root.querySelector(`[data-node="${id}"]`);
  }

  /** The row of that line, or else the closest before it. */
  rowNear(line: number): Element | undefined {
    return this.rows.findLast((row) => lineOf(row) <= line) ?? this.rows[0];
  }

  /** Marks the line's rows and their blocks. */
  mark(line: number | undefined, className: "current" | "paused"): void {
    for (const marked of this.root.querySelectorAll(`.${className}`)) marked.classList.remove(className);
    for (const row of this.rows.filter((row) => lineOf(row) === line)) {
      row.classList.add(className);
      this.node(blockIdOf(row))?.classList.add(className);
    }
  }

  lineOfNeighbor(line: number, unit: "statement" | "block", direction: "previous" | "next"): number | undefined {
    const lines = (unit === "block" ? this.blocks : this.rows).map(lineOf).sort((a, b) => a - b);
    return direction === "next" ? lines.find((other) => other > line) : lines.findLast((other) => other < line);
  }

  /** Where control goes from that line's block when its condition has this value. */
  lineAlongEdge(line: number, condition: "true" | "false"): number | undefined {
    const row = this.rowNear(line);
    const leaving = `[data-from="${row && blockIdOf(row)}"]`;
    const edge = this.root.querySelector(`${leaving}:is([data-condition="${condition}"], [data-condition="always"])`);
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
