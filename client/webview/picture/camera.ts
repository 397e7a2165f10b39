import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Picture } from "./picture";

export const ZOOM_STEP = 1.25;
const LEAST_READABLE_SCALE = 0.7;
const MARGIN = 32;
const REST_MS = 500;

/** Pans and zooms a picture inside a viewport. */
export class Camera {
  private readonly behavior = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private picture: Picture | undefined;
  /** Until the user moves the view, it adapts to the panel's size. */
  private isAtHome = true;
  private scale = 1;
  private restTimer: number | undefined;

  constructor(
    private readonly viewport: HTMLElement,
    private readonly stage: SVGGElement,
  ) {
    this.behavior
      .scaleExtent([0.001, 4])
      .clickDistance(4)
      // Flow graphs are tall, so a plain wheel scrolls. A pinch arrives as a wheel with Ctrl.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : event.button === 0))
      .wheelDelta((event: WheelEvent) => -Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 60, 0.3))
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.keepAsBitmap(transform.k === this.scale);
        this.scale = transform.k;
        stage.setAttribute("transform", transform.toString());
        if (sourceEvent) this.isAtHome = false;
      });
    this.selection = select(viewport).call(this.behavior).on("dblclick.zoom", null);
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) this.pan(-event.deltaX, -event.deltaY);
    });
  }

  /** Shows a picture of something else, from its top. */
  open(picture: Picture): void {
    this.show(picture);
    this.isAtHome = true;
    this.adaptToSize();
  }

  /** Shows a new version of the picture. The block nearest the middle stays where it is on the screen. */
  update(picture: Picture): void {
    const view = this.viewport.getBoundingClientRect();
    const offCenter = ({ box }: { box: DOMRect }): number => Math.abs(box.top - (view.top + view.height / 2));
    const [anchor] = (this.picture?.blocks ?? [])
      .map((block) => ({ id: block.getAttribute("data-node"), box: block.getBoundingClientRect() }))
      .sort((a, b) => offCenter(a) - offCenter(b));
    const wasWhollyInSight = this.isWhollyInSight();
    this.show(picture);
    if (this.isAtHome && wasWhollyInSight) {
      this.adaptToSize();
      return;
    }
    const moved = anchor && picture.node(anchor.id)?.getBoundingClientRect();
    if (anchor && moved) this.shift(middleOf(anchor.box) - middleOf(moved), anchor.box.top - moved.top);
  }

  /** At home, as much of the picture shows as can be read. Returns whether it is at home. */
  adaptToSize(): boolean {
    if (!this.picture || !this.isAtHome || this.viewport.clientWidth === 0) return false;
    const { across, down } = this.scalesThatFit(this.picture);
    const scale = down >= LEAST_READABLE_SCALE ? Math.min(across, down) : across;
    this.showFromTop(this.picture, Math.max(scale, LEAST_READABLE_SCALE));
    return true;
  }

  fit(): void {
    if (!this.picture) return;
    const { across, down } = this.scalesThatFit(this.picture);
    this.showFromTop(this.picture, Math.min(across, down));
    this.isAtHome = false;
  }

  zoom(factor: number): void {
    this.behavior.scaleBy(this.selection, factor);
    this.isAtHome = false;
  }

  pan(dx: number, dy: number): void {
    this.shift(dx, dy);
    this.isAtHome = false;
  }

  /** Moves only if the element is out of sight, and then leaves room to see what is around it. */
  bringIntoView(element: Element): void {
    const view = this.viewport.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const fitsAcross = box.left >= view.left && (box.right <= view.right || box.left <= view.left + MARGIN);
    const fitsDown = box.top >= view.top && box.bottom <= view.bottom;
    const left = Math.max(view.left + MARGIN / 2, middleOf(view) - box.width / 2);
    this.shift(fitsAcross ? 0 : left - box.left, fitsDown ? 0 : view.top + view.height / 2 - box.top);
  }

  /** While it is panned, a large picture is moved and not drawn again. A zoomed bitmap would blur. */
  private keepAsBitmap(isPanning: boolean): void {
    clearTimeout(this.restTimer);
    this.stage.style.willChange = isPanning ? "transform" : "";
    if (isPanning) this.restTimer = window.setTimeout(() => this.keepAsBitmap(false), REST_MS);
  }

  private show(picture: Picture): void {
    this.picture = picture;
    this.stage.replaceChildren(picture.root);
  }

  private isWhollyInSight(): boolean {
    const view = this.viewport.getBoundingClientRect();
    const box = this.stage.getBoundingClientRect();
    return box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
  }

  private scalesThatFit(picture: Picture): { across: number; down: number } {
    const { width, height } = picture.root.viewBox.baseVal;
    return {
      across: Math.min(this.viewport.clientWidth / width, 1),
      down: Math.min(this.viewport.clientHeight / height, 1),
    };
  }

  /** A picture that is too wide is centred on its entry, at x = 0, as far as that wastes no room. */
  private showFromTop(picture: Picture, scale: number): void {
    const { x, width } = picture.root.viewBox.baseVal;
    const room = this.viewport.clientWidth;
    const half = Math.min(room / scale, width) / 2;
    const center = Math.min(Math.max(0, x + half), x + width - half);
    this.behavior.transform(this.selection, zoomIdentity.translate(room / 2 - center * scale, 0).scale(scale));
  }

  /** By pixels of the screen. */
  private shift(dx: number, dy: number): void {
    const { k } = zoomTransform(this.viewport);
    this.behavior.translateBy(this.selection, dx / k, dy / k);
  }
}

function middleOf(box: DOMRect): number {
  return box.left + box.width / 2;
}
