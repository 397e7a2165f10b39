// What the scripts have in common. They run before anything is installed, so they import from Node only.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const sampleFolder = join(root, "test-fixtures");
export const sample = join(sampleFolder, "matrix.tac");

/** Where .ci/run installs code-server. */
export const codeServerPrefix = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "tac-lens",
  "code-server",
);

export function findProgram(name, ...moreFolders) {
  const file = process.platform === "win32" ? `${name}.cmd` : name;
  const folders = [...process.env.PATH.split(delimiter), ...moreFolders];
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

export function findCodeServer() {
  return findProgram("code-server", join(codeServerPrefix, "bin"));
}

/** Runs Node in the project's root, and says whether it succeeded. */
export function runNode(...args) {
  return spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status === 0;
}

/** Runs the npm that started this script. */
export function runNpm(...args) {
  return runNode(process.env.npm_execpath, ...args);
}
