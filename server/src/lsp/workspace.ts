/** What the server knows: the editor's abilities, the user's settings and the open files. */

import { type ClientCapabilities, type Connection, TextDocuments } from "vscode-languageserver";
import type { ReadOptions, Source } from "../notation/source";
import type { Profile } from "../run-protocol";
import { OpenDocument } from "../service/document";
import { DEFAULT_SETTINGS, type Settings } from "../service/settings";

export class Workspace {
  capabilities: ClientCapabilities = {};
  /** Whether the editor carries out `ClientCommand`s. */
  hasClientCommands = false;
  settings: Settings = DEFAULT_SETTINGS;

  readonly documents = new TextDocuments<OpenDocument>({
    create: (uri, languageId, version, content) => new OpenDocument(uri, languageId, version, content),
    update: (document, changes, version) => {
      document.update(changes, version);
      return document;
    },
  });

  constructor(readonly connection: Connection) {
    this.documents.listen(connection);
  }

  readOptionsOf(document: OpenDocument): ReadOptions {
    return { notation: document.notation, njuDivision: this.settings.njuDivision };
  }

  read(document: OpenDocument): Source {
    return document.read(this.readOptionsOf(document));
  }

  /** A profile holds until the text, or the way that it is read, changes. */
  profileOf(document: OpenDocument): Profile | undefined {
    if (document.lastRun && document.lastRun.source !== this.read(document)) document.lastRun = undefined;
    return document.lastRun?.profile;
  }

  /** Makes a request handler of a feature. A file that is not open gets no answer. */
  answering<Params extends { textDocument: { uri: string } }, Result>(
    feature: (source: Source, params: Params, document: OpenDocument) => Result,
  ): (params: Params) => NonNullable<Result> | null {
    return (params) => {
      const document = this.documents.get(params.textDocument.uri);
      return (document && feature(this.read(document), params, document)) ?? null;
    };
  }
}
