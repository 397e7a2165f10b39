/** Textbook examples and other people's programs, which can't be part of this project. `TACLENS_SHARED` names their folder. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.TACLENS_SHARED;

export const hasShared = folder !== undefined && existsSync(folder);

export function readShared(path) {
  return readFileSync(join(folder, path), "utf8");
}

/** The paths of the files in a folder whose names match. */
export function listShared(path, pattern = /./) {
  if (!hasShared) return [];
  const names = readdirSync(join(folder, path), { recursive: true }).filter((name) => pattern.test(name));
  return names.sort().map((name) => `${path}/${name}`);
}
