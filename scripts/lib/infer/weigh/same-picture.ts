// Texts that print alike, so that no picture and no reader can choose between them.
import { areHomoglyphs } from "../../unicode/homoglyphs.ts";

const GROUPS: RegExp[] = [
  /^[-\u00AD\u2010-\u2015\u2212]$/,
  /^['’ʼ′]$/,
  /^[|।∣]$/,
  /^[x×]$/,
  /^[:ःঃઃ]$/,
  /^[་༌]$/,
  /^[يیى]$/,
  /^[كک]$/,
  /^[هھہە]$/,
  /^[\u0660-\u0663\u0667-\u0669\u06F0-\u06F3\u06F7-\u06F9]$/,
];

/** Writers use both: Khmer's subjoined ta and da, and the two ways to type the eyelash ra (Unicode §16.4, §12.1). */
const SPELLINGS = [
  ["្ត", "្ដ"],
  ["ऱ्", "र्\u200D"],
];

/** Arrows, circled numbers, dingbats and mathematical letters, which no guess would ever name. */
const RARE_SYMBOL = /^[\u2190-\u21FF\u2300-\u25C9\u25CB-\u2BFF\u{1D400}-\u{1FAFF}]$/u;

/** True if a guess of `a` is no reason to doubt the claim `b`. */
export function lookAlike(a: string, b: string): boolean {
  if (RARE_SYMBOL.test(b)) return true;
  // The digits of Arabic and Persian differ only in their block.
  if (/\p{Nd}/u.test(a) && (a.charCodeAt(0) & 15) !== (b.charCodeAt(0) & 15)) return areHomoglyphs(a, b);
  return (
    areHomoglyphs(a, b) || otherSpelling(a) === b.normalize() || GROUPS.some((group) => group.test(a) && group.test(b))
  );
}

/** The text that a picture of this one may just as well stand for, where neither is the usual one. */
export function otherSpelling(text: string): string | undefined {
  const composed = text.normalize();
  for (const [a, b] of SPELLINGS) {
    if (composed.includes(a)) return composed.replace(a, b);
    if (composed.includes(b)) return composed.replace(b, a);
  }
  return undefined;
}
