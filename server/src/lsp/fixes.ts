/** Offers quick fixes, and applies the one that is picked as a single edit of the version that it was made for. */
import {
  type CodeAction,
  type Command,
  MessageType,
  ShowMessageNotification,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { APPLY_FIX_COMMAND, codeActions, editsOfFix, type FixRequest } from "../service/code-actions";
import type { OpenDocument } from "../service/document";
import type { Workspace } from "./workspace";

export function serveFixes(workspace: Workspace): void {
  const { connection } = workspace;
  connection.onCodeAction(
    workspace.answering((source, { range, context }, document) =>
      codeActions(source, document, range, context.diagnostics).flatMap((action) => adapt(workspace, document, action)),
    ),
  );
  connection.onExecuteCommand(async ({ command, arguments: [request] = [] }) => {
    const refusal =
      command === APPLY_FIX_COMMAND ? await applyFix(workspace, request) : `There is no command ${command}.`;
    if (refusal)
      await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message: refusal });
    return null;
  });
}

/** Fits an action to what the editor can show and do. */
function adapt(workspace: Workspace, document: OpenDocument, action: CodeAction): (CodeAction | Command)[] {
  const { textDocument, workspace: editing } = workspace.capabilities;
  const { command, ...rest } = action;
  if (!command) return textDocument?.codeAction?.disabledSupport ? [action] : [];
  if (!textDocument?.codeAction?.codeActionLiteralSupport) return [command];
  if (editing?.applyEdit) return [action];
  const outcome = editsOfFix(workspace.read(document), document, command.arguments?.[0]);
  return "edits" in outcome ? [{ ...rest, edit: workspaceEdit(workspace, document, outcome.edits) }] : [];
}

/** Returns the reason if it was not applied. */
async function applyFix(workspace: Workspace, request: FixRequest | undefined): Promise<string | undefined> {
  const document = request && workspace.documents.get(request.uri);
  if (!request || !document) return "The file that this fix was offered for is not open.";
  const outcome = editsOfFix(workspace.read(document), document, request);
  if ("refusal" in outcome) return outcome.refusal;
  const edit = workspaceEdit(workspace, document, outcome.edits);
  const { applied, failureReason } = await workspace.connection.workspace.applyEdit({ label: outcome.title, edit });
  return applied ? undefined : `The editor did not apply this fix. ${failureReason ?? "The text may have changed."}`;
}

export function workspaceEdit(
  { capabilities }: Workspace,
  { uri, version }: OpenDocument,
  edits: TextEdit[],
): WorkspaceEdit {
  if (!capabilities.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: edits } };
  return { documentChanges: [{ textDocument: { uri, version }, edits }] };
}
