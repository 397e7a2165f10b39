// What ten times the input costs each command, in time and in peak memory. Starting Node is taken off both.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { millisecondsOf, runWithInput, scratch, TACLENS } from "./measuring.mjs";
import { programOf, SHAPE_NAMES } from "./programs.mjs";

const COMMANDS = [["check"], ["opt"], ["asm"], ["asm", "-O"]];
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

async function costOf(command, text) {
  const file = join(scratch, "scaling.ir");
  writeFileSync(file, text);
  let kibibytes;
  const time = await millisecondsOf(() => {
    const { stderr } = runWithInput("", process.execPath, "--import", REPORT_MEMORY, TACLENS, ...command, file);
    kibibytes = Number(stderr.trim().split("\n").at(-1));
  });
  return { time, kibibytes };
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
