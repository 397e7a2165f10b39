/**
 * Takes the parts of a large picture that are far out of sight out of the page. Hiding them would not do: Chromium
 * styles and lays out what is inside a hidden SVG group.
 */

/** A picture of fewer blocks and edges is quick as it is, and stays whole for Find and for screen readers. */
const LEAST_PARTS = 600;

/** From top to bottom, in the picture's coordinates. */
export interface Band {
  readonly top: number;
  readonly bottom: number;
}

interface Part extends Band {
  readonly element: SVGElement;
  /** It keeps the element's place in the order of drawing. */
  readonly standIn: Comment;
  isShown: boolean;
}

export class Culling {
  private readonly parts: Part[] = [];
  private shown: Band = { top: 0, bottom: 0 };

  constructor(root: SVGSVGElement) {
    const elements = root.querySelectorAll<SVGElement>(":scope > :is(.node, .edge)");
    for (const element of elements.length < LEAST_PARTS ? [] : elements) {
      const band = bandOf(element);
      if (!band) continue;
      const part = { ...band, element, standIn: new Comment(), isShown: true };
      setShown(part, false);
      this.parts.push(part);
    }
  }

  get isActive(): boolean {
    return this.parts.length > 0;
  }

  /** It shows as much again above and below, so that most steps of a pan change nothing. */
  follow({ top, bottom }: Band): void {
    const height = bottom - top;
    const isCovered = top >= this.shown.top && bottom <= this.shown.bottom;
    if (isCovered && this.shown.bottom - this.shown.top <= 6 * height) return;
    this.shown = { top: top - height, bottom: bottom + height };
    for (const part of this.parts) setShown(part, part.bottom >= this.shown.top && part.top <= this.shown.bottom);
  }

  /** An element that is not in the page has no place on the screen to ask for. */
  reveal(element: Element): void {
    const part = this.parts.find((each) => each.element.contains(element));
    if (part) setShown(part, true);
  }
}

function setShown(part: Part, isShown: boolean): void {
  if (isShown && !part.isShown) part.standIn.replaceWith(part.element);
  if (!isShown && part.isShown) part.element.replaceWith(part.standIn);
  part.isShown = isShown;
}

/** An arrowhead and a label reach a little beyond their line. */
const EDGE_MARGIN = 24;

/** Read from the attributes, since measuring would lay the whole picture out. */
function bandOf(part: Element): Band | undefined {
  const line = part.querySelector(":scope > .line")?.getAttribute("d");
  if (line && /^[MLQC\d .-]+$/.test(line)) {
    const ys = numbersIn(line).filter((_, index) => index % 2 === 1);
    return { top: Math.min(...ys) - EDGE_MARGIN, bottom: Math.max(...ys) + EDGE_MARGIN };
  }
  const [, top] = numbersIn(part.getAttribute("transform") ?? "");
  const height = part.querySelector(":scope > .body")?.getAttribute("height");
  return top === undefined || !height ? undefined : { top, bottom: top + Number(height) };
}

function numbersIn(text: string): number[] {
  return (text.match(/-?[\d.]+/g) ?? []).map(Number);
}
