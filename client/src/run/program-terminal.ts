import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { EventEmitter, type Pseudoterminal } from "vscode";
import { LineInput } from "./line-input";

/** A program that prints without end must not flood the editor. */
const PAUSE_AFTER_OUTPUT_MS = 20;

export interface RunRequest {
  /** The path of the bundled command. */
  readonly taclens: string;
  readonly fileName: string;
  readonly source: string;
  readonly options: readonly string[];
}

/** A terminal with `taclens run` in it and no shell, so nothing needs quoting and it outlasts the program. */
export class ProgramTerminal implements Pseudoterminal {
  private readonly output = new EventEmitter<string>();
  readonly onDidWrite = this.output.event;
  /** Missing unless the program is running. */
  private input: LineInput | undefined;
  private stop: (() => void) | undefined;

  constructor(private readonly request: RunRequest) {}

  open(): void {
    this.note(`Running ${this.request.fileName}. Type its input here. Ctrl+D ends the input, and Ctrl+C stops it.`);
    this.runCopy().then(
      (ending) => this.note(ending),
      (error: Error) => this.note(`Could not run: ${error.message}`),
    );
  }

  handleInput(keys: string): void {
    this.input?.accept(keys);
  }

  close(): void {
    this.stop?.();
  }

  /** The copy has the document's name, so that faults name the file that the user sees. */
  private async runCopy(): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), "taclens-"));
    try {
      const file = this.request.fileName.replace(/^-|[\\:]/g, "_");
      await writeFile(join(folder, file), this.request.source);
      return await this.run(folder, file);
    } finally {
      this.input = undefined;
      await rm(folder, { recursive: true });
    }
  }

  private async run(folder: string, file: string): Promise<string> {
    const child = spawn(process.execPath, [this.request.taclens, "run", file, ...this.request.options], {
      cwd: folder,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    });
    this.stop = () => child.kill();
    this.input = new LineInput({
      echo: (typed) => this.write(typed),
      send: (line) => child.stdin.write(line),
      endOfInput: () => child.stdin.end(),
      interrupt: this.stop,
    });
    child.stdin.on("error", () => this.note("The program takes no more input."));

    const showOutput = async (): Promise<void> => {
      for await (const chunk of child.stdout.setEncoding("utf8")) {
        this.write(chunk);
        await setTimeout(PAUSE_AFTER_OUTPUT_MS);
      }
    };
    // Two pipes keep no order between them, so a fault and the count wait until the output has been shown.
    const [[status], messages] = await Promise.all([once(child, "close"), text(child.stderr), showOutput()]);
    this.write(messages);
    if (child.killed) return "Stopped.";
    return status === 0 ? "Finished." : `Failed with status ${status ?? child.signalCode}.`;
  }

  private write(content: string): void {
    this.output.fire(content.replace(/\r?\n/g, "\r\n"));
  }

  private note(message: string): void {
    this.write(`\x1b[2m${message}\x1b[0m\n`);
  }
}
