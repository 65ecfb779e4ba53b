// From the words that were chosen to map entries: one for each ligature, and one for a whole drawn word where those
// do not spell it, as where it holds a space.

import { Decoder } from "../../decode/decoder.ts";
import { type FontMap, keyOf } from "../../maps/types.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import type { Proposal } from "../types.ts";
import type { Ligature } from "./ligatures.ts";
import type { Slot, Word } from "./sentence.ts";

/** A drawn word, with its ligatures and the words that they make in logical order. */
export interface ReadWord {
  word: SurveyWord;
  ligatures: Ligature[];
  slots: Slot[];
  words: Word[];
}

/** Each vowel sign follows the letter that stands as far along the ligature as it does. */
function withVowels(text: string, { vowels, left, right }: Ligature): string {
  const letters = [...text];
  for (const { sign, x } of vowels) {
    const at = Math.floor((letters.length * (right - x)) / (right - left || 1));
    letters[Math.max(0, Math.min(letters.length - 1, at))] += sign;
  }
  return letters.join("");
}

function textOf({ ligatures, slots, words }: ReadWord): string {
  const texts = words.map(({ start, parts }) =>
    parts.map((part, at) => withVowels(part, ligatures[start + at])).join(""),
  );
  return texts.reduce((all, text, at) => {
    const isParted =
      slots[words[at].start].space > 0 ? !/^[۔،؛؟]/.test(text) : /[\p{L}\p{M}۔،؛؟]$/u.test(all) && /^\p{L}/u.test(text);
    return all + (isParted ? " " : "") + text;
  });
}

/** Each ligature with the text that it is most often given, and the mean probability of its words that have that text. */
function ligatureKeys(read: readonly ReadWord[]): Proposal[] {
  const sightings = read.flatMap(({ ligatures, words }) =>
    words.flatMap(({ start, parts, probability }) =>
      parts.flatMap((part, at) => {
        const ligature = ligatures[start + at];
        return ligature.sign === undefined
          ? [{ glyphs: ligature.glyphs, text: withVowels(part, ligature), probability }]
          : [];
      }),
    ),
  );
  return [...Map.groupBy(sightings, ({ glyphs }) => `${glyphs}`).values()].map((own) => {
    const votes = new Map<string, number>();
    for (const { text, probability } of own) votes.set(text, (votes.get(text) ?? 0) + probability / own.length);
    const [text, confidence] = [...votes].reduce((best, each) => (each[1] > best[1] ? each : best));
    return { glyphs: own[0].glyphs, text, confidence };
  });
}

export function proposalsOf(survey: Survey, all: readonly ReadWord[]): Proposal[] {
  const read = all.filter(({ words }) => words.length > 0);
  const keys = ligatureKeys(read);
  const maps = survey.fonts.map((): FontMap => new Map());
  for (const { glyphs, text, confidence } of keys) {
    const drawn = glyphs.map((id) => survey.glyphs[id]);
    maps[drawn[0].font].set(keyOf(...drawn.map(({ code }) => code)), { text, source: "look-alike", confidence });
  }
  const decoder = new Decoder(survey, maps);
  const wholes = read.flatMap((each): Proposal[] => {
    const { word, words } = each;
    const [text, confidence] = [textOf(each).normalize(), Math.min(...words.map(({ probability }) => probability))];
    const isSpelt = decoder.read(word) === text && Math.abs(decoder.decode(word).confidence - confidence) < 0.1;
    return isSpelt ? [] : [{ glyphs: word.glyphs, text, confidence, wholeWord: true }];
  });
  return [...keys, ...wholes];
}
