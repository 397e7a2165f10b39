import { type Disposable, type TextDocument, Uri, ViewColumn, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { editorOf, type SourcePlace } from "../source-place";
import { LinkedPanel } from "./linked-panel";
import { pageHtml } from "./page-html";
import type { PanelKind } from "./panel-kinds";

interface Placing {
  /** The column of another panel, which should stay in sight. */
  readonly avoid: ViewColumn | undefined;
  readonly preserveFocus?: boolean;
}

/** Holds the one panel of a kind, while it is open. */
export class PanelSlot<View, Options> implements Disposable {
  private open: LinkedPanel<View, Options> | undefined;

  constructor(
    private readonly kind: PanelKind<View, Options>,
    private readonly client: LanguageClient,
    private readonly extensionUri: Uri,
  ) {}

  get column(): ViewColumn | undefined {
    return this.open?.panel.visible ? this.open.panel.viewColumn : undefined;
  }

  /** What the panel shows, if it has the focus. */
  get activePlace(): SourcePlace | undefined {
    return this.open?.panel.active ? this.open.place : undefined;
  }

  /** Returns the column in which the panel appears. */
  show(place: SourcePlace, { avoid, preserveFocus }: Placing): ViewColumn {
    const besideSource = (editorOf(place.document)?.viewColumn ?? ViewColumn.One) + 1;
    const viewColumn = this.column ?? (besideSource === avoid ? besideSource + 1 : besideSource);
    if (this.open) {
      this.open.follow(place);
      this.open.panel.reveal(viewColumn, preserveFocus);
      return viewColumn;
    }

    const dist = Uri.joinPath(this.extensionUri, "dist");
    const panel = window.createWebviewPanel(
      `tacLens.${this.kind.page}`,
      this.kind.title,
      { viewColumn, preserveFocus },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [dist] },
    );
    panel.iconPath = Uri.joinPath(this.extensionUri, "media", "icon.png");
    this.open = new LinkedPanel(panel, this.kind, this.client, place);
    panel.webview.html = pageHtml(panel.webview, dist, this.kind.page);
    panel.onDidDispose(() => {
      this.open = undefined;
    });
    return viewColumn;
  }

  choose(preset: Partial<Options>): void {
    this.open?.choose(preset);
  }

  markPaused(paused: SourcePlace | undefined): void {
    this.open?.markPaused(paused);
  }

  refreshIfShowing(document: TextDocument): void {
    this.open?.refreshIfShowing(document);
  }

  dispose(): void {
    this.open?.panel.dispose();
  }
}
