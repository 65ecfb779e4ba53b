// Reads printed words of one document, each in the language that suits it.

import { memoize, remember } from "../../base/memo.ts";
import type { Bitmap } from "../../base/raster/bitmap.ts";
import { type Entry, SURE } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { languagesOf, packageFor } from "../../read/tesseract/languages.ts";
import type { RunOptions } from "../../read/tesseract/tesseract.ts";
import { readWord } from "../../unicode/decode.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { examine } from "../look-alike/examine.ts";
import type { Evidence, Inquiry, RecognisedWord } from "../types.ts";
import { chooseLanguages, languagesByWords, type ScriptHint } from "./choose-language.ts";
import { LineReader } from "./line-reader.ts";
import { type Specimen, type Style, Typesetter } from "./specimens.ts";
import { readWordList, type WordList } from "./word-list.ts";

const TRIAL_WORDS = 12;
const WORDS_LOOKED_UP = 80;
/** Letters, and the punctuation of a script, which a language's model may not have. */
const OWN_CHARACTERS = /(?![ -~])\p{L}|[،؛؟]|(?!\p{Script=Common})\p{P}/gu;

/** A list grows as it is walked, so it lives no longer than the document. */
const wordListsFor = remember((_: Survey) => memoize(readWordList));

interface Drawn {
  glyphs: number[];
  picture: Bitmap;
}

/** Tesseract writes a danda as a bar, one long dash as several short ones, and the Thai and Lao vowel am in two parts. */
export function tidied(read: string, glyphs: readonly number[], script: string): string {
  const text = read.replace(/ํ([่-๋]?)า/g, "$1ำ").replace(/ໍ([່-໋]?)າ/g, "$1ຳ");
  const repeats = glyphs.some((id, at) => id === glyphs[at - 1]);
  const dashed = repeats ? text : text.replace(/[-–—]{2,}/g, "—").replace(/[|।]{2}/g, "॥");
  return /^(Devanagari|Bengali|Gurmukhi|Oriya)$/.test(script) ? dashed.replaceAll("|", "।") : dashed;
}

export class OcrSession {
  private readonly inquiry: Inquiry;
  private readonly reader: LineReader;
  private readonly typesetter: Typesetter;
  private readonly notes: string[] = [];
  private readonly languages = new Map<string, string[]>();
  private readonly wordList: (language: string) => WordList | undefined;
  private readonly alphabet = memoize((language: string) => this.wordList(language)?.letters.join("").normalize("NFD"));

  constructor(inquiry: Inquiry, options: RunOptions = {}) {
    this.inquiry = inquiry;
    this.wordList = wordListsFor(inquiry.survey);
    this.reader = new LineReader(options, !inquiry.survey.encrypted);
    this.typesetter = new Typesetter(inquiry.survey);
  }

  /** What the report should say of the session. */
  get outcome(): Pick<Evidence, "notes" | "incomplete"> {
    const { failure } = this.reader;
    return failure ? { notes: [failure.message], incomplete: failure.status !== "missing" } : { notes: this.notes };
  }

  /** The word lists of the languages that were chosen for the text's script. */
  wordLists(text: string): WordList[] {
    return (this.languages.get(scriptOf(text)?.name ?? "") ?? []).flatMap((language) => this.wordList(language) ?? []);
  }

  /** `entries` are the glyphs' present texts, which tell the script. A later `attempt` takes another language if one suits. */
  async read(
    specimens: readonly Specimen[],
    entries: readonly Entry[],
    style: Style,
    attempt = 0,
  ): Promise<RecognisedWord[]> {
    const hinted = specimens.flatMap((specimen) => {
      const picture = this.typesetter.draw(specimen, style);
      return picture ? [{ glyphs: specimen.glyphs, picture, hint: this.hintOf(specimen, entries, attempt) }] : [];
    });
    const words: RecognisedWord[] = [];
    for (const [script, drawn] of Map.groupBy(hinted, ({ hint }) => hint.script)) {
      const certain = drawn.filter(({ hint }) => hint.certain).length > drawn.length / 2;
      const languages = this.languages.get(script) ?? (await this.choose(drawn, { script, certain }, entries));
      this.languages.set(script, languages);
      if (languages.length === 0) continue;
      const language = languages[attempt % languages.length];
      const legible = drawn.filter(({ glyphs }) => this.knows(language, glyphs, entries));
      const pictures = legible.map(({ picture }) => picture);
      for (const [at, { text, confidence }] of (await this.reader.read(pictures, language)).entries()) {
        const { glyphs } = legible[at];
        if (text) words.push({ glyphs, text: tidied(text, glyphs, script), confidence });
      }
    }
    return words;
  }

