// Takes what is known of outlines elsewhere to the glyphs of one document. One outline may serve several characters, as l and
// alef, so nothing is taken that does not fit the words in which the glyph stands here.

import { once } from "../base/memo.ts";
import type { Evidence, Verdict } from "../infer/types.ts";
import { isGuess } from "../infer/weigh/witnesses.ts";
import type { ShapeCorrection } from "../maps/manual.ts";
import { type Entry, type FontMap, isClaim, keyOf, SURE, UNKNOWN, wordKey } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { IDEOGRAPHIC } from "../unicode/characters.ts";
import { areHomoglyphs } from "../unicode/homoglyphs.ts";
import { scriptOf } from "../unicode/scripts.ts";
import type { Outside } from "./pool.ts";

const DIGITS = "digits";
/** A neighbour less sure than this says nothing of the word's script. */
const LIKELY = 0.5;
/** The confidence of an entry from the map of another subset, whose codes may differ. */
const RELATED = 0.6;

/** A script's name, or DIGITS. Punctuation has no kind, nor have ideographs, which touch words of any other. */
function kindOf(text: string): string | undefined {
  if (/^\d/.test(text)) return DIGITS;
  return IDEOGRAPHIC.test(text) ? undefined : scriptOf(text)?.name;
}

/** Tells whether a text from elsewhere suits a glyph, by the kinds of the glyphs that stand next to it. */
function contextTest(survey: Survey, own: Verdict, outside: Outside): (glyph: number, text: string) => boolean {
  const offered = new Map([...outside.pooled].map(([shape, [{ text }]]) => [shape, text]));
  for (const { shapes, text } of outside.byOutline) if (shapes.length === 1) offered.set(shapes[0], text);
  const entries = survey.glyphs.map(({ font, code }) => own.maps[font].get(keyOf(code)) ?? UNKNOWN);
  const kinds = entries.map(({ text, confidence }, id) =>
    kindOf(confidence >= SURE ? text : (offered.get(survey.glyphs[id].shape) ?? (confidence >= LIKELY ? text : ""))),
  );
  const tallies = survey.glyphs.map(({ shape }) => (offered.has(shape) ? new Map<string, number>() : undefined));
  const tell = (id: number, kind: string | undefined, count: number): void => {
    if (kind) tallies[id]?.set(kind, count + (tallies[id].get(kind) ?? 0));
  };
  for (const { glyphs, count } of offered.size > 0 ? survey.words : []) {
    for (let at = 1; at < glyphs.length; at++) {
      if (glyphs[at] === glyphs[at - 1]) continue;
      tell(glyphs[at - 1], kinds[glyphs[at]], count);
      tell(glyphs[at], kinds[glyphs[at - 1]], count);
    }
  }
  const twins = once(() =>
    Map.groupBy(survey.glyphs.keys(), (id) => `${survey.glyphs[id].font} ${survey.glyphs[id].shape}`),
  );
  return (id, text) => {
    // A font that has one outline at two codes with two texts has told them apart itself, as Anu does ర and ం.
    const { font, shape } = survey.glyphs[id];
    const isOther = (twin: number): boolean =>
      entries[twin].confidence >= SURE && entries[twin].text !== entries[id].text;
    if (entries[id].confidence >= SURE && entries[id].text !== text && twins().get(`${font} ${shape}`)?.some(isOther))
      return false;
    const kind = kindOf(text);
    const tally = tallies[id] ?? new Map<string, number>();
    const [usual, most] = [...tally].reduce((a, b) => (b[1] > a[1] ? b : a), ["", 0]);
    if (most <= 2 * (tally.get(kind ?? "") ?? 0)) return true;
    // Digits and punctuation do touch letters, so they are refused only where the glyph's own sure text fits better.
    const areBothScripts = kind !== undefined && kind !== DIGITS && usual !== DIGITS;
    return !areBothScripts && !(entries[id].confidence >= SURE && kindOf(entries[id].text) === usual);
  };
}

/** Each place where a correction's outlines are drawn in one font of the document. */
function* placesOf(
  survey: Survey,
  corrections: readonly ShapeCorrection[],
): Generator<{ font: number; key: string; first: number; correction: ShapeCorrection }> {
  for (const [font, { id, glyphs }] of corrections.length > 0 ? survey.fonts.entries() : []) {
    const byShape = Map.groupBy(glyphs, (glyph) => survey.glyphs[glyph].shape);
    for (const correction of corrections) {
      const { shapes, isWord } = correction;
      if (correction.font === id || !shapes.every((shape) => byShape.has(shape))) continue;
      const rest = shapes.slice(1).flatMap((shape) => byShape.get(shape)?.[0] ?? []);
      for (const first of byShape.get(shapes[0]) ?? []) {
        const codes = [first, ...rest].map((glyph) => survey.glyphs[glyph].code);
        yield { font, key: isWord ? wordKey(codes.map((code) => ({ code }))) : keyOf(...codes), first, correction };
      }
    }
  }
}

export interface Carried {
  /** By font, the corrections that were written for the same outlines in another. */
  corrections: FontMap[];
  /** By font, those that were written for the same codes in a subset that is not here. */
  guesses: FontMap[];
  evidence: Evidence[];
}

export function carryByOutline(survey: Survey, own: Verdict, outside: Outside): Carried {
  const fits = contextTest(survey, own, outside);
  const [corrections, guesses] = [0, 1].map(() => survey.fonts.map((): FontMap => new Map()));
  for (const { font, key, first, correction } of placesOf(survey, outside.byOutline)) {
    const { text, shapes } = correction;
    if (areHomoglyphs(text, own.maps[font].get(key)?.text ?? "") || (shapes.length === 1 && !fits(first, text)))
      continue;
    if (correction.isGuess) guesses[font].set(key, { text, source: "related-map", confidence: RELATED });
    else corrections[font].set(key, { text, source: "manual", confidence: 1 });
  }
  // What a table or the font itself says of this very code outweighs what another document says of its outline.
  const isExact = (id: number): boolean => {
    const { source, confidence } = own.maps[survey.glyphs[id].font].get(keyOf(survey.glyphs[id].code)) ?? UNKNOWN;
    return confidence >= SURE && !isClaim(source) && !isGuess(source);
  };
  const bySource = new Map<Entry["source"], Evidence>();
  for (const [id, { shape }] of survey.glyphs.entries()) {
    for (const { text, source, confidence } of outside.pooled.get(shape) ?? []) {
      if (!fits(id, text) || isExact(id)) continue;
      const evidence = bySource.getOrInsert(source, { source, proposals: [], readings: [], notes: [], pooled: true });
      evidence.proposals.push({ glyphs: [id], text, confidence });
    }
  }
  return { corrections, guesses, evidence: [...bySource.values()] };
}
