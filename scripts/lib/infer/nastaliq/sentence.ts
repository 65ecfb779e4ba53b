// Chooses the ligatures of a stretch of print, and where its words end, by the forward-backward algorithm over words.
import { NON_JOINING } from "../../unicode/characters.ts";
import { spellingScore, wordScore } from "./lexicon.ts";
import type { Match } from "./templates.ts";

/** A ligature, or a sign that is none, in logical order. */
export interface Slot {
  matches: Match[];
  /** The log-odds, by the print alone, of a space before it. */
  space: number;
}

/** The slots from `start` up to `end` as one word. */
export interface Word {
  start: number;
  end: number;
  parts: string[];
  score: number;
  probability: number;
}

const MOST_LIGATURES = 7;
const BEAM = 40;
const LETTERS = /^[\u0621-\u064A\u0671-\u06D3]+$/;
/** After any other letter, the next ligature starts a word. */
const MAY_GO_ON = new RegExp(`[${NON_JOINING}]$`);
/** The log probability of a digit, a stop or a foreign letter. */
const SIGN = -4;
/** The powers of the word list, which is of another genre than most pages, and of the whole score. */
const LANGUAGE = 0.7;
const TEMPER = 0.7;

function wordsFrom(slots: readonly Slot[], start: number): Word[] {
  const words: Word[] = [];
  let beam = [{ parts: [] as string[], picture: start > 0 ? slots[start].space : 0, spelling: 0 }];
  for (let end = start + 1; end <= Math.min(slots.length, start + MOST_LIGATURES) && beam.length > 0; end++) {
    const longer = beam.flatMap(({ parts, picture, spelling }) => {
      const before = parts.join("");
      const mayFollow = (text: string): boolean =>
        before === "" || (LETTERS.test(before + text) && (MAY_GO_ON.test(before) || text === "ء"));
      return slots[end - 1].matches
        .filter(({ text }) => mayFollow(text))
        .map(({ text, score }) => ({
          parts: [...parts, text],
          picture: picture + score,
          spelling: spelling + spellingScore(before, text),
        }));
    });
    beam = longer.sort((a, b) => b.picture + b.spelling / 2 - a.picture - a.spelling / 2).slice(0, BEAM);
    for (const { parts, picture } of beam) {
      const text = parts.join("");
      const score = TEMPER * (picture + LANGUAGE * (LETTERS.test(text) ? wordScore(text) : SIGN));
      words.push({ start, end, parts, score, probability: 0 });
    }
  }
  return words;
}

function logSum(a: number, b: number): number {
  const top = Math.max(a, b);
  return top === -Infinity ? top : top + Math.log(Math.exp(a - top) + Math.exp(b - top));
}

/** The likeliest words, each with its posterior probability. */
export function chooseWords(slots: readonly Slot[]): Word[] {
  const lattice = [...slots.keys()].flatMap((start) => wordsFrom(slots, start));
  const [forward, backward, best] = [0, slots.length, 0].map((origin) =>
    Array.from({ length: slots.length + 1 }, (_, at) => (at === origin ? 0 : -Infinity)),
  );
  const last: Word[] = [];
  for (const word of lattice) {
    const { start, end, score } = word;
    forward[end] = logSum(forward[end], forward[start] + score);
    if (best[start] + score > best[end]) [best[end], last[end]] = [best[start] + score, word];
  }
  for (const { start, end, score } of lattice.toReversed())
    backward[start] = logSum(backward[start], backward[end] + score);
  const words: Word[] = [];
  for (let word = last[slots.length]; word; word = last[word.start])
    words.unshift({
      ...word,
      probability: Math.exp(forward[word.start] + word.score + backward[word.end] - backward[0]),
    });
  return words;
}
