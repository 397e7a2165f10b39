import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { open, URI } from "../testing/editor";
import { read } from "../testing/programs";
import { Random, seeds } from "../testing/random";
import { RANDOM_PROGRAMS, randomTextbookProgram } from "../testing/random-programs";
import { SPELLINGS } from "../testing/respell";
import { problemsOf } from "./diagnostics/diagnostics";

const SNIPPETS = [
  "",
  "",
  "\n",
  "\r\n",
  "\r",
  " ",
  "x",
  "#",
  ":",
  "1.5",
  "🙂",
  "end\n",
  "func first(a)\n",
  "FUNCTION main :\n",
  "g := 0.5\n",
  "global a\n",
  "arg a\n",
  "PARAM q\n",
  "# live-out: a\n",
];

test("any sequence of edits gives the same result as reading afresh", () => {
  for (const seed of seeds(40)) {
    const random = new Random(seed);
    const start =
      seed % 2
        ? random.pick(Object.values(SPELLINGS))(randomTextbookProgram(seed), seed)
        : random.pick(RANDOM_PROGRAMS)[1](seed);
    const { document } = open(start);
    let text = start;
    for (let version = 2; version < 20; version++) {
      const changes = random.times(1 + random.below(2), () => {
        const plain = TextDocument.create(URI, "tac", 1, text);
        const [from, copied] = [random.below(text.length + 1), random.below(text.length + 1)];
        const range = { start: plain.positionAt(from), end: plain.positionAt(from + random.pick([0, 0, 1, 5, 80])) };
        const inserted = random.chance(0.7) ? random.pick(SNIPPETS) : text.slice(copied, copied + random.below(120));
        text = text.slice(0, plain.offsetAt(range.start)) + inserted + text.slice(plain.offsetAt(range.end));
        return { range, text: inserted };
      });
      document.update(changes, version);

      const [edited, fresh] = [document.read(), read(text)];
      expect(edited.lineTexts, `seed ${seed}`).toEqual(fresh.lineTexts);
      const json = (value) =>
        JSON.stringify(value, (_, part) =>
          part instanceof Map ? [...part] : typeof part === "bigint" ? `${part}n` : part,
        );
      expect(json([edited.program, problemsOf(edited)]), `seed ${seed}`).toBe(json([fresh.program, problemsOf(fresh)]));
    }
  }
}, 120_000);

test("an edit reads one line again, and keeps the functions that it doesn't concern", () => {
  const { document, source } = open(`
    func f(a)
      return a
    end
    func g()
      x := call f(1)
    end
    func h()
      return 1
    end`);
  const insert = (line, character, text) => {
    const before = document.read();
    document.update([{ range: { start: { line, character }, end: { line, character } }, text }], document.version + 1);
    const { lines, program } = document.read();
    const isKept = (fn) => before.program.functions.some((old) => old.fn === fn);
    return {
      linesRead: lines.filter((each) => !before.lines.includes(each)).length,
      rebuilt: program.functions.filter(({ fn }) => !isKept(fn)).map(({ fn }) => fn.name),
    };
  };
  expect(document.read()).toBe(source);
  expect(insert(1, 0, "  a := a + 1\n")).toEqual({ linesRead: 1, rebuilt: ["f"] });
  expect(insert(0, 8, ", b")).toEqual({ linesRead: 1, rebuilt: ["f", "g"] });
});
