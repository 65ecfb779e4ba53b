// What Urdu words are likely: a word list, and for the words that it lacks, a model of their letters.
import { machine } from "#machine";
import { once } from "../../base/memo.ts";
import { NON_JOINING } from "../../unicode/characters.ts";

/** The share of running text that the list lacks. */
const UNLISTED = 0.15;
const EDGE = " ";
/** Hamza joins neither neighbour, and noon ghunna ends its word. */
const LIGATURE = new RegExp(`ء|[^${NON_JOINING}ں]*(?:(?!ء)[${NON_JOINING}ں]|(?=ء)|$)`, "g");

/** The runs of joined letters, in logical order. */
export function ligaturesOf(word: string): string[] {
  return (word.match(LIGATURE) ?? []).filter(Boolean);
}

export const lexiconBytes: () => Buffer = once(() => machine.readShipped("data/nastaliq/words.tsv.gz"));

/** From each word to its log probability. */
const words = once(() => {
  const rows = lexiconBytes().toString().trimEnd().split("\n");
  return new Map(rows.map((row): [string, number] => [row.split("\t")[0], Number(row.split("\t")[1])]));
});

/** Every ligature of the list with its rate in running text, the commonest first. */
export const ligatureRates: () => Map<string, number> = once(() => {
  const rates = new Map<string, number>();
  for (const [word, score] of words())
    for (const ligature of ligaturesOf(word)) rates.set(ligature, (rates.get(ligature) ?? 0) + Math.exp(score));
  return new Map([...rates].sort((a, b) => b[1] - a[1]));
});

/** How many words of the list hold each run of up to three letters. */
const grams = once(() => {
  const counts = new Map<string, number>();
  for (const word of words().keys()) {
    const padded = EDGE + EDGE + word + EDGE;
    for (let end = 2; end <= padded.length; end++) {
      for (let start = Math.max(0, end - 3); start <= end; start++)
        counts.set(padded.slice(start, end), (counts.get(padded.slice(start, end)) ?? 0) + 1);
    }
  }
  return counts;
});

/** A trigram model, each order smoothed towards the one below. */
function letterProbability(context: string, letter: string): number {
  const shorter = context === "" ? 1e-3 : letterProbability(context.slice(1), letter);
  return ((grams().get(context + letter) ?? 0) + 5 * shorter) / ((grams().get(context) ?? 0) + 5);
}

/** The log probability, by the letter model, that a word which starts with `before` goes on with `letters`. */
export function spellingScore(before: string, letters: string): number {
  const all = (EDGE + EDGE + before).slice(-2) + letters;
  let score = 0;
  for (let at = 2; at < all.length; at++) score += Math.log(letterProbability(all.slice(at - 2, at), all[at]));
  return score;
}

/** The log probability of a whole word. */
export function wordScore(word: string): number {
  const listed = Math.exp(words().get(word) ?? -Infinity);
  return Math.log((1 - UNLISTED) * listed + UNLISTED * Math.exp(spellingScore("", word + EDGE)));
}
