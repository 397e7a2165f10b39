import { diagnostics } from "../service/diagnostics/diagnostics";
import type { Workspace } from "./workspace";

/** Publishes each open file's diagnostics when it changes. Of a burst of edits, only the last is analysed. */
export class DiagnosticsPublisher {
  private readonly due = new Map<string, NodeJS.Timeout>();

  constructor(private readonly workspace: Workspace) {
    workspace.documents.onDidChangeContent(({ document }) => this.schedule(document.uri));
    workspace.documents.onDidClose(({ document }) => this.schedule(document.uri));
  }

  refreshAll(): void {
    for (const uri of this.workspace.documents.keys()) this.schedule(uri);
  }

  private schedule(uri: string): void {
    clearTimeout(this.due.get(uri));
    this.due.set(
      uri,
      setTimeout(() => this.publish(uri)),
    );
  }

  private publish(uri: string): void {
    const { workspace } = this;
    this.due.delete(uri);
    const document = workspace.documents.get(uri);
    try {
      const found = document ? diagnostics(workspace.read(document), uri, workspace.settings) : [];
      void workspace.connection.sendDiagnostics({ uri, version: document?.version, diagnostics: found });
    } catch (error) {
      // The old diagnostics would now point at the wrong text.
      void workspace.connection.sendDiagnostics({ uri, version: document?.version, diagnostics: [] });
      workspace.connection.console.error(`Could not check ${uri}: ${error instanceof Error ? error.stack : error}`);
    }
  }
}
