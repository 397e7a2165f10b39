/** Connects the protocol's requests to the features in `service/`. */
import {
  type CancellationToken,
  CodeActionKind,
  CodeLensRefreshRequest,
  type Connection,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { AssemblyRequest, FlowGraphRequest, type InitializationOptions, type Refusal } from "../protocol";
import { APPLY_FIX_COMMAND } from "../service/code-actions";
import { codeLenses } from "../service/code-lenses";
import { hover } from "../service/hover/hover";
import { definitions, highlights } from "../service/navigation";
import { settingsFrom } from "../service/settings";
import type { Background } from "./background";
import { DiagnosticsPublisher } from "./diagnostics";
import { serveFixes } from "./fixes";
import type { JobName, JobParams, JobResult } from "./jobs";
import { Workspace } from "./workspace";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  definitionProvider: true,
  documentHighlightProvider: true,
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  executeCommandProvider: { commands: [APPLY_FIX_COMMAND] },
};

export function serve(connection: Connection, background: Background): void {
  const workspace = new Workspace(connection);
  connection.onInitialize(({ capabilities, initializationOptions }) => {
    const options: InitializationOptions = initializationOptions ?? {};
    workspace.capabilities = capabilities;
    workspace.hasClientCommands = options.clientCommands === true;
    return { capabilities: CAPABILITIES, serverInfo: { name: "TAC Lens" } };
  });
  followSettings(workspace, new DiagnosticsPublisher(workspace));
  serveReading(workspace);
  serveFixes(workspace);
  serveViews(workspace, background);
}

/** Some editors send their settings, and others wait to be asked. */
function followSettings(workspace: Workspace, publisher: DiagnosticsPublisher): void {
  const { connection } = workspace;
  const update = async (sent?: unknown): Promise<void> => {
    const abilities = workspace.capabilities.workspace;
    const section = sent ?? (abilities?.configuration ? await connection.workspace.getConfiguration("tacLens") : {});
    workspace.settings = settingsFrom(section);
    publisher.refreshAll();
    if (abilities?.codeLens?.refreshSupport) await connection.sendRequest(CodeLensRefreshRequest.type);
  };
  const logFailure = (error: Error): void =>
    connection.console.error(`Could not follow the settings: ${error.message}`);
  connection.onInitialized(() => {
    if (workspace.capabilities.workspace?.configuration) update().catch(logFailure);
  });
  connection.onDidChangeConfiguration(({ settings }) => update(settings?.tacLens).catch(logFailure));
}

function serveReading(workspace: Workspace): void {
  const { connection } = workspace;
  connection.onHover(workspace.answering((source, { position }, { uri }) => hover(source, uri, position)));
  connection.onDefinition(
    workspace.answering((source, { position }, { uri }) =>
      definitions(source, position).map((range) => ({ uri, range })),
    ),
  );
  connection.onDocumentHighlight(workspace.answering((source, { position }) => highlights(source, position)));
  connection.onCodeLens(
    workspace.answering((source, _, { uri, version }) => {
      const { settings, hasClientCommands } = workspace;
      return settings.codeLens ? codeLenses(source, { uri, version, hasClientCommands }) : [];
    }),
  );
}

function serveViews(workspace: Workspace, background: Background): void {
  const inBackground =
    <Name extends JobName>(name: Name) =>
    async (params: JobParams<Name> & { uri: string }, token: CancellationToken): Promise<JobResult<Name> | Refusal> => {
      const document = workspace.documents.get(params.uri);
      if (!document) return { kind: "refusal", message: "This file is not open." };
      return background.run({ name, text: document.getText(), options: workspace.readOptions, params }, token);
    };
  workspace.connection.onRequest(FlowGraphRequest, inBackground("flowGraph"));
  workspace.connection.onRequest(AssemblyRequest, inBackground("assembly"));
}
