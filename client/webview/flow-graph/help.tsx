import type { JSX } from "preact";

const LEGEND = [
  ["back", "Back edge"],
  ["irreducible", "Closes a cycle that has several entries"],
  ["unreachable", "From unreachable code"],
  ["loop", "Natural loop"],
];

const KEYS = [
  ["↑ ↓", "Previous or next statement"],
  ["← →", "Previous or next block"],
  ["T F", "Follow the true or false edge, or the only one"],
  ["Enter", "Edit this line (or double-click it)"],
  ["Shift+arrows", "Pan (or drag, or scroll)"],
  ["+ -", "Zoom (or Ctrl+scroll)"],
  ["0", "Fit"],
  ["L", "Liveness"],
];

export function Help(): JSX.Element {
  return (
    <>
      <button type="button" popovertarget="help" aria-label="Legend and keys" title="Legend and keys">
        ?
      </button>
      <div id="help" popover="auto">
        <dl>
          {LEGEND.map(([kind, meaning]) => [
            <dt key={kind} class={`sample ${kind}`} />,
            <dd key={meaning}>{meaning}</dd>,
          ])}
          {KEYS.map(([keys, action]) => [<dt key={keys}>{keys}</dt>, <dd key={action}>{action}</dd>])}
        </dl>
      </div>
    </>
  );
}
