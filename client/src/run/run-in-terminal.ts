import { type Terminal, type TextDocument, ThemeIcon, window, workspace } from "vscode";
import { fileNameOf } from "../source-place";
import { ProgramTerminal } from "./program-terminal";

const OPTION_OF_SETTING = {
  "run.maxSteps": "--max-steps",
  "run.maxDepth": "--max-depth",
  "run.maxMemoryMiB": "--max-memory",
  "nju.division": "--division",
};

const lastTerminalOf = new WeakMap<TextDocument, Terminal>();

/** Runs the text as it is in the editor, saved or not. The terminal takes the place of the document's last one. */
export function runInTerminal(taclens: string, document: TextDocument): void {
  const settings = workspace.getConfiguration("tacLens", document);
  const options = Object.entries(OPTION_OF_SETTING).flatMap(([setting, option]) => [
    option,
    String(settings.get(setting)),
  ]);
  const fileName = fileNameOf(document);
  const pty = new ProgramTerminal({ taclens, fileName, source: document.getText(), options: [...options, "--count"] });

  const terminal = window.createTerminal({ name: `Run ${fileName}`, iconPath: new ThemeIcon("play"), pty });
  terminal.show();
  lastTerminalOf.get(document)?.dispose();
  lastTerminalOf.set(document, terminal);
}
