/** Offers code actions, and applies the one that is picked as a single edit of the version that it was made for. */
import {
  type CodeAction,
  type CodeActionContext,
  CodeActionTriggerKind,
  type Command,
  MessageType,
  ShowMessageNotification,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Source } from "../notation/source";
import { CANONICALISE_COMMAND, CHANGE_LISTING_COMMAND } from "../protocol";
import { APPLY_FIX_COMMAND, codeActions, editsOfFix, type FixOutcome } from "../service/code-actions";
import type { OpenDocument } from "../service/document";
import { editsOfListingAction, LISTING_KIND, listingActions } from "../service/listing-actions";
import { canonicaliseActions, editsOfCanonicalise } from "../service/trees/canonicalise";
import type { Workspace } from "./workspace";

export function serveFixes(workspace: Workspace): void {
  const { connection } = workspace;
  connection.onCodeAction(
    workspace.answering((source, { range, context }, document) =>
      [
        ...codeActions(source, document, range, context.diagnostics),
        ...canonicaliseActions(source, document, range.start.line, context),
        ...sourceActions(source, document, context),
      ]
        .filter(({ kind = "" }) => context.only?.some((wanted) => isOfKind(kind, wanted)) ?? true)
        .flatMap((action) => adapt(workspace, document, action)),
    ),
  );
  connection.onExecuteCommand(async (command) => {
    const refusal = await apply(workspace, command);
    if (refusal)
      await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message: refusal });
    return null;
  });
}

function isOfKind(kind: string, wanted: string): boolean {
  return wanted === "" || `${kind}.`.startsWith(`${wanted}.`);
}

/** They rewrite the whole file to see if they can, which is too much work for each move of the cursor. */
function sourceActions(source: Source, document: OpenDocument, { only, triggerKind }: CodeActionContext): CodeAction[] {
  if (only)
    return only.some((kind) => isOfKind(kind, LISTING_KIND) || isOfKind(LISTING_KIND, kind))
      ? listingActions(source, document)
      : [];
  if (triggerKind === CodeActionTriggerKind.Automatic) return [];
  return listingActions(source, document).filter(({ disabled }) => !disabled);
}

type Invocation = Pick<Command, "command" | "arguments">;

function outcomeOf(
  source: Source,
  document: OpenDocument,
  { command, arguments: [request] = [] }: Invocation,
): FixOutcome {
  if (command === APPLY_FIX_COMMAND) return editsOfFix(source, document, request);
  if (command === CHANGE_LISTING_COMMAND) return editsOfListingAction(source, document, request);
  if (command === CANONICALISE_COMMAND) return editsOfCanonicalise(source, document, request);
  return { refusal: `There is no command ${command}.` };
}

/** Fits an action to what the editor can show and do. */
function adapt(workspace: Workspace, document: OpenDocument, action: CodeAction): (CodeAction | Command)[] {
  const { textDocument, workspace: editing } = workspace.capabilities;
  const { command, ...rest } = action;
  if (!command) return textDocument?.codeAction?.disabledSupport ? [action] : [];
  if (!textDocument?.codeAction?.codeActionLiteralSupport) return editing?.applyEdit ? [command] : [];
  if (editing?.applyEdit) return [action];
  const outcome = outcomeOf(workspace.read(document), document, command);
  return "edits" in outcome ? [{ ...rest, edit: workspaceEdit(workspace, document, outcome.edits) }] : [];
}

/** Returns the reason if it was not applied. */
async function apply(workspace: Workspace, command: Invocation): Promise<string | undefined> {
  const document = workspace.documents.get(command.arguments?.[0]?.uri);
  if (!document) return "The file that this fix was offered for is not open.";
  const outcome = outcomeOf(workspace.read(document), document, command);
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
