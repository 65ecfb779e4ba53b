// The sets of characters that glyphs are compared with: one for each script, and one for what all scripts share.
import { memoize } from "../../base/memo.ts";
import { ALPHABETS, COMMON } from "../../unicode/alphabets.ts";

/** Signs that a few scripts share, such as the danda, go with the first of them. */
export function alphabetOf(text: string): string {
  // Asking every script takes long, so figures and the commonest punctuation are answered at once.
  if (/^[ -@[-`{-\xbf\u2010-\u2027]*$/.test(text)) return COMMON;
  for (const property of ["sc", "scx"]) {
    const found = ALPHABETS.find(({ name }) => name !== COMMON && patternOf(`${property}=${name}`).test(text));
    if (found) return found.name;
  }
  return COMMON;
}

/** Each is slow to build, and most documents need only the first. Kana go with Han. */
const patternOf = memoize((script: string) => {
  const kana = script === "sc=Han" ? "\\p{sc=Hiragana}\\p{sc=Katakana}" : "";
  return new RegExp(`(?![\\0-@[-\\x60{-\\xbf])[\\p{${script}}${kana}]`, "u");
});

/** Bits that say on which sides an Arabic letter is joined. */
export const JOINS_RIGHT = 1;
export const JOINS_LEFT = 2;

/** Something that a font may draw as one glyph. */
export interface Label {
  /** Its text in a map. */
  text: string;
  joins: number;
  /** Times that it occurs for each character of running text. */
  frequency: number;
  /** The same in each of the script's main languages, where it has several. */
  byLanguage?: number[];
  /** The same in a font of mathematical symbols, for the labels that all scripts share. */
  inFormulas?: number;
  /** The probability that a font has one glyph for it, rather than a row of others. */
  fused: number;
}
