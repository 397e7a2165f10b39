// Installs what is missing, then builds. npm runs this too, before it packs the project or installs it from git.
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { root, runNode, runNpm } from "./project.mjs";

function manifestIn(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/**
 * `npm install --global` from git links the package's folder to the temporary clone, unpacks through that link, and
 * deletes the clone (https://github.com/npm/cli/issues/3692). With a real folder in its place, the package stays.
 */
function replaceLinkToClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

const isInstalled = Object.entries(manifestIn(root).devDependencies).every(
  ([name, version]) => manifestIn(join(root, "node_modules", name))?.version === version,
);

// The options of an outer `npm install --global` or `--omit=dev` reach this one through the environment.
const here = ["--global=false", "--prefix", root, "--include=dev"];
if (!isInstalled && !runNpm("ci", ...here, "--ignore-scripts", "--no-audit", "--no-fund")) process.exit(1);
if (!runNode("scripts/build.mjs")) process.exit(1);

// npm sets this while it prepares a clone.
if (process.env._PACOTE_NO_PREPARE_) replaceLinkToClone();
