// Prints the figures of docs/performance.md. TACLENS_SHARED names the folder that has the programs and their checks.
import "./prepare.mjs";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.mjs";

const shared = process.env.TACLENS_SHARED;
if (!shared || !existsSync(join(shared, "corpus"))) {
  console.error(
    "The benchmarks need other people's programs. Set TACLENS_SHARED to their folder: see docs/performance.md.",
  );
  process.exit(2);
}

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

const taclens = (...args) => run(process.execPath, "dist/taclens.js", ...args);
const folderOf = (name) => join(shared, "corpus", name);
const programsIn = (name) =>
  readdirSync(folderOf(name))
    .filter((file) => /\.(ir|bril)$/.test(file))
    .map((file) => join(folderOf(name), file));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const geometricMean = (ratios) => Math.exp(sum(ratios.map(Math.log)) / ratios.length);
const describe = (ratios) =>
  `${geometricMean(ratios).toFixed(3)}, worst ${Math.max(...ratios).toFixed(2)}, over ${ratios.length} programs`;

/** The independent check runs each result, compares its output, and counts. A program that needs no instruction counts 1. */
function checkedRatios(mode, name, column) {
  const [heading, ...rows] = readFileSync(join(folderOf(name), "figures.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
  const references = new Map(rows.map((row) => [row[0], Number(row[heading.indexOf(column)])]));
  const counted = run(join(shared, "tools", "corpus-check"), mode, "--each", folderOf(name))
    .split("\n")
    .map((row) => row.split("\t"));
  return counted
    .filter(([file]) => references.get(file))
    .map(([file, count]) => Math.max(Number(count), 1) / references.get(file));
}

const linesOfCode = (text) => text.split("\n").filter((line) => /^\s*[^\s#;]/.test(line)).length;

const BENCHMARKS = {
  optimiser() {
    for (const name of ["nju-lab5", "nju-students", "nju-irvm", "bril"]) {
      const sizeOf = (textOf) => sum(programsIn(name).map((file) => linesOfCode(textOf(file))));
      const size = sizeOf((file) => taclens("opt", file)) / sizeOf((file) => readFileSync(file, "utf8"));
      console.log(
        `${name}: instructions executed, after over before: ${describe(checkedRatios("opt", name, "executed"))}; size ${size.toFixed(2)}`,
      );
    }
  },

  assembly() {
    for (const name of ["nju-lab5", "bril"]) {
      console.log(
        `${name}: RV64 instructions executed, over gcc -O2's: ${describe(checkedRatios("asm", name, "gcc_O2"))}`,
      );
    }
  },

  scheduling() {
    const cyclesOf = (...args) =>
      sum([...taclens("asm", "-O", ...args).matchAll(/about (\d+) cycles/g)].map((match) => Number(match[1])));
    for (const name of ["nju-lab5", "bril"]) {
      const ratios = programsIn(name).map((file) => cyclesOf(file) / cyclesOf(file, "--no-schedule"));
      console.log(`${name}: estimated cycles, scheduled over not: ${describe(ratios)}`);
    }
  },
};

const chosen = process.argv.slice(2);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (chosen.length === 0 || chosen.includes(name)) await benchmark();
}
