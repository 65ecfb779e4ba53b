// OCR as a witness: Tesseract reads a few words for each open glyph, and reads again for those that stay in doubt.

import { type Entry, SURE } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { RunOptions } from "../../read/tesseract/tesseract.ts";
import { entriesOf } from "../entries.ts";
import { learn } from "../known-text/learn.ts";
import { judgePictures } from "../look-alike/gather.ts";
import { coveringSample } from "../sample.ts";
import type { Evidence, Inquiry, Reading, RecognisedWord } from "../types.ts";
import { firstTwins } from "../weigh/twins.ts";
import { weigh } from "../weigh/weigh.ts";
import { consultWordLists } from "./consult-word-lists.ts";
import { OcrSession } from "./session.ts";
import { type Specimen, STYLES, specimensOf } from "./specimens.ts";

/** Each round asks for so many words of each glyph, drawn in its own style. */
const WORDS_BY_ROUND = [3, 6, 8];
/** A glyph this sure is not read again. */
const SETTLED = 0.95;
/** What a word is worth when it is read once more. A third reading would tell nothing new. */
const AGAIN = 0.6;
const MOST_READINGS = 2;

/** Words that show each open glyph, those not yet read first. Subsets of one font share outlines, and each is wanted once. */
function wordsShowing(
  survey: Survey,
  open: readonly number[],
  entries: readonly Entry[],
  wanted: number,
  timesRead: ReadonlyMap<string, number>,
): Specimen[] {
  const firstOf = (id: number): number => firstTwins(survey)[id];
  const texts = entries.map(({ text }) => text);
  const items = specimensOf(survey, new Set(open), texts)
    .map((specimen) => ({
      specimen,
      glyphs: specimen.glyphs.map(firstOf),
      read: timesRead.get(`${specimen.glyphs}`) ?? 0,
    }))
    .filter(({ read }) => read < MOST_READINGS)
    .sort((a, b) => a.read - b.read);
  return coveringSample(items, new Map(open.map((id) => [firstOf(id), wanted]))).map(({ specimen }) => specimen);
}

export async function gather(inquiry: Inquiry, options: RunOptions = {}): Promise<Evidence> {
  const { survey, earlier, given } = inquiry;
  const session = new OcrSession(inquiry, options);
  const words: RecognisedWord[] = [];
  const readings: Reading[] = [];
  const timesRead = new Map<string, number>();
  let found: Evidence = { source: "ocr", proposals: [], readings: [], notes: [] };
  let entries = entriesOf(survey, inquiry.verdict);
  let { open } = inquiry;
  const asked = new Set(open);
  const weighed = (own: Evidence): Entry[] => entriesOf(survey, weigh(survey, [...earlier, own], given));
  for (const [round, wanted] of WORDS_BY_ROUND.entries()) {
    const sample = wordsShowing(survey, open, entries, wanted, timesRead);
    const read = await session.read(sample, entries, STYLES[round], round);
    if (read.length === 0) break;
    for (const { glyphs, text, confidence } of read) {
      const times = timesRead.get(`${glyphs}`) ?? 0;
      timesRead.set(`${glyphs}`, times + 1);
      readings.push({ glyphs, text, weight: (0.25 + 0.75 * confidence) * (times > 0 ? AGAIN : 1) });
    }
    words.push(...read);
    found = learn(inquiry, "ocr", readings);
    const texts = weighed(found).map(({ text }) => text);
    const { nominees, spellings } = consultWordLists(survey, [...asked], texts, [...earlier, found], (text) =>
      session.wordLists(text),
    );
    found = { ...found, proposals: [...found.proposals, ...nominees], spellings, words };
    found.likenesses = judgePictures(inquiry, [...earlier, found], asked);
    entries = weighed(found);
    // Readings can also shake a glyph that seemed sure.
    const isShaken = (id: number): boolean => entries[id].confidence < (asked.has(id) ? SETTLED : SURE);
    open = [...new Set([...open, ...found.readings.flatMap(({ glyphs }) => glyphs)])].filter(isShaken);
    for (const id of open) asked.add(id);
  }
  return { ...found, ...session.outcome };
}
