// `taclens run` against the same program as C, built by gcc -O0. Both times are of the whole process.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../project.mjs";
import { median, millisecondsOf, run, runWithInput, scratch, sharedPath, TACLENS } from "./measuring.mjs";

/** Each comes to about 100 million steps. */
const WORKLOADS = [
  { file: "workload.ir", input: "6000", args: [] },
  { file: "workload.bril", input: "", args: ["4900"] },
  { file: "calls.ir", input: "34", args: [] },
];
const ROUNDS = 7;

export async function interpreter() {
  for (const { file, input, args } of WORKLOADS) {
    const [path, source, binary] = [join(root, "scripts", "bench", file), join(scratch, "run.c"), join(scratch, "run")];
    writeFileSync(source, run(sharedPath("tools", "to-c"), path));
    // The translation keeps NJU's addresses in 32 bits.
    run("gcc", "-O0", "-w", "-no-pie", source, "-o", binary, "-lm");
    const ours = () => runWithInput(input, process.execPath, TACLENS, "run", path, "--count", "--", ...args);
    const theirs = () => runWithInput(input, binary, ...args);
    const { stdout, stderr } = ours();
    if (stdout !== theirs().stdout) throw new Error(`${file} prints something else as C`);

    const ratios = [];
    for (let round = 0; round < ROUNDS; round++)
      ratios.push((await millisecondsOf(ours)) / (await millisecondsOf(theirs)));
    const millions = Math.round(Number(/\d+/.exec(stderr)) / 1e6);
    console.log(`${file}, ${millions} million steps: time over gcc -O0's: ${median(ratios).toFixed(1)}`);
  }
}
