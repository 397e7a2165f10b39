import "../page.css";
import "./flow-graph.css";
import { type JSX, render } from "preact";
import { useRef, useState } from "preact/hooks";
import type { FlowGraphView } from "../../../server/src/protocol";
import type { FlowGraphOptions } from "../../src/panels/messages";
import { host, revealLine, usePageState } from "../host";
import { Notice } from "../notice";
import { type Camera, ZOOM_STEP } from "./camera";
import { Canvas } from "./canvas";
import { Help } from "./help";

function FlowGraphPage(): JSX.Element {
  const [options, setOptions] = useState<FlowGraphOptions>({ showLiveness: false });
  const state = usePageState<FlowGraphView>(options);
  const camera = useRef<Camera | null>(null);
  const { view } = state;
  const name = view?.functions[view.shown]?.name ?? "";

  const toggleLiveness = (): void => setOptions({ showLiveness: !options.showLiveness });
  const pickFunction = (index: number): void => {
    const picked = view?.functions[index];
    if (picked) revealLine(picked.firstLine);
  };
  const save = (): void => {
    if (view)
      host.postMessage({ kind: "save", text: view.svg, suffix: `.${name.replace(/[^\p{L}\p{N}_]/gu, "_")}.svg` });
  };

  return (
    <>
      <header class="toolbar">
        <select
          aria-label="Function"
          value={view?.shown}
          onChange={(event) => pickFunction(event.currentTarget.selectedIndex)}
        >
          {view?.functions.map((entry, index) => (
            <option key={index} value={index}>
              {entry.name}
            </option>
          ))}
        </select>
        <label title="Show the variables that are live into and out of each block (L)">
          <input type="checkbox" checked={options.showLiveness} onChange={toggleLiveness} />
          Liveness
        </label>
        <span class="spacer" />
        <button type="button" disabled={!view} onClick={save}>
          Export SVG
        </button>
        <Help />
      </header>
      <main>
        <Notice state={state} />
        {view && (
          <>
            <Canvas
              svg={view.svg}
              subject={`${state.uri} ${name}`}
              cursorLine={state.refusal ? undefined : state.cursorLine}
              camera={camera}
              onToggleLiveness={toggleLiveness}
            />
            <div class="zoom-buttons">
              <button
                type="button"
                aria-label="Zoom out"
                title="Zoom out (-)"
                onClick={() => camera.current?.zoom(1 / ZOOM_STEP)}
              >
                −
              </button>
              <button
                type="button"
                aria-label="Zoom in"
                title="Zoom in (+)"
                onClick={() => camera.current?.zoom(ZOOM_STEP)}
              >
                +
              </button>
              <button type="button" title="Fit the whole graph (0)" onClick={() => camera.current?.fit()}>
                Fit
              </button>
            </div>
          </>
        )}
      </main>
    </>
  );
}

render(<FlowGraphPage />, document.getElementById("page") as HTMLElement);
