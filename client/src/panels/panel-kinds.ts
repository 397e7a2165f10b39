/** All that differs from one panel to another, apart from its page. */
import type { CancellationToken } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  AssemblyRequest,
  type AssemblyView,
  FlowGraphRequest,
  type FlowGraphView,
  type FunctionLocation,
  type Refusal,
} from "../../../server/src/protocol";
import type { AssemblyOptions, FlowGraphOptions } from "./messages";

export interface PanelKind<View, Options> {
  readonly title: string;
  /** The name of the page's script and style sheet in dist/. */
  readonly page: string;
  readonly saveFilters: Record<string, string[]>;
  request(
    client: LanguageClient,
    at: FunctionLocation,
    options: Options,
    token: CancellationToken,
  ): Promise<View | Refusal>;
  /** Whether moving the cursor to this line calls for a new request. */
  isOutdatedAt(answer: View | Refusal, line: number): boolean;
}

export const FLOW_GRAPH: PanelKind<FlowGraphView, FlowGraphOptions> = {
  title: "Flow Graph",
  page: "flow-graph-page",
  saveFilters: { SVG: ["svg"] },
  request: (client, location, options, token) =>
    client.sendRequest(FlowGraphRequest, { ...location, ...options }, token),
  isOutdatedAt: (answer, line) =>
    answer.kind === "refusal" ||
    answer.functions.some(
      ({ firstLine, lastLine }, index) => index !== answer.shown && firstLine <= line && line <= lastLine,
    ),
};

export const ASSEMBLY: PanelKind<AssemblyView, AssemblyOptions> = {
  title: "Assembly",
  page: "assembly-page",
  saveFilters: { Assembly: ["s"] },
  request: (client, { uri }, options, token) => client.sendRequest(AssemblyRequest, { uri, ...options }, token),
  isOutdatedAt: () => false,
};
