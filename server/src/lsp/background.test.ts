import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { CancellationToken } from "vscode-languageserver";
import { Background } from "./background";

const WORKER = fileURLToPath(new URL("../../../dist/worker.js", import.meta.url));

test("a job that needs too much memory is refused, and the next one runs", async () => {
  const background = new Background(WORKER, 32);
  const draw = (text) =>
    background.run({ name: "flowGraph", text, options: {}, params: { uri: "", line: 0 } }, CancellationToken.None);
  expect(await draw("x := y + z\n".repeat(200_000))).toEqual({
    kind: "refusal",
    message: "This is too large: it needs more than 32 MiB of memory.",
  });
  expect((await draw("x := y + z\n")).svg).toContain("<svg");
});
