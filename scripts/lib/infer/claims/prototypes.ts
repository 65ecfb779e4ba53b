// Asks the look-alike network about single glyphs, against the shipped prototypes. No font file is opened.

import { memoize } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { ALPHABETS, COMMON } from "../../unicode/alphabets.ts";
import { mirrored } from "../../unicode/bidi.ts";
import { alphabetOf } from "../look-alike/alphabets.ts";
import { coreBytes, labelsOf, prototypeBytes } from "../look-alike/shipped.ts";
import { subjectsOf } from "../look-alike/subjects.ts";
import { type Look, nearestStored } from "../look-alike/templates.ts";

/** Cosines: the most with a contradicted claim, the least with something else, and the least between the two. */
const UNLIKE = 0.55;
export const LIKE = 0.72;
const GAP = 0.35;
/** A Han character or a Hangul syllable. */
export const SQUARE = /^[\u4E00-\u9FFF\uAC00-\uD7A3]$/;

const labelsByText = memoize((alphabet: string) => {
  const byText = new Map<string, number[]>();
  labelsOf(alphabet).forEach(({ text }, label) => {
    byText.getOrInsert(text, []).push(label);
  });
  return byText;
});

export function hasPrototype(text: string): boolean {
  return labelsByText(alphabetOf(text)).has(text);
}

/** The cosine with the nearest prototype of the text, in either case; -Infinity if it has none. */
export function cosineWith(look: Look, text: string): number {
  const alphabet = alphabetOf(text);
  const ways = [text, mirrored(text), text.toUpperCase(), text.toLowerCase()];
  const labels = [...new Set(ways)].flatMap((way) => labelsByText(alphabet).get(way) ?? []);
  return Math.max(...labels.map((label) => nearestStored(prototypeBytes(alphabet), look, label, label + 1)));
}

/** The same for a glyph; undefined where it has no ink, or the text no prototype. */
export function likenessOf(survey: Survey, glyph: number, text: string): number | undefined {
  return subjectsOf(survey, [glyph])
    .map((look) => cosineWith(look, text))
    .find((cosine) => cosine >= 0);
}

export function isUnlike(survey: Survey, glyph: number, text: string, most = UNLIKE): boolean {
  return (likenessOf(survey, glyph, text) ?? 1) <= most;
}

/** True where the picture is unlike its claim and plainly like something else. An ornate letter is like nothing. */
export function contradicts(look: Look, text: string): boolean {
  const alphabet = alphabetOf(text);
  const own = cosineWith(look, text);
  if (own < 0 || own > UNLIKE) return false;
  const rivalsIn = (name: string): Buffer =>
    name === COMMON || (name === alphabet && SQUARE.test(text)) ? prototypeBytes(name) : coreBytes(name);
  return [...new Set([alphabet, ...ALPHABETS.map(({ name }) => name)])].some(
    (name) => nearestStored(rivalsIn(name), look, 0, Infinity) > Math.max(LIKE, own + GAP),
  );
}
