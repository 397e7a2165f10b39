import "../page.css";
import "./assembly.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import type { AssemblyView } from "../../../server/src/protocol";
import type { AssemblyOptions } from "../../src/panels/messages";
import { host, usePageState } from "../host";
import { Notice } from "../notice";
import { Homes } from "./homes";
import { Listing } from "./listing";

function AssemblyPage(): JSX.Element {
  const [options, setOptions] = useState<AssemblyOptions>({});
  const state = usePageState<AssemblyView>(options);
  const { view, refusal, cursorLine } = state;
  if (!view) {
    return (
      <main>
        <Notice state={state} />
      </main>
    );
  }

  const { used, least, most } = view.registers;
  const registers = options.registers ?? used;
  const current = view.functions.findLast((entry) => entry.firstLine <= cursorLine) ?? view.functions[0];
  const fileText = (): string =>
    `${view.lines
      .map((line) => line.text)
      .join("\n")
      .trimEnd()}\n`;
  return (
    <>
      <header class="toolbar">
        <label title="How many integer registers, and how many float registers, the allocator may use">
          Registers
          <input
            type="range"
            min={least}
            max={most}
            value={registers}
            onInput={(event) => setOptions({ registers: event.currentTarget.valueAsNumber })}
          />
        </label>
        <output>{registers}</output>
        <span class="spacer" />
        <button type="button" onClick={() => host.postMessage({ kind: "copy", text: fileText() })}>
          Copy
        </button>
        <button type="button" onClick={() => host.postMessage({ kind: "save", text: fileText(), suffix: ".s" })}>
          Save
        </button>
      </header>
      <main>
        <Notice state={state} />
        <Listing key={state.uri} lines={view.lines} cursorLine={refusal ? undefined : cursorLine} />
        {current && <Homes fn={current} isStale={refusal !== undefined} />}
      </main>
    </>
  );
}

render(<AssemblyPage />, document.getElementById("page") as HTMLElement);
