// How many of a document's words, shaped with the original fonts, give the very glyphs that it draws.

import type { ShapeOptions } from "../../read/opentype/face.ts";
import type { Survey } from "../../read/survey/types.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import type { Evidence } from "../types.ts";
import { Search } from "./find.ts";
import { indexFace, openPlace } from "./font-index.ts";
import { differences, inBestLanguage, inkOf, type MatchedFace, matchedFaceOf } from "./proof.ts";
import { withMarksFirst } from "./runs.ts";

/** Past this many distinct words, every so many are tried: the share is then known to within a percent. */
const MOST_WORDS = 3000;
const LONGEST_WORD = 1000;
/** Producers differ on Latin ligatures. */
const FEATURE_SETS = [[], ["-liga", "-clig", "-calt"]];
/** Within right-to-left text, numbers and Latin words run from left to right. */
const LEFT_TO_RIGHT = /([\p{Nd}\p{Script=Latin}]+(?:[-.,:/][\p{Nd}\p{Script=Latin}]+)*)/u;

/** Cuts a word where its script or direction changes, as a typesetter does before shaping. From left to right. */
function itemise(word: string): [string, ShapeOptions][] {
  if (hasRightToLeft(word)) {
    const items = word
      .split(LEFT_TO_RIGHT)
      .map((item, i): [string, ShapeOptions] => [item, { direction: i % 2 ? "ltr" : "rtl" }]);
    return items.reverse();
  }
  const items: [string, ShapeOptions][] = [];
  for (const character of word) {
    const script = scriptOf(character)?.tag;
    const last = items.at(-1);
    if (!last || (script && (last[1].script ?? script) !== script))
      items.push([character, { script, direction: "ltr" }]);
    else {
      last[0] += character;
      last[1].script ??= script;
    }
  }
  return items;
}

function proves(matched: MatchedFace, glyphs: readonly number[], word: string): boolean {
  const items = itemise(word);
  return FEATURE_SETS.some((features) => {
    const shaped = items.flatMap(([text, options]) => inkOf(matched, text, { ...options, features }));
    return shaped.length === glyphs.length && differences(matched, glyphs, shaped).length === 0;
  });
}

async function settingsOf(survey: Survey, originals: NonNullable<Evidence["originals"]>): Promise<MatchedFace[]> {
  const places = new Map(originals.map(({ font: _, ...place }) => [JSON.stringify(place), place]));
  const faces = [];
  for (const place of places.values()) {
    using face = await openPlace(place).catch(() => undefined);
    if (face) faces.push(indexFace(face, place));
  }
  const search = new Search(survey);
  await search.look([...new Set(originals.map(({ font }) => font))], faces);
  return search.found.map(({ face, matches }) => matchedFaceOf(face, matches, survey.language));
}

/**
 * Counts distinct words. One is tried if all its glyphs come from one original. `textsOfWords` has each word's logical
 * text by word id. Older shapers differ from HarfBuzz, so a word that is not proved may still be right.
 */
export async function proveWords(
  survey: Survey,
  originals: NonNullable<Evidence["originals"]>,
  textsOfWords: readonly string[],
): Promise<{ proved: number; tried: number }> {
  const counts = { proved: 0, tried: 0 };
  const step = Math.ceil(survey.words.length / MOST_WORDS);
  const sample = [...survey.words.keys()].filter(
    (id) => id % step === 0 && survey.words[id].glyphs.length <= LONGEST_WORD,
  );
  const fails = (matched: MatchedFace, id: number): boolean => {
    const { glyphs } = survey.words[id];
    return !proves(
      matched,
      hasRightToLeft(textsOfWords[id]) ? withMarksFirst(glyphs, survey) : glyphs,
      textsOfWords[id],
    );
  };
  for (const original of await settingsOf(survey, originals)) {
    const words = sample.filter((id) => survey.words[id].glyphs.every((glyph) => original.matches.has(glyph)));
    const matched = inBestLanguage(original, words, fails);
    counts.tried += words.length;
    counts.proved += words.filter((id) => !fails(matched, id)).length;
    matched.face.destroy();
  }
  return counts;
}
