// Languages of one script that type different characters for one glyph: Arabic ي and Persian ی, Bengali র and Assamese ৰ.
import type { Form } from "./forms.ts";

/** Persian and Urdu have these letters, or their dots and bar, in at least this share of their text. */
const PERSIAN_LETTERS = "پچژگ\uFBB9\uFBBC";
const PERSIAN_SHARE = 0.004;
const NOT_PERSIAN = /[يىكٮںە٠-٩ৰৱ]/g;
const NOT_ARABIC = /[یکھہە۰-۹ৰৱ]/g;
/** Fonts that draw dots apart use these for the bare tooth, so their glyphs show nothing of the language. */
const TEETH = "ىٮں";
const DOT_ABOVE = "\uFBB2";

export class Language {
  /** How often the document shows each letter for certain. */
  readonly letters: Map<string, number>;
  private readonly persian: boolean;
  private readonly dotsApart: boolean;

  constructor(letters: ReadonlyMap<string, number>, arabicGlyphs: number) {
    const persian = [...PERSIAN_LETTERS].reduce((sum, letter) => sum + (letters.get(letter) ?? 0), 0);
    this.persian = persian > PERSIAN_SHARE * arabicGlyphs;
    this.dotsApart = letters.has(DOT_ABOVE);
    this.letters = new Map([...letters].filter(([letter]) => !(this.dotsApart && TEETH.includes(letter))));
  }

  /** True if the text has a letter of another language, and one that the document never shows for certain. */
  isForeign(text: string): boolean {
    return !!text.match(this.persian ? NOT_PERSIAN : NOT_ARABIC)?.some((letter) => !this.letters.has(letter));
  }

  /** In Persian a tooth is named by the Farsi yeh, so that the decoder makes that letter of it and two dots below. */
  withOwnLetters(candidates: readonly Form[]): readonly Form[] {
    const tooth = this.persian && this.dotsApart && candidates.find(({ text }) => text === "ى" || text === "ٮ");
    return tooth ? [...candidates.filter(({ text }) => text !== "ی"), { ...tooth, text: "ی" }] : candidates;
  }
}
