// The audit's OCR: a few words of each font that OCR has not seen, and the words that fail.

import { Decoder } from "../../decode/decoder.ts";
import { SURE } from "../../maps/types.ts";
import { misreading, plainSpelling } from "../../unicode/spelling.ts";
import { entriesOf } from "../entries.ts";
import { OcrSession } from "../ocr/session.ts";
import { type Specimen, STYLES } from "../ocr/specimens.ts";
import type { Dispute, Evidence, Gather, Inquiry, RecognisedWord } from "../types.ts";
import { isDisputable } from "./disputes.ts";
import { failedWords } from "./words.ts";

/** So many words of a font are read, and so many of them legibly are needed for a verdict. */
const [SAMPLE, FEWEST] = [10, 4];
/** The fonts that draw most. */
const MOST_FONTS = 6;
const LEGIBLE = 0.7;
/** A word disagrees if its distance from the reading is this part of its length, and a font if half of its words do. */
const DISAGREES = 0.3;
/** The commonest failed words are read: so many, and so many more for each page. */
const [MOST_WORDS, MORE_BY_PAGE] = [60, 2];

function evidenceOf(words: RecognisedWord[], session: OcrSession, disputes?: Dispute[]): Evidence {
  return { source: "none", proposals: [], readings: [], words, disputes, ...session.outcome };
}

function canBeDrawn({ survey }: Inquiry, { glyphs }: Specimen): boolean {
  return glyphs.every((id) => survey.glyphs[id].outline?.length);
}

function wordsRead({ earlier }: Inquiry): RecognisedWord[] {
  return earlier.flatMap(({ words }) => words ?? []);
}

/** Compares the fonts of the open glyphs with OCR, whatever their confidence. Where they disagree, every entry is disputed. */
export const checkFonts: Gather = async (inquiry) => {
  const { survey, verdict, open } = inquiry;
  const entries = entriesOf(survey, verdict);
  const fontOf = ({ glyphs }: Pick<Specimen, "glyphs">): number => survey.glyphs[glyphs[glyphs.length >> 1]].font;
  const drawn = (font: number): number =>
    survey.fonts[font].glyphs.reduce((sum, id) => sum + survey.glyphs[id].count, 0);
  const fonts = [...new Set(open.map((id) => survey.glyphs[id].font))]
    .sort((a, b) => drawn(b) - drawn(a))
    .slice(0, MOST_FONTS);
  const known = Map.groupBy(wordsRead(inquiry), fontOf);
  const sample = fonts.flatMap((font) =>
    survey.words
      .values()
      .filter(
        (word) =>
          word.glyphs.length >= 4 && word.glyphs.length <= 30 && fontOf(word) === font && canBeDrawn(inquiry, word),
      )
      .take(Math.max(0, SAMPLE - (known.get(font)?.length ?? 0)))
      .toArray(),
  );
  const session = new OcrSession(inquiry);
  const words = await session.read(sample, entries, STYLES[0]);

  const decoder = new Decoder(survey, verdict.maps);
  const disagrees = ({ glyphs, text }: RecognisedWord): boolean => {
    const [ours, theirs] = [decoder.read({ glyphs }), text].map(plainSpelling);
    return misreading(ours, theirs) > DISAGREES * Math.max(ours.length, theirs.length);
  };
  const disputes = fonts.flatMap((font): Dispute[] => {
    const own = [...(known.get(font) ?? []), ...words.filter((word) => fontOf(word) === font)];
    const legible = own.filter(({ confidence }) => confidence >= LEGIBLE);
    if (legible.length < FEWEST || legible.filter(disagrees).length < legible.length / 2) return [];
    const failed = survey.fonts[font].glyphs.filter(
      (id) => isDisputable(entries[id].source) && entries[id].confidence >= SURE,
    );
    return failed.map((glyph) => ({ glyph, text: entries[glyph].text, test: "ocr" }));
  });
  return evidenceOf(words, session, disputes);
};

/** Reads whole the failed words that have an open glyph. `auditWords` chooses between the reading and ours. */
export const readFailedWords: Gather = async (inquiry) => {
  const { survey, verdict, open } = inquiry;
  const isOpen = new Set(open);
  const known = new Set(wordsRead(inquiry).map(({ glyphs }) => `${glyphs}`));
  const wanted = failedWords(survey, verdict)
    .map(({ word }) => word)
    .filter(
      (word) => word.glyphs.some((id) => isOpen.has(id)) && !known.has(`${word.glyphs}`) && canBeDrawn(inquiry, word),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_WORDS + MORE_BY_PAGE * survey.pages.length);
  const session = new OcrSession(inquiry);
  return evidenceOf(await session.read(wanted, entriesOf(survey, verdict), STYLES[0]), session);
};
