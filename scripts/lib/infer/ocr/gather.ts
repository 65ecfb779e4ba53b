// OCR as a witness: Tesseract reads a few words for each open glyph, and reads again for those that stay in doubt.

import { memoize } from "../../base/memo.ts";
import type { Bitmap } from "../../base/raster/bitmap.ts";
import type { Entry } from "../../maps/types.ts";
import { packageFor } from "../../read/tesseract/languages.ts";
import type { RunOptions } from "../../read/tesseract/tesseract.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { entriesOf } from "../entries.ts";
import { learn } from "../known-text/learn.ts";
import { examine } from "../look-alike/examine.ts";
import { judgePictures } from "../look-alike/gather.ts";
import { coveringSample } from "../sample.ts";
import type { Evidence, Inquiry, Reading } from "../types.ts";
import { weigh } from "../weigh/weigh.ts";
import { chooseLanguages } from "./choose-language.ts";
import { consultWordLists } from "./consult-word-lists.ts";
import { LineReader } from "./line-reader.ts";
import { type Specimen, type Style, specimensOf, Typesetter } from "./specimens.ts";
import { readWordList, type WordList } from "./word-list.ts";

/** Each round asks for so many words of each glyph, drawn in its own style. */
const ROUNDS: (Style & { words: number })[] = [
  { words: 3, margin: 0.15, stretch: 1 },
  { words: 6, margin: 0.07, stretch: 1.12 },
  { words: 8, margin: 0.2, stretch: 0.92 },
];
/** A glyph this sure is not read again. */
const SETTLED = 0.95;
const TRIAL_WORDS = 12;
/** What a word is worth when it is read once more. */
const AGAIN = 0.6;

interface Drawn {
  glyphs: number[];
  picture: Bitmap;
}

interface Hint {
  script: string;
  /** It comes from glyphs that are known, not from the look of the font. */
  certain: boolean;
}

/** Tesseract writes a danda as a bar, and one long dash as several short ones. */
function tidied(text: string, glyphs: readonly number[], script: string): string {
  const repeats = glyphs.some((id, at) => id === glyphs[at - 1]);
  const dashed = repeats ? text : text.replace(/[-–—]{2,}/g, "—").replace(/[|।]{2}/g, "॥");
  return /^(Devanagari|Bengali|Gurmukhi|Oriya)$/.test(script) ? dashed.replaceAll("|", "।") : dashed;
}

/** The languages chosen for one document, and the words read so far. */
class OcrSession {
  readonly readings: Reading[] = [];
  readonly notes: string[] = [];
  private readonly inquiry: Inquiry;
  private readonly reader: LineReader;
  private readonly installed: string[];
  private readonly typesetter: Typesetter;
  private readonly languages = new Map<string, string[]>();
  private readonly wordList = memoize(readWordList);
  private readonly alphabet = memoize((language: string) => this.wordList(language)?.letters.join("").normalize("NFD"));
  private readonly wordsRead = new Set<string>();

  constructor(inquiry: Inquiry, reader: LineReader, installed: string[]) {
    this.inquiry = inquiry;
    this.reader = reader;
    this.installed = installed;
    this.typesetter = new Typesetter(inquiry.survey);
  }

  private hintOf({ glyphs }: Specimen, entries: readonly Entry[], round: number): Hint {
    const { survey, settings } = this.inquiry;
    const known = glyphs.flatMap((id) => (entries[id].confidence > 0.8 && scriptOf(entries[id].text)?.name) || []);
    const times = (name: string): number => known.filter((each) => each === name).length;
    if (known.length >= glyphs.length / 3)
      return { script: known.reduce((a, b) => (times(b) > times(a) ? b : a)), certain: true };
    const scripts = examine(survey, settings).scripts(survey.glyphs[glyphs[0]].font);
    // A word of which the first reading made nothing may be in the font's other script.
    const isStranger = round > 0 && glyphs.length > 2 && glyphs.every((id) => entries[id].confidence < 0.8);
    return { script: (isStranger ? scripts[1] : scripts[0])?.script ?? "Latin", certain: false };
  }

  /** A language cannot speak against a letter that it does not know, as Arabic does not know the Persian ones. */
  private knows(language: string, glyphs: readonly number[], entries: readonly Entry[]): boolean {
    const known = this.alphabet(language);
    const isKnown = (letter: string): boolean => !known || known.includes(letter);
    return glyphs.every(
      (id) =>
        entries[id].confidence < 0.5 ||
        (plainSpelling(entries[id].text).match(/(?![ -~])\p{L}|[،؛؟]/gu) ?? []).every(isKnown),
    );
  }

