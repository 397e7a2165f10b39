// The language server against clangd, over the real protocol, on one program of 100,000 lines and its C translation.
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { median, millisecondsOf, run, scratch, sharedPath, TACLENS } from "./measuring.mjs";
import { programOf } from "./programs.mjs";

const OPENINGS = 15;
const EDITS = 50;
const LONG_RUN = 5000;

class Session {
  version = 1;

  /** `language` says which lines can be edited, by a pattern that ends where a number does. */
  constructor(command, file, language) {
    this.server = spawn(command[0], command.slice(1), { stdio: ["pipe", "pipe", "ignore"] });
    this.connection = createProtocolConnection(this.server.stdout, this.server.stdin);
    this.connection.onNotification("textDocument/publishDiagnostics", ({ version, diagnostics }) => {
      if (diagnostics.some(({ severity }) => severity === 1)) throw new Error(`${file}: ${diagnostics[0].message}`);
      if (version === this.version) this.onDiagnostics();
    });
    this.connection.listen();
    this.uri = pathToFileURL(file).href;
    this.lines = readFileSync(file, "utf8").split("\n");
    this.language = language;
  }

  nextDiagnostics() {
    return new Promise((resolve) => {
      this.onDiagnostics = resolve;
    });
  }

  diagnosticsAfter(method, params) {
    this.connection.sendNotification(method, params);
    return this.nextDiagnostics();
  }

  async open() {
    const capabilities = { textDocument: { publishDiagnostics: { versionSupport: true } } };
    await this.connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities });
    await this.connection.sendNotification("initialized", {});
    const textDocument = { uri: this.uri, languageId: this.language.id, version: 1, text: this.lines.join("\n") };
    return millisecondsOf(() => this.diagnosticsAfter("textDocument/didOpen", { textDocument }));
  }

  /** Each edit is in another function. Most change a constant, and every fifth adds a line. */
  planEdit() {
    const { lines, language } = this;
    let line = (this.version * 7919) % (lines.length - 1000);
    while (!language.editable.test(lines[line])) line++;
    const end = language.editable.exec(lines[line])[0].length;
    const addsLine = this.version % 5 === 0;
    const [from, to] = addsLine ? [0, 0] : [end - 1, end];
    const text = addsLine ? `${lines[line]}\n` : String((Number(lines[line][from]) % 9) + 1);
    lines.splice(line, 1, ...(lines[line].slice(0, from) + text + lines[line].slice(to)).split("\n"));
    const range = { start: { line, character: from }, end: { line, character: to } };
    const textDocument = { uri: this.uri, version: ++this.version };
    // Without `wantDiagnostics`, clangd would wait for a pause in typing.
    return { line, params: { textDocument, contentChanges: [{ range, text }], wantDiagnostics: true } };
  }

  edit() {
    const { params } = this.planEdit();
    return millisecondsOf(() => this.diagnosticsAfter("textDocument/didChange", params));
  }

  /** From sending an edit to the answer to a request that follows it at once. */
  async requestAfterEdit(method) {
    const { line, params } = this.planEdit();
    const position = { line, character: 1 };
    const request = {
      textDocument: { uri: this.uri },
      position,
      range: { start: position, end: position },
      context: { diagnostics: [] },
    };
    let published;
    const time = await millisecondsOf(() => {
      published = this.diagnosticsAfter("textDocument/didChange", params);
      return this.connection.sendRequest(`textDocument/${method}`, request);
    });
    await published;
    return time;
  }

  kibibytes(field) {
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${this.server.pid}/status`, "utf8"))[1]);
  }

  close() {
    this.connection.dispose();
    this.server.kill();
  }
}

async function medianOf(count, measure) {
  const times = [];
  for (let round = 0; round < count; round++) times.push(await measure());
  return median(times);
}

/** Our server publishes twice: first errors and warnings, and then those with the advice. */
async function timeOpening(session, { publishesTwice } = {}) {
  const first = await session.open();
  const rest = publishesTwice ? await millisecondsOf(() => session.nextDiagnostics()) : 0;
  return { first, complete: first + rest };
}

async function measureEdits(session) {
  return { edit: await medianOf(EDITS, () => session.edit()), peak: session.kibibytes("VmHWM") };
}

export async function editor() {
  const [ir, c] = [join(scratch, "large.ir"), join(scratch, "large.c")];
  writeFileSync(ir, programOf("many functions", 100_000));
  writeFileSync(c, run(sharedPath("tools", "to-c"), ir));

  // The two take turns, each time in a new process, so that a slow spell of the machine falls on both.
  const [theirOpenings, ourOpenings] = [[], []];
  let [clangd, session] = [];
  for (let round = 0; round < OPENINGS; round++) {
    clangd?.close();
    session?.close();
    clangd = new Session(["clangd", "--background-index=false"], c, {
      id: "c",
      editable: /^v\w+ = .*\+.*\(int\)\(\d+/,
    });
    theirOpenings.push(await timeOpening(clangd));
    session = new Session([process.execPath, TACLENS, "lsp", "--stdio"], ir, {
      id: "tac",
      editable: /^\w+ := \w+ \+ #\d+/,
    });
    ourOpenings.push(await timeOpening(session, { publishesTwice: true }));
  }
  const typical = (openings) => ({
    opening: median(openings.map(({ first }) => first)),
    complete: median(openings.map(({ complete }) => complete)),
  });
  const theirs = { ...typical(theirOpenings), ...(await measureEdits(clangd)) };
  clangd.close();
  const ours = { ...typical(ourOpenings), ...(await measureEdits(session)) };

  const afterEdit = { edit: [], hover: [], codeAction: [] };
  for (let round = 0; round < EDITS; round++) {
    afterEdit.edit.push(await session.edit());
    for (const method of ["hover", "codeAction"]) afterEdit[method].push(await session.requestAfterEdit(method));
  }
  const peakBefore = session.kibibytes("VmHWM");
  const [early, late] = [[], []];
  for (let edit = 0; edit < LONG_RUN; edit++) {
    await session.edit();
    if (edit < LONG_RUN / 5) early.push(session.kibibytes("VmRSS"));
    if (edit >= (4 * LONG_RUN) / 5) late.push(session.kibibytes("VmRSS"));
  }
  const lastPeak = session.kibibytes("VmHWM");
  session.close();

  const show = (what, a, b, unit) =>
    console.log(`${what}: ${(a / b).toFixed(3)} (${Math.round(a)} ${unit} over ${Math.round(b)})`);
  show("opening to diagnostics, over clangd's", ours.opening, theirs.opening, "ms");
  show("opening to the hints that follow them, over clangd's", ours.complete, theirs.opening, "ms");
  show("an edit to its diagnostics, over clangd's", ours.edit, theirs.edit, "ms");
  show("an edit to its diagnostics, over our opening", ours.edit, ours.opening, "ms");
  show("a hover after an edit, over an edit", median(afterEdit.hover), median(afterEdit.edit), "ms");
  show("a code action after an edit, over an edit", median(afterEdit.codeAction), median(afterEdit.edit), "ms");
  show("peak memory, over clangd's", ours.peak / 1024, theirs.peak / 1024, "MiB");
  show(`peak memory after ${LONG_RUN} edits, over clangd's after ${EDITS}`, lastPeak / 1024, theirs.peak / 1024, "MiB");
  show(`peak memory after ${LONG_RUN} edits, over before them`, lastPeak / 1024, peakBefore / 1024, "MiB");
  show(
    `memory in the last fifth of ${LONG_RUN} edits, over the first`,
    median(late) / 1024,
    median(early) / 1024,
    "MiB",
  );
}
