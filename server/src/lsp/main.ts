import { join } from "node:path";
import { createConnection } from "vscode-languageserver/node";
import { Background } from "./background";
import { serve } from "./server";

export function startServer(transport: "stdio" | "ipc"): void {
  const connection = transport === "ipc" ? createConnection() : createConnection(process.stdin, process.stdout);
  serve(connection, new Background(join(__dirname, "worker.js")));
  connection.listen();
}