  private async languagesFor(drawn: readonly Drawn[], hint: Hint, entries: readonly Entry[]): Promise<string[]> {
    const chosen = this.languages.get(hint.script);
    if (chosen) return chosen;
    const stride = Math.ceil(drawn.length / TRIAL_WORDS);
    const trial = drawn.filter((_, at) => at % stride === 0).map(({ picture }) => picture);
    // A few stray words are no reason to try every script.
    const certain = hint.certain || drawn.length < TRIAL_WORDS / 2;
    const found = await chooseLanguages(this.reader, this.installed, trial, { ...hint, certain });
    const unread = (language: string): number =>
      drawn.filter(({ glyphs }) => !this.knows(language, glyphs, entries)).length;
    const languages = found.filter(
      (language) => unread(language) <= Math.min(...found.map(unread)) + 0.1 * drawn.length,
    );
    this.languages.set(hint.script, languages);
    if (languages.length === 0 && !this.reader.failure)
      this.notes.push(
        `Tesseract has no language that reads what looks like ${hint.script}. Install ${packageFor(hint.script)}.`,
      );
    return languages;
  }

  private async readScript(
    specimens: readonly Specimen[],
    hint: Hint,
    entries: readonly Entry[],
    round: number,
  ): Promise<void> {
    const drawn = specimens.flatMap((specimen): Drawn[] => {
      const picture = this.typesetter.draw(specimen, ROUNDS[round]);
      return picture ? [{ glyphs: specimen.glyphs, picture }] : [];
    });
    const languages = drawn.length > 0 ? await this.languagesFor(drawn, hint, entries) : [];
    if (languages.length === 0) return;
    const language = languages[round % languages.length];
    const legible = drawn.filter(({ glyphs }) => this.knows(language, glyphs, entries));
    const lines = await this.reader.read(
      legible.map(({ picture }) => picture),
      language,
    );
    for (const [at, { text, confidence }] of lines.entries()) {
      const { glyphs } = legible[at];
      const weight = (0.25 + 0.75 * confidence) * (this.wordsRead.has(`${glyphs}`) ? AGAIN : 1);
      this.wordsRead.add(`${glyphs}`);
      if (text) this.readings.push({ glyphs, text: tidied(text, glyphs, hint.script), weight });
    }
  }

  /** The word lists of the languages that were chosen for the text's script. */
  wordLists(text: string): WordList[] {
    const script = scriptOf(text);
    // Tesseract stores right-to-left words backwards; their glyphs are common enough to be settled by reading.
    const languages = script && !script.rightToLeft ? this.languages.get(script.name) : undefined;
    return (languages ?? []).flatMap((language) => this.wordList(language) ?? []);
  }

  /** Reads words that show the glyphs, new words before those read already. */
  async readWords(glyphs: readonly number[], entries: readonly Entry[], round: number): Promise<void> {
    const all = specimensOf(
      this.inquiry.survey,
      new Set(glyphs),
      entries.map(({ text }) => text),
    );
    const wasRead = (specimen: Specimen): number => Number(this.wordsRead.has(`${specimen.glyphs}`));
    const sample = coveringSample(
      all.sort((a, b) => wasRead(a) - wasRead(b)),
      new Map(glyphs.map((id) => [id, ROUNDS[round].words])),
    );
    const hints = sample.map((specimen) => this.hintOf(specimen, entries, round));
    for (const script of new Set(hints.map((hint) => hint.script))) {
      const own = hints.filter((hint) => hint.script === script);
      const certain = own.filter((hint) => hint.certain).length > own.length / 2;
      await this.readScript(
        sample.filter((_, at) => hints[at].script === script),
        { script, certain },
        entries,
        round,
      );
    }
  }
}

export async function gather(inquiry: Inquiry, options: RunOptions = {}): Promise<Evidence> {
  const { survey, earlier, given } = inquiry;
  const reader = new LineReader(options);
  const session = new OcrSession(inquiry, reader, await reader.languages());
  let found: Evidence = { source: "ocr", proposals: [], readings: [], notes: [] };
  let entries = entriesOf(survey, inquiry.verdict);
  let { open } = inquiry;
  const asked = new Set(open);
  const weighed = (own: Evidence): Entry[] => entriesOf(survey, weigh(survey, [...earlier, own], given));
  for (let round = 0; round < ROUNDS.length && open.length > 0 && !reader.failure; round++) {
    await session.readWords(open, entries, round);
    if (session.readings.length === 0) break;
    found = learn(inquiry, "ocr", session.readings);
    entries = weighed(found);
    const texts = entries.map(({ text }) => text);
    const { nominees, spellings } = consultWordLists(survey, [...asked], texts, [...earlier, found], (text) =>
      session.wordLists(text),
    );
    found = { ...found, proposals: [...found.proposals, ...nominees], spellings };
    found.likenesses = judgePictures(inquiry, [...earlier, found], asked);
    entries = weighed(found);
    // Readings can also shake a glyph that seemed sure.
    const isShaken = (id: number): boolean => entries[id].confidence < (asked.has(id) ? SETTLED : 0.9);
    open = [...new Set([...open, ...found.readings.flatMap(({ glyphs }) => glyphs)])].filter(isShaken);
    for (const id of open) asked.add(id);
  }
  const { failure } = reader;
  if (!failure) return { ...found, notes: session.notes };
  return { ...found, notes: [failure.message], incomplete: failure.status !== "missing" };
}
