import type { Type } from "./program";

export function isPointer(type: Type): boolean {
  return type.startsWith("ptr<");
}

export function pointerType(element: Type): Type {
  return `ptr<${element}>`;
}

export function elementType(pointer: Type): Type {
  return pointer.slice("ptr<".length, -1) as Type;
}

/** Whether the number is a Unicode scalar value, as every `char` is. */
export function isCharacterCode(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && !(code >= 0xd800 && code <= 0xdfff);
}
