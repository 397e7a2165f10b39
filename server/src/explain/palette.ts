/**
 * The colours of a figure on paper. They are written as attributes, which every SVG reader understands. A page's style
 * sheet outranks attributes, so the panel gives the same SVG the editor's colours by its classes.
 */
import type { TokenKind } from "./code-rows";

export const PALETTE = {
  paper: "#ffffff",
  ink: "#1f2328",
  faint: "#656d76",
  outline: "#8c959f",
  titleBar: "#eef1f4",
  true: "#1a7f37",
  false: "#cf222e",
  loop: "#0969da",
  irreducible: "#bc4c00",
  live: "#8250df",
} as const;

export const TOKEN_COLORS: Readonly<Record<TokenKind, string>> = {
  plain: PALETTE.ink,
  keyword: "#af00db",
  variable: "#001080",
  constant: "#098658",
  string: "#a31515",
  label: "#267f99",
  function: "#795e26",
};
