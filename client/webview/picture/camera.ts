import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Picture } from "./picture";

export const ZOOM_STEP = 1.25;
const LEAST_READABLE_SCALE = 0.7;
/** Any further out, lines would vanish. */
const LEAST_SCALE = 0.05;
const LEAST_SCALE_WITH_TEXT = 0.2;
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
      .scaleExtent([LEAST_SCALE, 4])
      .clickDistance(4)
      // Flow graphs are tall, so a plain wheel scrolls. A pinch arrives as a wheel with Ctrl.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : event.button === 0))
      .wheelDelta((event: WheelEvent) => -Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 60, 0.3))
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.keepAsBitmap(transform.k === this.scale);
        this.scale = transform.k;
        stage.setAttribute("transform", transform.toString());
        this.cull();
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
    const offCentre = ({ box }: { box: DOMRect }): number => Math.abs(box.top - (view.top + view.height / 2));
    const [anchor] = (this.picture?.blocks ?? [])
      .map((block) => ({ id: block.getAttribute("data-node"), box: block.getBoundingClientRect() }))
      .filter(({ box }) => box.height > 0)
      .sort((a, b) => offCentre(a) - offCentre(b));
    const wasWhollyInSight = this.isWhollyInSight();
    this.show(picture);
    if (this.isAtHome && wasWhollyInSight) {
      this.adaptToSize();
      return;
    }
    const twin = anchor && picture.node(anchor.id);
    const moved = twin && this.boxOf(twin);
    if (anchor && moved) this.shift(middleOf(anchor.box) - middleOf(moved), anchor.box.top - moved.top);
  }

  /** At home, as much of the picture shows as can be read. Returns whether it is at home. */
  adaptToSize(): boolean {
    this.cull();
    if (!this.picture || !this.isAtHome || this.viewport.clientWidth === 0) return false;
    const { across, down } = this.scalesThatFit(this.picture);
    const scale = down >= LEAST_READABLE_SCALE ? Math.min(across, down) : across;
    this.showFromTop(this.picture, Math.max(scale, LEAST_READABLE_SCALE));
    return true;
  }

  /** Of a picture that is too large for that, it shows as much as it can around the present place. */
  fit(): void {
    if (!this.picture) return;
    const { across, down } = this.scalesThatFit(this.picture);
    const scale = Math.min(across, down);
    if (scale >= LEAST_SCALE) this.showFromTop(this.picture, scale);
    else this.showFromAfar(this.picture);
    this.isAtHome = false;
  }

  private showFromAfar(picture: Picture): void {
    const { x, y, width, height } = picture.root.viewBox.baseVal;
    const { clientWidth, clientHeight } = this.viewport;
    const [middleX, middleY] = zoomTransform(this.viewport).invert([clientWidth / 2, clientHeight / 2]);
    this.behavior.scaleTo(this.selection, LEAST_SCALE);
    this.behavior.translateTo(this.selection, clamp(middleX, x, x + width), clamp(middleY, y, y + height));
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
    const box = this.boxOf(element);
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
    this.cull();
  }

  private cull(): void {
    if (!this.picture?.culling.isActive) return;
    const transform = zoomTransform(this.viewport);
    this.picture.root.classList.toggle("distant", transform.k < LEAST_SCALE_WITH_TEXT);
    this.picture.culling.follow({ top: transform.invertY(0), bottom: transform.invertY(window.innerHeight) });
  }

  private boxOf(element: Element): DOMRect {
    this.picture?.culling.reveal(element);
    return element.getBoundingClientRect();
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
    const centre = clamp(0, x + half, x + width - half);
    this.behavior.transform(this.selection, zoomIdentity.translate(room / 2 - centre * scale, 0).scale(scale));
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

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
