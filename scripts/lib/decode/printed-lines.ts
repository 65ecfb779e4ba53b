import { unpackRuns, type WordRun } from "../read/words/lines.ts";
import { readingOrder } from "../read/words/reading-order.ts";
import { hasRightToLeft, logicalOrder } from "../unicode/bidi.ts";
import { findCutWords } from "./breaks.ts";
import type { DecodedWord } from "./decoder.ts";
import { findPhrases, withPhrase } from "./phrases.ts";

/** One cluster of one of a page's words, with its text as it reads in the line. */
export interface ClusterRef {
  word: number;
  cluster: number;
  text: string;
  /** Only where a phrase gives the text. */
  confidence?: number;
}

/** A word of a line, which has some text. */
export interface PrintedWord {
  decoded: Pick<DecodedWord, "text" | "confidence">;
  /** The word of the page's layout, or the clusters of a reordered one. */
  origin: number | ClusterRef[];
  /** The run that its leftmost glyph lies in. */
  run: WordRun;
}

/** The part of a printed line that lies in one column; a row of a table is one line. Every output starts from it. */
export interface PrintedLine {
  /** From left to right. */
  runs: WordRun[];
  rightToLeft: boolean;
  /** Only for a line whose words are not those drawn, or not in their order: its words in logical order. Any other reads as its runs stand. */
  logical: ClusterRef[][] | undefined;
}

function inLogicalOrder(runs: WordRun[], wordAt: (word: number) => DecodedWord, rightToLeft: boolean): ClusterRef[][] {
  const visual: ClusterRef[] = [];
  for (const run of runs) {
    for (let word = run.firstWord; word < run.endWord; word++) {
      if (visual.length > 0) visual.push({ word: -1, cluster: -1, text: " " });
      for (const [cluster, { text }] of wordAt(word).clusters.entries()) visual.push({ word, cluster, text });
    }
  }
  const words: ClusterRef[][] = [[]];
  for (const { index, text } of logicalOrder(
    visual.map((each) => each.text),
    rightToLeft,
  )) {
    if (visual[index].word < 0) words.push([]);
    else words[words.length - 1].push({ ...visual[index], text: text.trimEnd() });
    if (visual[index].word >= 0 && text.endsWith(" ")) words.push([]);
  }
  return words.filter((word) => word.length > 0);
}

/** The lines of a page with no right-to-left letters, in reading order. */
export function leftToRightLines(packed: Float32Array): PrintedLine[] {
  return readingOrder(unpackRuns(packed), false).map((runs) => ({ runs, rightToLeft: false, logical: undefined }));
}

/** Whether a word's text may be other in its line than alone. */
export function dependsOnLine({ rightToLeft, phrases, mayContinue }: DecodedWord): boolean {
  return rightToLeft || phrases !== undefined || mayContinue === true;
}

/** A page's lines in reading order. `ids` gives each of its words' place in `decoded`. */
export function printedLines(ids: Int32Array, packed: Float32Array, decoded: readonly DecodedWord[]): PrintedLine[] {
  const wordAt = (word: number): DecodedWord => decoded[ids[word]];
  let pageBalance = 0;
  let mixed = false;
  for (let word = 0; word < ids.length; word++) {
    pageBalance += decoded[ids[word]].balance;
    mixed ||= dependsOnLine(decoded[ids[word]]) || decoded[ids[word]].parted;
  }
  if (!mixed) return leftToRightLines(packed);
  return readingOrder(unpackRuns(packed), pageBalance > 0).map((runs) => {
    const places = placesOf({ runs });
    const words = places.map(wordAt);
    const phrases = [...findPhrases(places, wordAt), ...findCutWords(places, wordAt)];
    const hasLetters = words.some((word) => word.rightToLeft) || phrases.some(({ text }) => hasRightToLeft(text));
    if (!hasLetters && phrases.length === 0 && !words.some((word) => word.parted))
      return { runs, rightToLeft: false, logical: undefined };
    const rightToLeft = hasLetters && (pageBalance > 0 || words.reduce((sum, word) => sum + word.balance, 0) > 0);
    return { runs, rightToLeft, logical: phrases.reduce(withPhrase, inLogicalOrder(runs, wordAt, rightToLeft)) };
  });
}

/** The places of a line's drawn words among the page's, from left to right. */
export function placesOf({ runs }: Pick<PrintedLine, "runs">): number[] {
  return runs.flatMap(({ firstWord, endWord }) =>
    Array.from({ length: endWord - firstWord }, (_, at) => firstWord + at),
  );
}

/** The widest run, which gives the line its size, angle and baseline. */
export function mainRun({ runs }: PrintedLine): WordRun {
  return runs.reduce((widest, run) => (run.u1 - run.u0 > widest.u1 - widest.u0 ? run : widest));
}

/** In logical order. */
export function wordsOf({ runs, logical }: PrintedLine, ids: Int32Array, all: readonly DecodedWord[]): PrintedWord[] {
  const words: PrintedWord[] = [];
  if (!logical) {
    for (const run of runs)
      for (let origin = run.firstWord; origin < run.endWord; origin++)
        if (all[ids[origin]].text !== "") words.push({ decoded: all[ids[origin]], origin, run });
    return words;
  }
  for (const origin of logical) {
    const text = origin.map((ref) => ref.text).join("");
    const confidence = origin.reduce(
      (lowest, ref) => Math.min(lowest, ref.confidence ?? all[ids[ref.word]].confidence),
      1,
    );
    const first = origin.reduce((least, { word }) => Math.min(least, word), Infinity);
    const run = runs.find(({ firstWord, endWord }) => firstWord <= first && first < endWord) ?? runs[0];
    if (text !== "") words.push({ decoded: { text, confidence }, origin, run });
  }
  return words;
}
