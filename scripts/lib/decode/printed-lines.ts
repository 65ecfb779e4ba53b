import { unpackRuns, type WordRun } from "../read/words/lines.ts";
import { readingOrder } from "../read/words/reading-order.ts";
import { logicalOrder } from "../unicode/bidi.ts";
import type { DecodedWord } from "./decoder.ts";

/** One cluster of one of a page's words, with its text as it reads in the line. */
export interface ClusterRef {
  word: number;
  cluster: number;
  text: string;
}

export interface PrintedLine {
  /** From left to right. */
  runs: WordRun[];
  rightToLeft: boolean;
  /** Only for a line with right-to-left letters: its words in logical order. Any other reads as its runs stand. */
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
    else words[words.length - 1].push({ ...visual[index], text });
  }
  return words.filter((word) => word.length > 0);
}

/** The lines of a page with no right-to-left letters, in reading order. */
export function leftToRightLines(packed: Float32Array): PrintedLine[] {
  return readingOrder(unpackRuns(packed), false).map((runs) => ({ runs, rightToLeft: false, logical: undefined }));
}

/** A page's lines in reading order. `ids` gives each of its words' place in `decoded`. */
export function printedLines(ids: Int32Array, packed: Float32Array, decoded: readonly DecodedWord[]): PrintedLine[] {
  const wordAt = (word: number): DecodedWord => decoded[ids[word]];
  let pageBalance = 0;
  let mixed = false;
  for (let word = 0; word < ids.length; word++) {
    const { balance, rightToLeft } = decoded[ids[word]];
    pageBalance += balance;
    mixed ||= rightToLeft;
  }
  if (!mixed) return leftToRightLines(packed);
  return readingOrder(unpackRuns(packed), pageBalance > 0).map((runs) => {
    const words = runs.flatMap((run) => Array.from(ids.subarray(run.firstWord, run.endWord), (id) => decoded[id]));
    if (!words.some((word) => word.rightToLeft)) return { runs, rightToLeft: false, logical: undefined };
    const rightToLeft = pageBalance > 0 || words.reduce((sum, word) => sum + word.balance, 0) > 0;
    return { runs, rightToLeft, logical: inLogicalOrder(runs, wordAt, rightToLeft) };
  });
}
