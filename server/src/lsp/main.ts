import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { createConnection } from "vscode-languageserver/node";
import { Background } from "./background";
import { serve } from "./server";

export function startServer(transport: "stdio" | "ipc"): void {
  // Left alone, the heap grows to four times what is in use before it is swept.
  setFlagsFromString("--heap-growing-percent=25");
  const connection = transport === "ipc" ? createConnection() : createConnection(process.stdin, process.stdout);
  serve(connection, new Background(join(__dirname, "worker.js")));
  connection.listen();
}
