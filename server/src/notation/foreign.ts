/** `.ir` is other tools' extension too. Their files get one note, and not an error on every line. */

const SIGNATURES: readonly (readonly [string, RegExp])[] = [
  [
    "LLVM IR",
    /^\s*(?:; ModuleID =|source_filename = "|target (?:triple|datalayout) = "|(?:define|declare) .*@[^\s(]+\()/,
  ],
  ["Koopa IR", /^\s*(?:fun|decl) @\w+\(/],
  ["MLIR", /^\s*(?:module(?: attributes.*)? \{|func\.func )/],
  ["Cranelift IR", /^function [%u][\w:]+\(.*\{/],
  ["Swift's SIL", /^sil_stage /],
  ["a file of infrared signals", /^Filetype: IR /],
];

/** What the lines are, where they are known to be something else. */
export function recogniseForeign(lines: readonly string[]): string | undefined {
  const first = lines.find((text) => text.trim() !== "") ?? "";
  if (/^\s*\{\s*(?:"|$)/.test(first) && lines.some((text) => /"\s*:/.test(text))) return "JSON";
  if (/^\s*<(?:\?xml|!doctype)/i.test(first)) return "XML";
  return SIGNATURES.find(([, signature]) => lines.some((text) => signature.test(text)))?.[0];
}
