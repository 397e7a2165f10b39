import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { expect, test } from "vitest";
import { root, sampleFolder } from "../../scripts/project.mjs";

// TACLENS_VSCODE names the executable of a desktop VS Code, to use in place of code-server.
test("the suite passes inside VS Code", async () => {
  const exitCode = await runTests({
    vscodeExecutablePath: process.env.TACLENS_VSCODE ?? join(root, "client/test/launcher.mjs"),
    extensionDevelopmentPath: root,
    extensionTestsPath: join(root, "client/test/extension-suite.cjs"),
    launchArgs: [sampleFolder],
  });
  expect(exitCode).toBe(0);
});
