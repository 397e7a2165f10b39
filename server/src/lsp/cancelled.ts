import { LSPErrorCodes, ResponseError } from "vscode-languageserver";

/** The answer to a request that the client has cancelled. */
export function cancelled(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
}
