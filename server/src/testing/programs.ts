import { splitLines } from "../notation/characters";
import { readSource } from "../notation/source";

export function read(text, options = {}) {
  return readSource(splitLines(text), options);
}

export function readProgram(text, options = {}) {
  return read(text, options).program;
}
