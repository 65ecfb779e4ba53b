// The words that a document uses, which tell how its broken lines are to be joined.
import type { Decoder } from "../../decode/decoder.ts";
import type { Survey } from "../../read/survey/types.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import { unpackRuns } from "../../read/words/lines.ts";
import type { Line } from "./types.ts";

export interface Vocabulary {
  /** In lower case. */
  words: Set<string>;
  /** Its typesetter breaks words. Where it does not, a hyphen at the end of a line is the author's. */
  hyphenated: boolean;
}

const WORD = /^\p{P}*([\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*)(?![-‐])\p{P}*$/u;
const OF_WORDS = /^[\p{L}\p{M}\p{P}]*$/u;
const HYPHEN = /^[-‐\u00AD]$/;
/** Compounds alone end about one line in two hundred. */
const HYPHENATED_SHARE = 0.01;

function add(words: Set<string>, text: string): void {
  const word = WORD.exec(text)?.[1];
  if (word) words.add(word.toLowerCase());
}

/** A word that only ever opens a line may be the second half of another, and is left out. */
export function vocabularyOf({ packedWords, pages }: Survey, decoder: Decoder): Vocabulary {
  const { starts, glyphs } = packedWords;
  const texts = decoder.entries.map((entry) => entry.text);
  const counts = packedWords.counts.slice();
  let [lines, broken] = [0, 0];
  for (const page of pages) {
    for (const { firstWord, endWord } of unpackRuns(page.lines)) {
      if (endWord - firstWord < 5) continue;
      counts[page.words[firstWord]]--;
      lines++;
      if (HYPHEN.test(texts[glyphs[starts[page.words[endWord - 1] + 1] - 1]])) broken++;
    }
  }
  const words = new Set<string>();
  const ofWords = texts.map((text) => OF_WORDS.test(text));
  for (let id = 0; id < counts.length; id++) {
    let [text, plain, at] = ["", true, starts[id]];
    for (; counts[id] > 0 && at < starts[id + 1] && ofWords[glyphs[at]]; at++) {
      text += texts[glyphs[at]];
      plain &&= decoder.plain[glyphs[at]];
    }
    if (at === starts[id + 1]) add(words, plain ? text : decoder.read(new TableWord(packedWords, id)));
  }
  return { words, hyphenated: lines < 100 || broken > HYPHENATED_SHARE * lines };
}

/** With the words that OCR read on one page, which the survey has not seen. */
export function withScanned(vocabulary: Vocabulary, lines: readonly Line[]): Vocabulary {
  if (lines.length === 0) return vocabulary;
  const words = new Set(vocabulary.words);
  for (const line of lines) for (const word of line.words.slice(1)) add(words, word.text);
  return { words, hyphenated: true };
}
