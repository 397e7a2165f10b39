import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Step } from "../../../server/src/lesson-protocol";

interface StepperProps {
  readonly steps: readonly Step[];
  show(step: Step): JSX.Element;
}

/** One step of an algorithm at a time. It keeps its place while the text is edited. */
export function Stepper({ steps, show }: StepperProps): JSX.Element | null {
  const [wanted, setWanted] = useState(0);
  const last = steps.length - 1;
  const index = Math.min(wanted, last);
  const step = steps[index];
  if (!step) return null;

  // A button at the end of the way is not disabled, since it would lose the keyboard.
  const button = (label: string, sign: string, target: number): JSX.Element => {
    const reached = Math.max(0, Math.min(target, last));
    return (
      <button
        type="button"
        aria-label={label}
        title={label}
        aria-disabled={reached === index}
        onClick={() => setWanted(reached)}
      >
        {sign}
      </button>
    );
  };
  return (
    <section class="steps">
      <nav class="toolbar" aria-label="Steps">
        {button("First step", "«", 0)}
        {button("Previous step", "‹", index - 1)}
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={index}
          onInput={(event) => setWanted(event.currentTarget.valueAsNumber)}
        />
        {button("Next step", "›", index + 1)}
        {button("Last step", "»", last)}
        <h3 aria-live="polite">{step.title}</h3>
        <span class="spacer" />
        <span class="count">
          {index + 1} of {steps.length}
        </span>
      </nav>
      {show(step)}
    </section>
  );
}
