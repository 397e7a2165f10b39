import "../page.css";
import "../picture/picture.css";
import "./flow-graph.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import type { FlowGraphView } from "../../../server/src/protocol";
import type { FlowGraphOptions } from "../../src/panels/messages";
import { FunctionPicker } from "../function-picker";
import { saveSvg, usePageState } from "../host";
import { Notice } from "../notice";
import { Canvas } from "../picture/canvas";
import { Help } from "./help";

function FlowGraphPage(): JSX.Element {
  const [options, setOptions] = useState<FlowGraphOptions>({ showLiveness: false });
  const state = usePageState<FlowGraphView>(options);
  const { view } = state;
  const name = view?.functions[view.shown]?.name ?? "";

  const toggleLiveness = (): void => setOptions({ showLiveness: !options.showLiveness });
  const save = (): void => {
    if (view) saveSvg(view.svg, name);
  };

  return (
    <>
      <header class="toolbar">
        <FunctionPicker view={view} />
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
          <Canvas
            label="Flow graph"
            svg={view.svg}
            subject={`${state.uri} ${name}`}
            cursorLine={state.refusal ? undefined : state.cursorLine}
            keys={{ l: toggleLiveness }}
          />
        )}
      </main>
    </>
  );
}

render(<FlowGraphPage />, document.getElementById("page") as HTMLElement);
