// Asks a word list which texts of a glyph make words. It names glyphs, and never changes the spelling of any one word.

import { hasRightToLeft } from "../../unicode/bidi.ts";
import { readWord } from "../../unicode/decode.ts";
import { isLetter, isMark, scriptOf } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { remainder } from "../known-text/remainder.ts";
import { syllablesOf } from "../known-text/syllables.ts";
import type { Place, WordList } from "./word-list.ts";

/** One occurrence of a glyph: its syllable as the texts of its glyphs, and the syllables on either side in its word. */
export interface Occurrence {
  before: string[];
  pieces: string[];
  at: number;
  after: string;
}

/** Almost any two letters start some word. */
const BY_CHANCE = 2;
const MOST_CONTEXT = 8;
const WHOLE_WORD = 2;
/** For a match that starts inside the word, as in a compound or a script without spaces. */
const INNER_START = 1.5;
const MOST_BEFORE = 5;
const LONGEST_SYLLABLE = 7;
const MOST_FILLERS = 40;

/** A text as the lists store it. Their Arabic and Hebrew have no vowel marks. */
export function composed(text: string): string {
  const spelt = plainSpelling(text).normalize();
  return hasRightToLeft(spelt) ? spelt.replace(/\p{M}/gu, "") : spelt;
}

/** `texts` has the present text of each glyph, by id. */
export function occurrenceOf(glyphs: readonly number[], glyph: number, texts: readonly string[]): Occurrence {
  const pieces = glyphs.map((id) => texts[id]);
  const at = glyphs.indexOf(glyph);
  const syllables = syllablesOf(pieces);
  // The lists are in the order typed.
  if (hasRightToLeft(pieces.join(""))) syllables.reverse();
  const own = syllables.findIndex(({ start, end }) => start <= at && at < end);
  const before = syllables.slice(Math.max(0, own - MOST_BEFORE), own).map(({ text }) => composed(text));
  const after = syllables.slice(own + 1).reduce((all, { text }) => all + composed(text), "");
  const { start, end } = syllables[own];
  return {
    before: before.slice(before.findLastIndex((text) => !isLetter(text)) + 1),
    pieces: pieces.slice(start, end),
    at: at - start,
    after: after.replace(/[^\p{L}\p{M}].*/su, ""),
  };
}

/** Each place that the syllables before lead to, from any of them on, with what that much context is worth. */
function approaches(list: WordList, { before }: Occurrence): { place: Place; worth: number; isFirst: boolean }[] {
  return [...before.keys(), before.length].flatMap((start) => {
    const prefix = before.slice(start).join("");
    const { place, length } = list.follow(prefix);
    return length < prefix.length
      ? []
      : [{ place, worth: prefix.length - (start > 0 ? INNER_START : 0), isFirst: start === 0 }];
  });
}

function worthAfter(list: WordList, place: Place, after: string, isFirst: boolean): number {
  const end = list.follow(after, place);
  return end.length + (isFirst && end.place.endsWord && end.length === after.length ? WHOLE_WORD : 0);
}

/** From 0 to 1: how many letters around the glyph some word shares with the occurrence, if the glyph has this text. */
export function wordSupport(lists: readonly WordList[], occurrence: Occurrence, text: string): number {
  // The lists have no punctuation, so a mark at a word's edge is as good as the word without it.
  const isAtEdge = occurrence.pieces.length === 1 && (occurrence.before.length === 0 || occurrence.after === "");
  if (isAtEdge && /^\p{P}+$/u.test(text)) return support(lists, occurrence, "");
  // Writers differ on where to put a nukta, so a word without it speaks for the word with it.
  const bare = composed(text).replace(/[़਼]/g, "");
  return Math.max(support(lists, occurrence, text), bare === composed(text) ? 0 : support(lists, occurrence, bare));
}

function support(lists: readonly WordList[], occurrence: Occurrence, text: string): number {
  const syllable = composed(readWord(occurrence.pieces.with(occurrence.at, text)));
  const own = composed(occurrence.pieces.toSpliced(occurrence.at, 1).join("")).replace(/<\w+>/g, "").length;
  let best = 0;
  for (const list of lists) {
    if (!list.judges(text)) continue;
    for (const { place, worth, isFirst } of approaches(list, occurrence)) {
      const through = list.follow(syllable, place);
      if (through.length === syllable.length)
        best = Math.max(best, worth + own + worthAfter(list, through.place, occurrence.after, isFirst));
    }
  }
  return Math.max(0, Math.min(best, MOST_CONTEXT) - BY_CHANCE) / (MOST_CONTEXT - BY_CHANCE);
}

const syllablesAt = new WeakMap<Place, [string, Place][]>();

/** Each syllable that some word has at this place, with where it leads. */
function syllablesFrom(list: WordList, start: Place): [string, Place][] {
  let found = syllablesAt.get(start);
  if (found) return found;
  found = [];
  for (const [letter, place] of list.from(start)) if (isLetter(letter)) found.push([letter, place]);
  // The list grows as it is walked, by one character at a time.
  for (const [syllable, place] of found) {
    const takesLetter = syllable.at(-1) === scriptOf(syllable)?.virama;
    for (const [letter, next] of syllable.length < LONGEST_SYLLABLE ? list.from(place) : [])
      if (isMark(letter) || (takesLetter && isLetter(letter))) found.push([syllable + letter, next]);
  }
  syllablesAt.set(start, found);
  return found;
}

/** The texts of the glyph with which the occurrence is part of some word, those that share the most letters with it first. */
export function wordFillers(lists: readonly WordList[], occurrence: Occurrence): string[] {
  const found = new Map<string, number>();
  for (const list of lists) {
    for (const { place, worth, isFirst } of approaches(list, occurrence)) {
      if (worth + occurrence.after.length < 2 || (place === list.start && !isFirst)) continue;
      for (const [syllable, end] of syllablesFrom(list, place)) {
        const total = worth + worthAfter(list, end, occurrence.after, isFirst);
        if (total > BY_CHANCE + 1 && total > (found.get(syllable) ?? 0)) found.set(syllable, total);
      }
    }
  }
  return [...found]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_FILLERS)
    .flatMap(([syllable]) => remainder(occurrence.pieces, occurrence.at, syllable) || []);
}
