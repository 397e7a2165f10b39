import "../page.css";
import "../picture/picture.css";
import "../picture/traces.css";
import "./explain.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { type LessonView, TOPICS, type Topic } from "../../../server/src/lesson-protocol";
import type { ExplainOptions } from "../../src/panels/messages";
import { FunctionPicker } from "../function-picker";
import { restoredOptions, revealLine, usePageState } from "../host";
import { Notice } from "../notice";
import { Choices } from "./choices";
import { Parts } from "./parts";

function ExplainPage(): JSX.Element {
  // A new panel starts with no topic, since the command that opened the panel may have named one.
  const [options, setOptions] = useState(restoredOptions<ExplainOptions>({}));
  const state = usePageState<LessonView>(options, ({ topic }) => ({ topic }));
  const { view, refusal } = state;
  const choose = (changed: ExplainOptions): void => setOptions({ ...options, topic: view?.topic, ...changed });

  // A stale lesson's lines may no longer be those of the text.
  const followLink = (event: MouseEvent): void => {
    const line = (event.target as Element).closest("[data-line]")?.getAttribute("data-line");
    if (line && !refusal) revealLine(Number(line), event.detail > 1);
  };

  return (
    <>
      <header class="toolbar">
        <select
          aria-label="Topic"
          value={view?.topic}
          onChange={(event) => choose({ topic: event.currentTarget.value as Topic })}
        >
          {Object.entries(TOPICS).map(([topic, title]) => (
            <option key={topic} value={topic}>
              {title}
            </option>
          ))}
        </select>
        <FunctionPicker view={view} />
        {view && <Choices used={view.choices} onChoose={choose} />}
      </header>
      <main>
        <Notice state={state} />
        {view && (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the links in text are anchors, whose keys arrive as clicks
          <article
            key={`${state.uri} ${view.topic} ${view.functionName} ${view.firstLine}`}
            class={refusal ? "lesson stale" : "lesson"}
            onClick={followLink}
          >
            <h1>
              {TOPICS[view.topic]}: <code>{view.functionName}</code>
            </h1>
            <Parts parts={view.parts} />
          </article>
        )}
      </main>
    </>
  );
}

render(<ExplainPage />, document.getElementById("page") as HTMLElement);
