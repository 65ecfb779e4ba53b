// Both texts are compared as keys: what is left of a character without its case, accents and typographic style.
import { DASHES, DOUBLE_QUOTES, IDEOGRAPHIC, SINGLE_QUOTES, UNSPACED } from "../../unicode/characters.ts";

/** Kinds of character. A token is a run of letters or of digits; each `SIGN` and `IDEOGRAPH` is one by itself. */
export const LETTER = 1;
export const DIGIT = 2;
export const SIGN = 3;
export const IDEOGRAPH = 4;
export const SPACE = 5;
/** Has no key: a combining mark, a loose accent, a joiner or a kashida. */
export const SILENT = 6;

export const HYPHEN = 0x2d;
/** The key of a glyph that has no name, or only a private one. */
export const UNKNOWN = 0xfffd;

export interface Folded {
  keys: number[];
  kind: number;
}

const STYLES: [RegExp, string][] = [
  [new RegExp(`[${DASHES}]`, "gu"), "-"],
  [new RegExp(`[${SINGLE_QUOTES}]`, "g"), "'"],
  // TeX sets a double quote as two single ones.
  [new RegExp(`[${DOUBLE_QUOTES}]`, "g"), "''"],
  [/[·•∙⋅・]/g, "·"],
  [/[⁄∕]/g, "/"],
  [/∗/g, "*"],
  [/[∣‖]/g, "|"],
  [/∼/g, "~"],
  [/∆/g, "δ"],
  [/[\p{Co}\p{Cc}]/gu, "\ufffd"],
  [/[\p{Mn}\p{Me}\p{Cf}\sˆˇـ]/gu, ""],
];

function kindOf(character: string, text: string): number {
  if (text === "") return SILENT;
  if (IDEOGRAPHIC.test(character)) return IDEOGRAPH;
  if (UNSPACED.test(character)) return SIGN;
  return /^[\p{L}\p{M}]/u.test(text) ? LETTER : /^\p{N}/u.test(text) ? DIGIT : SIGN;
}

function foldAnew(codePoint: number): Folded {
  const character = String.fromCodePoint(codePoint);
  if (/[\s\x85]/.test(character)) return { keys: [], kind: SPACE };
  const plain = character.normalize("NFKD").toUpperCase().toLowerCase();
  const text = STYLES.reduce((folded, [pattern, key]) => folded.replace(pattern, key), plain);
  return { keys: Array.from({ length: text.length }, (_, i) => text.charCodeAt(i)), kind: kindOf(character, text) };
}

const basicPlane: (Folded | undefined)[] = new Array(0x10000);
const otherPlanes = new Map<number, Folded>();

export function fold(codePoint: number): Folded {
  if (codePoint < 0x10000) {
    basicPlane[codePoint] ??= foldAnew(codePoint);
    return basicPlane[codePoint];
  }
  const folded = otherPlanes.get(codePoint) ?? foldAnew(codePoint);
  otherPlanes.set(codePoint, folded);
  return folded;
}

/** Roughly what one letter of running text tells. */
export const LETTER_BITS = 2.5;

/** What it tells that some keys are found elsewhere too. */
export function bitsOf(keys: Uint16Array, start: number, end: number): number {
  let letters = 0;
  for (let at = start; at < end; at++) if (keys[at] !== UNKNOWN) letters += fold(keys[at]).kind === IDEOGRAPH ? 2 : 1;
  return letters * LETTER_BITS;
}
