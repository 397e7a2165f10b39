export interface Piece {
  readonly text: string;
  readonly kind?: string;
}

const KIND_AFTER = new Map([
  ["TEMP", "variable"],
  ["CONST", "constant"],
  ["NAME", "label"],
  ["LABEL", "label"],
]);
const BRANCHING = /^(?:E?SEQ|MOVE|EXP|C?JUMP|BINOP|MEM|CALL)$/;

/** Cuts a tree, as the server writes it, into pieces to colour. */
export function highlight(text: string): Piece[] {
  let due: string | undefined;
  return (text.match(/[^\s(),]+|[\s(),]+/g) ?? []).map((piece) => {
    if (/^[\s(),]/.test(piece)) return { text: piece };
    const kind = due ?? (KIND_AFTER.has(piece) || BRANCHING.test(piece) ? "keyword" : undefined);
    due = due ? undefined : KIND_AFTER.get(piece);
    return { text: piece, kind };
  });
}
