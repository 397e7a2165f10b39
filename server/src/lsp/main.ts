import { join } from "node:path";
import { createConnection } from "vscode-languageserver/node";
import { Background } from "./background";
import { tuneEngine } from "./engine";
import { serve } from "./server";
import { Workspace } from "./workspace";

export function startServer(transport: "stdio" | "ipc"): void {
  const connection = transport === "ipc" ? createConnection() : createConnection(process.stdin, process.stdout);
  const workspace = new Workspace(connection);
  tuneEngine(workspace);
  serve(workspace, new Background(join(__dirname, "worker.js")));
  connection.listen();
}