  private scriptsOf(glyph: number): string[] {
    const { survey, settings } = this.inquiry;
    const shares = examine(survey, settings).scripts(survey.glyphs[glyph].font);
    return shares.map(({ script }) => script);
  }

  private hintOf({ glyphs }: Specimen, entries: readonly Entry[], attempt: number): ScriptHint {
    const known = glyphs.flatMap((id) => (entries[id].confidence > 0.8 && scriptOf(entries[id].text)?.name) || []);
    const times = (name: string): number => known.filter((each) => each === name).length;
    if (known.length >= glyphs.length / 3)
      return { script: known.reduce((a, b) => (times(b) > times(a) ? b : a)), certain: true };
    // A word of which the first reading made nothing may be in the font's other script.
    const isStranger = attempt > 0 && glyphs.length > 2 && glyphs.every((id) => entries[id].confidence < 0.8);
    return { script: this.scriptsOf(glyphs[0])[isStranger ? 1 : 0] ?? "Latin", certain: false };
  }

  /** A language cannot speak against a character that it does not know, as Arabic does not know the Persian letters. */
  private knows(language: string, glyphs: readonly number[], entries: readonly Entry[]): boolean {
    const known = this.alphabet(language);
    const isKnown = (character: string): boolean => !known || known.includes(character);
    return glyphs.every(
      (id) =>
        entries[id].confidence < 0.5 || (plainSpelling(entries[id].text).match(OWN_CHARACTERS) ?? []).every(isKnown),
    );
  }

  /** The document's first words in the script, as they read at present. */
  private wordsIn(script: string, entries: readonly Entry[]): string[] {
    const isLegible = (id: number): boolean => entries[id].confidence >= 0.5;
    return this.inquiry.survey.words
      .values()
      .filter(({ glyphs }) => glyphs.length > 2 && scriptOf(entries[glyphs[1]].text)?.name === script)
      .filter(({ glyphs }) => glyphs.every(isLegible))
      .flatMap(({ glyphs }) => readWord(glyphs.map((id) => entries[id].text)).match(/[\p{L}\p{M}]{3,}/gu) ?? [])
      .take(WORDS_LOOKED_UP)
      .toArray();
  }

  private async choose(drawn: readonly Drawn[], hint: ScriptHint, entries: readonly Entry[]): Promise<string[]> {
    const installed = await this.reader.languages();
    const own = languagesOf(hint.script).filter((language) => installed.includes(language));
    if (own.length === 0) {
      this.notes.push(
        `Tesseract has no language that reads what looks like ${hint.script}. Install ${packageFor(hint.script)}.`,
      );
      return [];
    }
    // Words with wrong pieces in them are in no list, but one letter of its own can tell a language.
    const sure = [...entries.keys()].filter(
      (id) => entries[id].confidence >= SURE && scriptOf(entries[id].text)?.name === hint.script,
    );
    const lacking = own.map((language) => sure.filter((id) => !this.knows(language, [id], entries)).length);
    const able = own.filter((_, at) => lacking[at] <= Math.min(...lacking) + 1);
    let found = languagesByWords(able, this.wordsIn(hint.script, entries), this.wordList);
    if (found.length === 0) {
      const stride = Math.ceil(drawn.length / TRIAL_WORDS);
      const trial = drawn.filter((_, at) => at % stride === 0).map(({ picture }) => picture);
      // A few stray words are no reason to try another script.
      const certain = hint.certain || drawn.length < TRIAL_WORDS / 2;
      const rivals = certain ? [] : this.scriptsOf(drawn[0].glyphs[0]);
      const usable = installed.filter((language) => able.includes(language) || !own.includes(language));
      found = await chooseLanguages(this.reader, usable, trial, { ...hint, certain, rivals });
    }
    const unread = (language: string): number =>
      drawn.filter(({ glyphs }) => !this.knows(language, glyphs, entries)).length;
    return found.filter((language) => unread(language) <= Math.min(...found.map(unread)) + 0.1 * drawn.length);
  }
}
