// The text that the PDF was made from teaches its glyphs. Nothing of it is copied: it only speaks for map entries.

import { UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { entriesOf } from "../entries.ts";
import { coveringSample } from "../sample.ts";
import type { Gather, Reading } from "../types.ts";
import { type Located, Locator } from "./anchors.ts";
import { learn, pairsOf, proposalsOf } from "./learn.ts";
import { seedsOf } from "./patterns.ts";
import { glyphStream, textStream } from "./streams.ts";

const WORDS_PER_GLYPH = 12;
const MOST_ROUNDS = 8;
/** With this share of the shorter of the two texts found, no better start is looked for. */
const FOUND = 0.6;
/** With less than this many pieces found, the files do not belong together. */
const LEAST_MATCHED = 40;
const UNATTESTED = 0.25;

function sampleOf(readings: readonly Reading[], glyphs: Iterable<number>): Reading[] {
  return coveringSample(readings, new Map([...glyphs].map((id) => [id, WORDS_PER_GLYPH])));
}

/** The texts that the readings teach, and `earlier` for the glyphs that they do not show. */
function taught(survey: Survey, readings: readonly Reading[], earlier: readonly string[]): string[] {
  const pairs = pairsOf(survey, sampleOf(readings, survey.glyphs.keys()));
  const proposals = proposalsOf(survey, pairs, (id) => [{ text: earlier[id], source: "none", confidence: 0.3 }]);
  const texts = [...earlier];
  for (const { glyphs, text, confidence } of proposals.toReversed()) if (confidence > 0.3) texts[glyphs[0]] = text;
  return texts;
}

/** A word made mostly of glyphs that few other words show, as in a running head, may have been paired with the wrong text. */
function discounted(readings: readonly Reading[]): Reading[] {
  const words = new Map<number, number>();
  for (const { glyphs } of readings) for (const id of new Set(glyphs)) words.set(id, 1 + (words.get(id) ?? 0));
  return readings.map((reading) => {
    const rare = reading.glyphs.filter((id) => (words.get(id) ?? 0) < 3).length;
    return rare > 2 && rare > reading.glyphs.length / 2 ? { ...reading, weight: UNATTESTED } : reading;
  });
}

/** Each glyph learnt finds more of the text, which teaches more glyphs. */
function grow(survey: Survey, locator: Locator, start: readonly string[]): Located {
  let texts = start;
  let found = locator.locate(texts);
  for (let round = 0; round < MOST_ROUNDS && found.matched > 0; round++) {
    texts = taught(survey, found.readings, texts);
    const next = locator.locate(texts);
    const gain = next.matched - found.matched;
    if (gain > 0) found = next;
    if (gain < 0.01 * found.matched) break;
  }
  return found;
}

export const gather: Gather = async (inquiry) => {
  const { survey, settings, verdict, open } = inquiry;
  const written = textStream(settings.sourceText ?? "");
  const drawn = glyphStream(survey, written.rightToLeft);
  const locator = new Locator(drawn, written);
  const enough = FOUND * Math.min(drawn.symbols.length, written.symbols.length);
  let best = grow(
    survey,
    locator,
    entriesOf(survey, verdict).map(({ text }) => text),
  );
  const unknown = survey.glyphs.map(() => UNKNOWN_TEXT);
  for (const seeds of best.matched < enough ? seedsOf(drawn, written) : []) {
    const found = grow(survey, locator, taught(survey, seeds, unknown));
    if (found.matched > best.matched) best = found;
    if (best.matched >= enough) break;
  }
  return learn(inquiry, "source-text", best.matched < LEAST_MATCHED ? [] : sampleOf(discounted(best.readings), open));
};
