import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { revealLine, useDefaultFocus } from "../host";
import { Camera, ZOOM_STEP } from "./camera";
import { Picture } from "./picture";
import { ZoomButtons } from "./zoom-buttons";

const PAN_STEP = 80;

interface CanvasProps {
  readonly label: string;
  readonly svg: string;
  /** Names what is drawn. While it stays the same, a new picture keeps the old one's place. */
  readonly subject: string;
  /** Missing while the picture is stale: its lines may no longer be those of the text, so nothing links to them. */
  readonly cursorLine: number | undefined;
  /** Where the debugger has stopped. */
  readonly pausedLine?: number;
  /** What keys do, beyond moving about. */
  readonly keys?: Readonly<Record<string, () => void>>;
}

export function Canvas({ label, svg, subject, cursorLine, pausedLine, keys }: CanvasProps): JSX.Element {
  const camera = useRef<Camera | null>(null);
  const viewport = useRef<HTMLDivElement | null>(null);
  const stage = useRef<SVGGElement | null>(null);
  const shownSubject = useRef<string | undefined>(undefined);
  const cursorRow = useRef<Element | undefined>(undefined);
  const picture = useMemo(() => new Picture(svg), [svg]);
  useDefaultFocus(viewport);

  useLayoutEffect(() => {
    if (!viewport.current || !stage.current) return undefined;
    const created = new Camera(viewport.current, stage.current);
    camera.current = created;
    const observer = new ResizeObserver(() => {
      if (created.adaptToSize() && cursorRow.current) created.bringIntoView(cursorRow.current);
    });
    observer.observe(viewport.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (subject === shownSubject.current) camera.current?.update(picture);
    else camera.current?.open(picture);
    shownSubject.current = subject;
  }, [picture, subject]);

  useLayoutEffect(() => {
    picture.mark(cursorLine, "current");
    cursorRow.current = cursorLine === undefined ? undefined : picture.rowNear(cursorLine);
  }, [picture, cursorLine]);

  useLayoutEffect(() => picture.mark(pausedLine, "paused"), [picture, pausedLine]);

  // Only a move to another line pulls the view along. Someone who has panned away and types on keeps their place.
  const followed = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    const place = `${subject} ${cursorLine}`;
    if (!cursorRow.current || place === followed.current) return;
    followed.current = place;
    camera.current?.bringIntoView(cursorRow.current);
  }, [subject, cursorLine]);

  const goTo = (findLine: (from: number) => number | undefined, takeFocus = false): void => {
    const line = cursorLine === undefined ? undefined : findLine(cursorLine);
    if (line !== undefined) revealLine(line, takeFocus);
  };
  const actions: Record<string, () => void> = {
    arrowup: () => goTo((line) => picture.lineOfNeighbour(line, "statement", "previous")),
    arrowdown: () => goTo((line) => picture.lineOfNeighbour(line, "statement", "next")),
    arrowleft: () => goTo((line) => picture.lineOfNeighbour(line, "block", "previous")),
    arrowright: () => goTo((line) => picture.lineOfNeighbour(line, "block", "next")),
    t: () => goTo((line) => picture.lineAlongEdge(line, "true")),
    f: () => goTo((line) => picture.lineAlongEdge(line, "false")),
    enter: () => goTo((line) => line, true),
    "shift+arrowup": () => camera.current?.pan(0, PAN_STEP),
    "shift+arrowdown": () => camera.current?.pan(0, -PAN_STEP),
    "shift+arrowleft": () => camera.current?.pan(PAN_STEP, 0),
    "shift+arrowright": () => camera.current?.pan(-PAN_STEP, 0),
    "+": () => camera.current?.zoom(ZOOM_STEP),
    "=": () => camera.current?.zoom(ZOOM_STEP),
    "-": () => camera.current?.zoom(1 / ZOOM_STEP),
    "0": () => camera.current?.fit(),
    ...keys,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    const action = (event.shiftKey ? actions[`shift+${key}`] : undefined) ?? actions[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  const onClick = (event: MouseEvent): void => goTo(() => picture.lineAt(event.target as Element), event.detail > 1);

  return (
    <>
      <div
        ref={viewport}
        class={cursorLine === undefined ? "viewport stale" : "viewport"}
        role="application"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <svg role="presentation">
          <g ref={stage} />
        </svg>
      </div>
      <ZoomButtons camera={camera} />
    </>
  );
}
