// Installs what is missing, then builds. npm runs this too, before it packs the project or installs it from git.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, runNode, runNpm } from "./project.mjs";

function manifestIn(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

const isInstalled = Object.entries(manifestIn(root).devDependencies).every(
  ([name, version]) => manifestIn(join(root, "node_modules", name))?.version === version,
);

// The options of an outer `npm install --global` or `--omit=dev` reach this one through the environment.
const here = ["--global=false", "--prefix", root, "--include=dev"];
if (!isInstalled && !runNpm("ci", ...here, "--ignore-scripts", "--no-audit", "--no-fund")) process.exit(1);
if (!runNode("scripts/build.mjs")) process.exit(1);
