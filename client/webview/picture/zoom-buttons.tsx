import type { JSX } from "preact";
import { type Camera, ZOOM_STEP } from "./camera";

export function ZoomButtons({ camera }: { readonly camera: { readonly current: Camera | null } }): JSX.Element {
  return (
    <div class="zoom-buttons">
      <button
        type="button"
        aria-label="Zoom out"
        title="Zoom out (-)"
        onClick={() => camera.current?.zoom(1 / ZOOM_STEP)}
      >
        −
      </button>
      <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick={() => camera.current?.zoom(ZOOM_STEP)}>
        +
      </button>
      <button type="button" title="Fit as much of the picture as can be seen (0)" onClick={() => camera.current?.fit()}>
        Fit
      </button>
    </div>
  );
}
