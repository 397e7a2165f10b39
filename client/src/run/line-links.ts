export interface LineLink {
  readonly startIndex: number;
  readonly length: number;
  readonly fileName: string;
  /** From 0. */
  readonly line: number;
}

/** Finds the `file:12` that a message starts with, or the `in f, line 12` of a call stack, which is the first file's. */
export function findLineLink(text: string, fileNames: readonly string[]): LineLink | undefined {
  for (const fileName of fileNames) {
    const digits = text.startsWith(`${fileName}:`) ? /^\d+/.exec(text.slice(fileName.length + 1))?.[0] : undefined;
    if (digits)
      return { startIndex: 0, length: fileName.length + 1 + digits.length, fileName, line: Number(digits) - 1 };
  }
  const [, indent = "", call = "", digits] = /^( {4})(in \S+, line (\d+)):/.exec(text) ?? [];
  const [fileName] = fileNames;
  if (!digits || fileName === undefined) return undefined;
  return { startIndex: indent.length, length: call.length, fileName, line: Number(digits) - 1 };
}
