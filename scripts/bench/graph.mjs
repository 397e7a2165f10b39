// The flow graph panel in a real VS Code: a graph of 2,000 blocks against one of 20.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startWorkbench } from "../../client/test/workbench.mjs";
import { root } from "../project.mjs";
import { median, millisecondsOf, scratch, sum } from "./measuring.mjs";
import { programOf } from "./programs.mjs";

const BLOCKS = { small: 20, large: 2000 };
/** A diamond is three blocks in seven lines. */
const LINES_PER_BLOCK = 7 / 3;
const ROUNDS = 5;
const FRAMES = 120;

/** Runs in the page. It turns the wheel once a frame, down and then up again, and gives the time of each frame. */
async function panAbout(frames) {
  const viewport = document.querySelector(".viewport");
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let last = await nextFrame(); times.length < frames; ) {
    viewport.dispatchEvent(new WheelEvent("wheel", { deltaY: times.length < frames / 2 ? 20 : -20 }));
    const now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  return times;
}

async function measure(workbench, name) {
  const { page } = workbench;
  await workbench.openFile(`${name}.ir`);
  await page.locator(".codelens-decoration").first().waitFor();
  let panel;
  const opening = await millisecondsOf(async () => {
    await workbench.runCommand("TAC: Open Flow Graph", { exact: true });
    panel = await workbench.panel("Flow graph");
    await panel.evaluate(panAbout, 1);
  });
  const frame = sum(await panel.evaluate(panAbout, FRAMES)) / FRAMES;
  await page
    .locator(".tab", { hasText: `${name}.ir` })
    .first()
    .click();
  await workbench.runCommand("View: Close All Editors", { exact: true });
  return { opening, frame };
}

export async function graph() {
  for (const [name, blocks] of Object.entries(BLOCKS)) {
    writeFileSync(join(scratch, `${name}.ir`), programOf("diamonds in a row", blocks * LINES_PER_BLOCK));
  }
  const workbench = await startWorkbench();
  const results = { small: [], large: [] };
  try {
    await workbench.open(scratch, { extensionDevelopmentPath: root });
    await workbench.page.locator(".explorer-item").first().waitFor();
    for (let round = 0; round < ROUNDS; round++) {
      for (const name of Object.keys(BLOCKS)) results[name].push(await measure(workbench, name));
    }
  } finally {
    await workbench.close();
  }
  for (const [key, what] of Object.entries({ opening: "opening", frame: "a frame while panning" })) {
    const [small, large] = [results.small, results.large].map((rounds) => median(rounds.map((round) => round[key])));
    console.log(
      `${what}, 2,000 blocks over 20: ${(large / small).toFixed(2)} (${Math.round(large)} ms over ${Math.round(small)})`,
    );
  }
}
