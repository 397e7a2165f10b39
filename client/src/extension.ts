/** The extension starts the language server and offers its views. All that it shows, the server works out. */
import { commands, type ExtensionContext, Uri, window, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { ClientCommand, type FunctionLocation, type InitializationOptions } from "../../server/src/protocol";
import { ASSEMBLY, FLOW_GRAPH } from "./panels/panel-kinds";
import { PanelSlot } from "./panels/panel-slot";
import { runInTerminal } from "./run/run-in-terminal";
import { LANGUAGE_ID, type SourcePlace } from "./source-place";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const taclens = context.asAbsolutePath("dist/taclens.js");
  const initializationOptions: InitializationOptions = { clientCommands: true };
  client = new LanguageClient(
    "tacLens",
    "TAC Lens",
    { module: taclens, args: ["lsp"], transport: TransportKind.ipc },
    {
      documentSelector: [{ language: LANGUAGE_ID }],
      initializationOptions,
      synchronize: { configurationSection: "tacLens" },
    },
  );

  const flowGraph = new PanelSlot(FLOW_GRAPH, client, context.extensionUri);
  const assembly = new PanelSlot(ASSEMBLY, client, context.extensionUri);

  const register = (command: string, act: (place: SourcePlace) => unknown): void => {
    const handler = async (argument?: FunctionLocation | Uri): Promise<void> => {
      const place = (await placeNamedBy(argument)) ?? flowGraph.activePlace ?? assembly.activePlace;
      if (place) await act(place);
      else window.showInformationMessage("Open a TAC file first, or set this file's language to TAC.");
    };
    context.subscriptions.push(commands.registerCommand(command, handler));
  };
  register(ClientCommand.showFlowGraph, (place) => flowGraph.show(place, { avoid: assembly.column }));
  register(ClientCommand.showAssembly, (place) => assembly.show(place, { avoid: flowGraph.column }));
  register(ClientCommand.run, (place) => runInTerminal(taclens, place.document));
  register("tacLens.showFlowGraphAndAssembly", (place) => {
    const column = flowGraph.show(place, { avoid: assembly.column, preserveFocus: true });
    assembly.show(place, { avoid: column, preserveFocus: true });
  });

  context.subscriptions.push(flowGraph, assembly);
  await client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}

/** A code lens passes a location, the title bar passes its editor's file, and the palette passes nothing. */
async function placeNamedBy(argument: FunctionLocation | Uri | undefined): Promise<SourcePlace | undefined> {
  if (argument && !(argument instanceof Uri)) {
    return { document: await workspace.openTextDocument(Uri.parse(argument.uri)), line: argument.line };
  }
  const editor = argument
    ? window.visibleTextEditors.find(({ document }) => document.uri.toString() === argument.toString())
    : window.activeTextEditor;
  if (editor?.document.languageId !== LANGUAGE_ID) return undefined;
  return { document: editor.document, line: editor.selection.active.line };
}
