// What ten times the input costs each command, in time and in peak memory. Starting Node is taken off both.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, millisecondsOf, runWithInput, scratch, TACLENS } from "./measuring.mjs";
import { programOf, SHAPE_NAMES } from "./programs.mjs";

const COMMANDS = [["check"], ["opt"], ["asm"], ["asm", "-O"]];
const SHORT_RUN_MS = 1000;
const SHORT_RUNS = 5;
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

async function costOfOneRun(command, text) {
  const file = join(scratch, "scaling.ir");
  writeFileSync(file, text);
  let kibibytes;
  const time = await millisecondsOf(() => {
    const { stderr } = runWithInput("", process.execPath, "--import", REPORT_MEMORY, TACLENS, ...command, file);
    kibibytes = Number(stderr.trim().split("\n").at(-1));
  });
  return { time, kibibytes };
}

/** A short run is mostly Node's start, whose noise would swamp the rest. So it is the median of several. */
async function costOf(command, text) {
  const runs = [await costOfOneRun(command, text)];
  while (runs[0].time < SHORT_RUN_MS && runs.length < SHORT_RUNS) runs.push(await costOfOneRun(command, text));
  return { time: median(runs.map(({ time }) => time)), kibibytes: median(runs.map(({ kibibytes }) => kibibytes)) };
}

export async function scaling() {
  const empty = await costOf(["check"], "FUNCTION main :\nRETURN #0\n");
  for (const shape of SHAPE_NAMES) {
    const cells = [];
    for (const command of COMMANDS) {
      const small = await costOf(command, programOf(shape, 5000));
      const large = await costOf(command, programOf(shape, 50_000));
      const ratio = (key) => ((large[key] - empty[key]) / (small[key] - empty[key])).toFixed(1);
      cells.push(`${command.join(" ")} ${ratio("time")} / ${ratio("kibibytes")}`);
    }
    console.log(`${shape}, 50,000 lines over 5,000, time / memory: ${cells.join("; ")}`);
  }
}
