#!/usr/bin/env node
// Stands in for VS Code's executable, so that @vscode/test-electron runs its suite in code-server.
import { parseArgs } from "node:util";
import { startWorkbench } from "./workbench.mjs";

const TIME_LIMIT_MS = 200_000;

const { values, positionals } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath } = values;
const workbench = await startWorkbench();

const exitCode = await new Promise((resolve, reject) => {
  setTimeout(() => {
    console.error("The suite did not finish in time.");
    resolve(1);
  }, TIME_LIMIT_MS).unref();
  Promise.all([
    workbench.page.exposeFunction("codeAutomationLog", (_level, args) => console.log(...args)),
    workbench.page.exposeFunction("codeAutomationExit", resolve),
  ])
    .then(() => workbench.open(positionals[0], { extensionDevelopmentPath, extensionTestsPath }))
    .catch(reject);
});

await workbench.close();
process.exit(exitCode);
