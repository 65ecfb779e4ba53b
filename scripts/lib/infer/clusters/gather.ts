// Reads fonts that build their letters from pieces: words are read whole, by OCR or by their pictures, and the keys that
// explain the readings are inferred.

import { type Entry, isClaim, SURE, UNKNOWN } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { alphabetOf } from "../look-alike/alphabets.ts";
import { examine } from "../look-alike/examine.ts";
import { labelsOf } from "../look-alike/shipped.ts";
import { OcrSession } from "../ocr/session.ts";
import { type Specimen, STYLES } from "../ocr/specimens.ts";
import type { Evidence, Inquiry, Proposal, RecognisedWord } from "../types.ts";
import { isGuess } from "../weigh/witnesses.ts";
import { conclude } from "./confidence.ts";
import { PictureReader } from "./picture-reader.ts";
import { Pictures } from "./pictures.ts";
import { Sampler } from "./sampler.ts";
import { KeySearch } from "./search.ts";
import type { WordReading } from "./types.ts";
import { yieldMeter } from "./yield.ts";

/** The least share of a font's pictures that are of some script. */
const LETTERS = 0.55;
const MANY_CHANGES = 3;
const [STANDING, BEYOND_DOUBT] = [0.5, 0.99];
/** Occurrences for each character of running text. */
const RARE = 1e-5;
/** The reliability of a word that is read by its pictures, where there is no OCR and where there is. */
const [ALONE, BESIDE_OCR] = [0.8, 0.5];

/** The same for a syllable of a source text or of ActualText, and how many of those are taken. */
const [STATED, MOST_STATED] = [0.99, 2000];

function isRareLetter(text: string): boolean {
  const label = labelsOf(alphabetOf(text)).find((each) => each.text === text);
  return /^\p{L}$/u.test(text) && (label?.frequency ?? 0) < RARE;
}

/**
 * The fonts in which the readings have found what naming single glyphs could not. A choice among the guesses that were
 * weighed already is left to that weighing, and so is one odd word, unless there are many such.
 */
function fontsOfPieces(survey: Survey, search: KeySearch): Set<number> {
  const words = new Map<string, Set<string>>();
  const changed = new Map<number, Set<string>>();
  const fonts = new Set<number>();
  for (const { glyphs } of search.readings) {
    for (const { key, text, start, end } of search.table.cut(glyphs)) {
      if (text === search.believed(key)) continue;
      const [entry, ...rivals] = search.beliefsOf(glyphs[start]);
      const isWeighed = key.length === 1 && isGuess(entry.source) && rivals.some((each) => each.text === text);
      const hasDoubt = glyphs.slice(start, end).some((id) => search.entries[id].confidence < SURE);
      const isRepeated = words.getOrInsert(key, new Set()).add(`${glyphs}`).size > 1;
      const { font } = survey.glyphs[glyphs[start]];
      const isOneOfMany = changed.getOrInsert(font, new Set()).add(key).size >= MANY_CHANGES;
      if (isOneOfMany || (!isWeighed && (hasDoubt || isRepeated))) fonts.add(font);
    }
  }
  return fonts;
}

function isBeyondDoubt({ source, confidence }: Entry): boolean {
  return !isGuess(source) && confidence >= BEYOND_DOUBT;
}

/** A glyph that keeps its text keeps its confidence too, unless OCR has settled a doubt or raised a grave one. */
export function isNew(entries: readonly Entry[], { glyphs, text, confidence }: Proposal, hasOcr: boolean): boolean {
  // Letters that stack, as Arabic's do, are misread. So claims that have stood so far yield only to OCR that is surer than they.
  const claimed = Math.min(...glyphs.map((id) => (isClaim(entries[id].source) ? entries[id].confidence : 0)));
  if (hasOcr ? claimed >= Math.max(SURE, confidence) : claimed >= STANDING) return false;
  // Nor does a doubtful reading outweigh what a table or the font is sure of, glyph by glyph.
  if (glyphs.length > 1 && confidence < SURE && glyphs.every((id) => isBeyondDoubt(entries[id]))) return false;
  const entry = entries[glyphs[0]];
  return glyphs.length > 1 || text !== entry.text || (hasOcr && (entry.confidence < SURE || confidence < 0.5));
}

export async function gather(inquiry: Inquiry): Promise<Evidence> {
  const { survey, settings, verdict, earlier } = inquiry;
  const examination = examine(survey, settings);
  // The pieces of a tall brace overlap too, but a font of symbols builds no letters.
  const drawsLetters = (font: number): boolean =>
    examination.scripts(font).reduce((sum, { share }) => sum + share, 0) >= LETTERS;
  const open = new Set(new Set(inquiry.open.map((id) => survey.glyphs[id].font)).values().filter(drawsLetters));
  const pictures = new Pictures(survey, examination);
  const search = new KeySearch(survey, verdict, pictures.score);
  const sampler = new Sampler(survey, open, search);
  const session = new OcrSession(inquiry);
  const byPicture = new PictureReader(pictures, (id) => search.beliefsOf(id));
  const recognised = earlier.flatMap(({ words }) => words ?? []);
  const hasOcr = recognised.length > 0;
  // A piece that is taken for a rare letter must not keep its words from a language that lacks that letter.
  const known = search.entries.map((entry) =>
    entry.confidence >= SURE && !isRareLetter(entry.text) ? entry : UNKNOWN,
  );
  const words: RecognisedWord[] = [];
  const read = async (specimens: Specimen[], round: number): Promise<WordReading[]> => {
    if (!hasOcr) {
      sampler.count(specimens);
      return specimens.flatMap(({ glyphs }) => byPicture.read(glyphs, ALONE));
    }
    const found = await session.read(specimens, known, STYLES[round], round);
    words.push(...found);
    const pictured = round === 0 ? specimens.flatMap(({ glyphs }) => byPicture.read(glyphs, BESIDE_OCR)) : [];
    return [...sampler.readingsOf(found), ...pictured];
  };
  const stated = earlier
    .flatMap(({ source, readings }) => (isGuess(source) ? [] : readings))
    .slice(0, MOST_STATED)
    .map(({ glyphs, text }) => ({ glyphs, text, reliability: STATED }));
  const isWorthGoingOn = yieldMeter(survey, open, search.table);
  search.add([...stated, ...sampler.readingsOf(recognised), ...(await read(sampler.suspects(), 0))]);
  for (const round of STYLES.keys()) {
    const fonts = fontsOfPieces(survey, search).intersection(open);
    const sample = fonts.size > 0 && isWorthGoingOn() ? sampler.next(fonts, hasOcr ? STYLES.length : 1) : [];
    if (sample.length === 0) break;
    search.add(await read(sample, round));
  }
  const fonts = fontsOfPieces(survey, search).intersection(open);
  const proposals = (fonts.size > 0 ? conclude(survey, search) : []).filter(
    (proposal) => fonts.has(survey.glyphs[proposal.glyphs[0]].font) && isNew(search.entries, proposal, hasOcr),
  );
  return {
    source: hasOcr ? "ocr" : "look-alike",
    joint: true,
    proposals,
    readings: [],
    words,
    notes: [],
    incomplete: session.outcome.incomplete,
  };
}
