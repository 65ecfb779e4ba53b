// Readers expect right-to-left text from left to right, and each reverses it by a bidirectional algorithm of its own.

import type { DecodedWord } from "../../decode/decoder.ts";
import { type ClusterRef, dependsOnLine, printedLines } from "../../decode/printed-lines.ts";
import type { SurveyPage } from "../../read/survey/types.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";

/** A word of a line that has right-to-left letters. */
export interface VisualWord {
  /** Its characters from left to right. */
  text: string;
  /** A right-to-left mark goes on its left. */
  guarded: boolean;
  /** The word on its right starts with a mark, which pdf.js would cut off after a space of the usual width. */
  narrowSpace: boolean;
}

const RIGHT_TO_LEFT_LETTER = /(?=\p{L})[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/u;
/** Before its first right-to-left letter: what Poppler takes for left-to-right, which includes a number's separators. */
const LEFT_TO_RIGHT = /[\p{L}\p{N}\p{Sc},.:/+\-#%°،]/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const LEVEL_RUN = /[\p{N}\p{Script=Latin}]+(?:[.,:/٫٬][\p{N}\p{Script=Latin}]+)*|./gu;

function reversed(cluster: string): string {
  return hasRightToLeft(cluster) && !/^\p{N}+$/u.test(cluster) ? [...cluster].reverse().join("") : cluster;
}

/**
 * Without a right-to-left mark, MuPDF moves the punctuation at the end of a line to its start, and Poppler moves the
 * space after a comma, a number or a Latin word to its other side.
 */
function needsGuard(text: string, onItsLeft: string | undefined): boolean {
  const start = text.split(RIGHT_TO_LEFT_LETTER, 1)[0];
  if (onItsLeft === undefined) return start !== "";
  return LEFT_TO_RIGHT.test(start) && (RIGHT_TO_LEFT_LETTER.test(onItsLeft) || !LETTER_OR_DIGIT.test(onItsLeft));
}

/** The words of a line, given from left to right, each with its characters from left to right. */
export function guardedLine(texts: readonly string[], rightToLeft: boolean): VisualWord[] {
  return texts.map((text, at) => ({
    text,
    guarded: rightToLeft && needsGuard(text, texts[at - 1]),
    narrowSpace: /^\p{Mn}/u.test(texts[at + 1] ?? ""),
  }));
}

/** A word of right-to-left text as it is printed: reversed, but for its numbers and Latin letters (UAX #9, W4 and L2). */
export function inVisualOrder(word: string): string {
  return (word.match(LEVEL_RUN) ?? []).reverse().join("");
}

/** By drawn word, its clusters from left to right. */
function reorderedTexts(logical: ClusterRef[][]): Map<number, string> {
  const byWord = Map.groupBy(
    logical.flat().sort((a, b) => a.cluster - b.cluster),
    ({ word }) => word,
  );
  return new Map([...byWord].map(([word, refs]) => [word, refs.map(({ text }) => reversed(text)).join("")]));
}

/** By drawn word, the words that start in it. */
function joinedTexts(logical: ClusterRef[][]): Map<number, string> {
  const textOf = (refs: ClusterRef[]): string => refs.map(({ text }) => text).join("");
  const byWord = Map.groupBy(logical, ([{ word }]) => word);
  return new Map([...byWord].map(([word, words]) => [word, words.map(textOf).join(" ").trim()]));
}

/**
 * By word of the page, those whose text depends on their line: it has right-to-left letters, or words that are joined or
 * parted. Joined words have their text in the first. A bracket is the one that was typed.
 */
export function visualWords(
  { words: ids, lines }: Pick<SurveyPage, "words" | "lines">,
  decoded: readonly DecodedWord[],
): Map<number, VisualWord> {
  const words = new Map<number, VisualWord>();
  if (!ids.some((id) => dependsOnLine(decoded[id]))) return words;
  for (const { runs, logical, rightToLeft } of printedLines(ids, lines, decoded)) {
    if (!logical) continue;
    const texts = hasRightToLeft(
      logical
        .flat()
        .map(({ text }) => text)
        .join(""),
    )
      ? reorderedTexts(logical)
      : joinedTexts(logical);
    for (const { firstWord, endWord } of runs) {
      const own = Array.from({ length: endWord - firstWord }, (_, at) => texts.get(firstWord + at) ?? "");
      for (const [at, word] of guardedLine(own, rightToLeft).entries()) words.set(firstWord + at, word);
    }
  }
  return words;
}
