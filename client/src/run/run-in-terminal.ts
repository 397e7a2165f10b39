import { type Terminal, type TextDocument, ThemeIcon, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { RunPlanRequest } from "../../../server/src/protocol";
import { fileNameOf } from "../source-place";
import { askArguments } from "./ask-arguments";
import { ProgramTerminal } from "./program-terminal";

const OPTION_OF_SETTING = {
  "run.maxSteps": "--max-steps",
  "run.maxDepth": "--max-depth",
  "run.maxMemoryMiB": "--max-memory",
  "nju.division": "--division",
};

const lastTerminalOf = new WeakMap<TextDocument, Terminal>();

/** Runs the text as it is in the editor, saved or not. The terminal takes the place of the document's last one. */
export async function runInTerminal(taclens: string, client: LanguageClient, document: TextDocument): Promise<void> {
  const plan = await client.sendRequest(RunPlanRequest, { uri: client.code2ProtocolConverter.asUri(document.uri) });
  const words = plan?.question ? await askArguments(document, plan.question) : [];
  if (!words) return;

  const settings = workspace.getConfiguration("tacLens", document);
  const options = Object.entries(OPTION_OF_SETTING).flatMap(([setting, option]) => [
    option,
    String(settings.get(setting)),
  ]);
  if (plan?.notation) options.push("--notation", plan.notation);
  options.push("--count", "--", ...words);
  const fileName = fileNameOf(document);
  const pty = new ProgramTerminal({ taclens, fileName, source: document.getText(), options });

  const terminal = window.createTerminal({ name: `Run ${fileName}`, iconPath: new ThemeIcon("play"), pty });
  terminal.show();
  lastTerminalOf.get(document)?.dispose();
  lastTerminalOf.set(document, terminal);
}
