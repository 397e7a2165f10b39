import { ProgressLocation, window } from "vscode";

const PATIENCE_MS = 2000;

/** If the work takes long, a notification says so, with a button that cancels it. */
export async function withPatience<Result>(title: string, work: Promise<Result>, cancel: () => void): Promise<Result> {
  const timer = setTimeout(() => {
    window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, (_, token) => {
      token.onCancellationRequested(cancel);
      return work;
    });
  }, PATIENCE_MS);
  return work.finally(() => clearTimeout(timer));
}
