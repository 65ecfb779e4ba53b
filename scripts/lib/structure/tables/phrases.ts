// The words of a table, as level strips of phrases.

import { type Box, union } from "../../base/geometry/box.ts";
import { lineOf } from "../page/lines.ts";
import { LONE_BULLET } from "../page/patterns.ts";
import type { Word } from "../page/word.ts";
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

const VALUE = /^(?:[^\p{L}]*\p{Nd}[^\p{L}]*\p{L}{0,2}|[-–—−†‡#*.…✓✗✔✘×]+|n\.?\/?a\.?)$/iu;
const LEADER = /^[.·…_]{2,}$|^[-=]{5,}$/;
const PREFIX = /^[$€£¥₹<>≤≥±]$/;
const SUFFIX = /^(?:[%↑↓]|\*+)$/;

/** A number, or a sign that stands for one. */
export function isValue(text: string): boolean {
  return text.length < 30 && VALUE.test(text);
}

function valuesIn(strip: Strip): number {
  return strip.phrases.filter((phrase) => phrase.first > 0 && isValue(phrase.text)).length;
}

/** A label with numbers after it. */
export function isRecord(strip: Strip): boolean {
  return strip.phrases[0].first === 0 && valuesIn(strip) >= Math.max(1, (strip.phrases.length - 1) / 2);
}

export function startsColumn(word: Word, model: Strip): boolean {
  return model.phrases.some(({ x0 }) => Math.abs(word.x0 - x0) < 0.5);
}

/** A head whose titles fill their columns has no wide gaps, but a word of it starts where each cell of `model` does. */
export function isFlushWith({ phrases }: Strip, model: Strip): boolean {
  const starts = phrases.flatMap((phrase) => phrase.words).filter((word) => startsColumn(word, model));
  return starts.length > 2 && starts.length === model.phrases.length;
}

/** Numbers that head columns. */
export function isYears(phrases: readonly Phrase[]): boolean {
  return phrases.every((phrase) => /^(?:19|20)\d\d\b/.test(phrase.text));
}

/** One of two words is a bullet or a sign that belongs to the other, though it may be set apart. */
export function isAffix(left: Word, right: Word): boolean {
  const gap = (right.x0 - left.x1) / left.size;
  return LONE_BULLET.test(left.text) && !isValue(right.text)
    ? gap < 3
    : PREFIX.test(left.text) || (SUFFIX.test(right.text) && gap < 1);
}

function parts(left: Word, right: Word, upright: readonly Rule[]): boolean {
  const gap = (right.x0 - left.x1) / Math.max(left.size, right.size);
  if (
    upright.length > 0 &&
    ruleBetween(upright, left.x1 - 0.3 * left.size, right.x0 + 0.3 * left.size, (left.y0 + left.y1) / 2)
  )
    return true;
  if (gap < NUMBER_GAP) return false;
  if (isAffix(left, right)) return false;
  if (left.look.monospaced && right.look.monospaced) return gap > TYPEWRITER_GAP;
  return gap > CELL_GAP || (isValue(left.text) && isValue(right.text));
}

export function phraseOf(words: Word[]): Phrase {
  const { x0, y0, x1, y1, text } = lineOf(words);
  return { x0, y0, x1, y1, words, text, first: 0, last: 0 };
}

/** Dots that lead the eye along a row, and rules typed as dashes, belong to no cell. */
function isLeader(words: readonly Word[], at: number): boolean {
  const { text, x0, size } = words[at];
  if (text !== ".") return text.length > 3 && text[0] === text[3] && LEADER.test(text);
  return [words[at - 1], words[at + 1]].some((other) => other?.text === "." && Math.abs(other.x0 - x0) < size);
}

/** `words` are from left to right. There is no strip if they are only leaders. */
export function stripOf(words: readonly Word[], upright: readonly Rule[]): Strip | undefined {
  const groups: Word[][] = [];
  let group: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    if (isLeader(words, at)) continue;
    if (group.length === 0 || parts(group[group.length - 1], words[at], upright)) {
      group = [];
      groups.push(group);
    }
    group.push(words[at]);
  }
  if (groups.length === 0) return undefined;
  const phrases = groups.map(phraseOf);
  const { x0, y0, x1, y1 } = union(phrases);
  return { x0, y0, x1, y1, phrases, baseline: groups[0][0].baseline, size: groups[0][0].size };
}

export function intoStrips(words: readonly Word[], upright: readonly Rule[]): Strip[] {
  const rows: Word[][] = [];
  for (const word of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    const isNear = (other: Word, ems: number): boolean =>
      word.baseline - other.baseline < ems * Math.max(word.size, other.size);
    if (row && (isNear(row[0], 0.4) || (isNear(row[0], 0.6) && isNear(row[row.length - 1], 0.1)))) row.push(word);
    else rows.push([word]);
  }
  return rows
    .map((row) =>
      stripOf(
        row.sort((a, b) => a.x0 - b.x0),
        upright,
      ),
    )
    .filter((strip) => strip !== undefined);
}
