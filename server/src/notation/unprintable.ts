/** The IR holds something that the notation has no words for. That is a mistake of the code that made the IR. */
export function unprintable(what: { readonly kind: string }, notation: string): never {
  throw new Error(`${notation} can't say this ${what.kind}`);
}
