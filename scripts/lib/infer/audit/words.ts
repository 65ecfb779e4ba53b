// The last look at a mended document, word by word. A word that fails is doubted whatever its glyphs' confidence, and
// takes OCR's reading where that is better. Nothing is asked here, so it follows every correction at once.

import { Decoder, logicalText } from "../../decode/decoder.ts";
import { wordKeyOf } from "../../decode/word-keys.ts";
import { type Entry, isClaim, type Source, SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import { commonLength, plainSpelling } from "../../unicode/spelling.ts";
import type { Evidence, RecognisedWord, Verdict } from "../types.ts";
import { isMisspelt } from "./spelling.ts";

/** The confidence of an impossible word of sure glyphs, and the most that OCR's reading of a word is given. */
const [MISSPELT, RECOGNISED] = [0.5, 0.8];
/** Above this a glyph's entry, which has weighed OCR's readings of many words, is better than one more reading. */
const FAILING = 0.25;
/** Below this confidence of its own, Tesseract is mostly wrong. */
const LEGIBLE = 0.6;
/** The share of the letters of a word's sure glyphs that OCR's reading must keep. */
const KEPT = 0.8;

/** The original font proves its words, and the language only chooses between letters that print alike. */
const UNMENDED = new Set<Source>(["original-font", "language"]);

export interface FailedWord {
  word: SurveyWord;
  text: string;
  confidence: number;
  /** Of its glyphs. */
  entries: Entry[];
}

/** An author's slip is no doubt of ours, so only the words of mended fonts are tested. */
function mendedFonts({ fonts, glyphs }: Survey, entries: readonly Entry[]): boolean[] {
  return fonts.map((font) =>
    font.glyphs.some((id) => {
      const { source, text } = entries[id];
      return !glyphs[id].blank && !isClaim(source) && !UNMENDED.has(source) && text !== glyphs[id].claims[0]?.text;
    }),
  );
}

/** The words that are impossible, or likelier wrong than right. Those that have an entry of their own are left out. */
export function failedWords(survey: Survey, { maps }: Verdict): FailedWord[] {
  const decoder = new Decoder(survey, maps);
  const isMended = mendedFonts(survey, decoder.entries);
  if (!isMended.includes(true)) return [];
  const spanned = Map.groupBy(
    survey.words.filter(({ spans }) => spans),
    ({ glyphs }) => `${glyphs}`,
  );
  return survey.words.flatMap((word): FailedWord[] => {
    const { glyphs } = word;
    const isTested = glyphs.some((id) => isMended[survey.glyphs[id].font]) && !glyphs.every((id) => decoder.plain[id]);
    if (!isTested || decoder.wordEntry(glyphs)) return [];
    const decoded = decoder.decodeGlyphs(word);
    const [text, { confidence }] = [logicalText(decoded), decoded];
    if (confidence >= FAILING && !isMisspelt(text)) return [];
    // An entry for a word holds wherever its glyphs are drawn, so ActualText must not read them otherwise anywhere.
    if (spanned.get(`${glyphs}`)?.some((other) => decoder.read(other) !== text)) return [];
    return [{ word, text, confidence, entries: decoder.entriesOf(glyphs) }];
  });
}

/** A reading that is impossible too, or that changes the glyphs that are sure, is no better. */
function isBetter({ text, confidence }: RecognisedWord, failed: FailedWord): boolean {
  if (failed.confidence >= SURE || confidence < LEGIBLE || isMisspelt(text) || !/\p{L}/u.test(text)) return false;
  const letters = (spelt: string): string => [...plainSpelling(spelt).replace(/<\w+>/g, "")].sort().join("");
  const sure = letters(failed.entries.map((entry) => (entry.confidence >= SURE ? entry.text : "")).join(""));
  return sure.length > 0 ? commonLength(sure, letters(text)) >= KEPT * sure.length : failed.entries.length > 2;
}

/** Adds an entry to the verdict's maps for each word that fails, unless a glyph's own doubt says all that is known. */
export function auditWords(survey: Survey, evidence: readonly Evidence[], verdict: Verdict): Verdict {
  if (evidence.length === 0) return verdict;
  const read = Map.groupBy(
    evidence.flatMap(({ words }) => words ?? []).sort((a, b) => b.confidence - a.confidence),
    ({ glyphs }) => `${glyphs}`,
  );
  for (const failed of failedWords(survey, verdict)) {
    const { word, text, confidence, entries } = failed;
    const { font, key } = wordKeyOf(survey, word.glyphs);
    const reading = read.get(`${word.glyphs}`)?.find((each) => isBetter(each, failed));
    if (reading && reading.text.normalize() !== text) {
      const own = { text: reading.text.normalize(), confidence: RECOGNISED * reading.confidence };
      verdict.maps[font].set(key, { ...own, source: "ocr" });
    } else if (confidence >= SURE && !text.includes(UNKNOWN_TEXT)) {
      // A person's glyphs spell what the person saw.
      const unchecked = entries.find(({ source }) => source !== "manual");
      if (unchecked) verdict.maps[font].set(key, { text, source: unchecked.source, confidence: MISSPELT });
    }
  }
  return verdict;
}
