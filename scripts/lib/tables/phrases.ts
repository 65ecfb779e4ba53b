// The words of a table, as level strips of phrases.
import { around } from "../blocks/lines.ts";
import { LONE_BULLET } from "../blocks/patterns.ts";
import type { Word } from "../blocks/types.ts";
import type { Box } from "../geometry/box.ts";
import { type Rule, ruleBetween } from "./rules.ts";

/** Words side by side that belong to one cell. */
export interface Phrase extends Box {
  words: Word[];
  /** From left to right. */
  text: string;
  /** The first and last column that it lies in, once those are known. */
  first: number;
  last: number;
}

/** The phrases on one baseline, from left to right. */
export interface Strip extends Box {
  phrases: Phrase[];
  baseline: number;
  size: number;
}

// In ems.
const CELL_GAP = 0.7;
const NUMBER_GAP = 0.42;
const TYPEWRITER_GAP = 1;

const VALUE = /^(?:[^\p{L}]*\p{Nd}[^\p{L}]*\p{L}{0,2}|[-–—†‡#*.…]+|n\.?\/?a\.?)$/iu;
const LEADER = /^[.·…_]{2,}$|^[-=]{5,}$/;
const PREFIX = /^[$€£¥₹<>≤≥±]$/;
const SUFFIX = /^(?:%|\*+)$/;

/** A number, or a sign that stands for one. */
export function isValue(text: string): boolean {
  return text.length < 30 && VALUE.test(text);
}

function parts(left: Word, right: Word, upright: readonly Rule[]): boolean {
  const gap = (right.x0 - left.x1) / Math.max(left.size, right.size);
  if (ruleBetween(upright, left.x1 - 0.3 * left.size, right.x0 + 0.3 * left.size, (left.y0 + left.y1) / 2)) return true;
  if (gap < NUMBER_GAP) return false;
  if (LONE_BULLET.test(left.text) ? gap < 3 : PREFIX.test(left.text) || (SUFFIX.test(right.text) && gap < 1))
    return false;
  if (left.look.monospaced && right.look.monospaced) return gap > TYPEWRITER_GAP;
  return gap > CELL_GAP || (isValue(left.text) && isValue(right.text));
}

export function phraseOf(words: Word[]): Phrase {
  const { x0, y0, x1, y1 } = around(words);
  return { x0, y0, x1, y1, words, text: words.map((word) => word.text).join(" "), first: 0, last: 0 };
}

/** Dots that lead the eye along a row, and rules typed as dashes, belong to no cell. */
function withoutLeaders(words: Word[]): Word[] {
  const isDot = (word: Word | undefined): boolean => word?.text === ".";
  return words.filter(
    (word, at) =>
      !(word.text.length > 3 && LEADER.test(word.text)) &&
      !(
        isDot(word) &&
        [words[at - 1], words[at + 1]].some(
          (other) => other && isDot(other) && Math.abs(other.x0 - word.x0) < word.size,
        )
      ),
  );
}

export function intoStrips(words: readonly Word[], upright: readonly Rule[]): Strip[] {
  const rows: Word[][] = [];
  for (const word of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    if (row && word.baseline - row[0].baseline < 0.4 * Math.max(word.size, row[0].size)) row.push(word);
    else rows.push([word]);
  }
  return rows.flatMap((row) => {
    const groups: Word[][] = [];
    for (const word of withoutLeaders(row.sort((a, b) => a.x0 - b.x0))) {
      const group = groups.at(-1);
      if (group && !parts(group[group.length - 1], word, upright)) group.push(word);
      else groups.push([word]);
    }
    if (groups.length === 0) return [];
    const phrases = groups.map(phraseOf);
    const { baseline, size } = groups[0][0];
    return { ...around(phrases), phrases, baseline, size };
  });
}
