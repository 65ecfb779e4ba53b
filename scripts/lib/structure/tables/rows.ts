// The rows of a table, and its head.

import type { Box } from "../../base/geometry/box.ts";
import type { Columns } from "./columns.ts";
import { isRecord, isYears, type Phrase, type Strip } from "./phrases.ts";
import { rowClues, splitIntoRows } from "./row-breaks.ts";
import { placesOf, type Rule } from "./rules.ts";

export interface Row {
  y0: number;
  y1: number;
  phrases: Phrase[];
  /** A rule, across some of the columns at least, lies above it. */
  ruled: boolean;
}

interface Band {
  y0: number;
  y1: number;
  strips: Strip[];
}

/** How many of the strips, in a table with no rule under its head, are that head. */
function headLength(strips: readonly Strip[]): number {
  const first = strips.findIndex((strip) => isRecord(strip) && !isYears(strip.phrases.slice(1)));
  let end = first < 0 || first > 8 ? 1 : first;
  while (end > 1 && strips[end - 1].phrases.length === 1 && strips[end - 1].phrases[0].first === 0) end--;
  return end;
}

/** A title that is centred on two rows of the head stands between them, and goes with the upper. */
function headRows(strips: readonly Strip[]): Strip[][] {
  const rows: Strip[][] = [];
  for (const strip of strips) {
    const row = rows.at(-1);
    const isFree = ({ first, last }: Phrase): boolean =>
      row?.every(({ phrases }) => phrases.every((other) => other.first > last || other.last < first)) === true;
    if (row && strip.baseline - row[0].baseline < 0.9 * strip.size && strip.phrases.every(isFree)) row.push(strip);
    else rows.push([strip]);
  }
  return rows;
}

function intoBands(strips: readonly Strip[], level: readonly Rule[], box: Box): Band[] {
  const places = [box.y0, ...placesOf(level), box.y1];
  const bands = places.slice(1).map((y1, at): Band => ({ y0: places[at], y1, strips: [] }));
  for (const strip of strips) {
    // A rule may pass through a strip, beside a cell that spans rows.
    const parts = new Map<Band, Phrase[]>();
    for (const phrase of strip.phrases) {
      const band = bands.find(({ y1 }) => (phrase.y0 + phrase.y1) / 2 < y1) ?? bands[bands.length - 1];
      parts.getOrInsert(band, []).push(phrase);
    }
    for (const [band, phrases] of parts) band.strips.push({ ...strip, phrases });
  }
  return bands.filter((band) => band.strips.length > 0 || band.y1 - band.y0 > 1.1 * strips[0].size);
}

/** The rows, and how many of them are the head. In the head each strip is a row, and its cells are joined later. */
export function findRows(
  strips: readonly Strip[],
  level: readonly Rule[],
  columns: Columns,
  box: Box,
): { rows: Row[]; head: number } {
  const bands = intoBands(strips, level, box);
  const crossing = placesOf(level.filter((rule) => rule.to - rule.from > 0.9 * (box.x1 - box.x0)));
  const guessed = headLength(strips);
  const above = crossing.map((y) => strips.filter((strip) => strip.baseline < y));
  const heads = above.filter((head) => head.some((strip) => strip.phrases.length > 1));
  const namesAll = (head: Strip[]): boolean => head[head.length - 1].phrases.length === columns.edges.length - 1;
  const ruledHead =
    heads.find((head) => head.length <= guessed && namesAll(head)) ??
    heads.findLast((head) => head.length <= guessed && head[head.length - 1].phrases.length > 1) ??
    heads.at(0);
  const isHead =
    ruledHead &&
    ruledHead.filter(isRecord).length < 2 &&
    ruledHead.length <= Math.max(guessed + 3, 0.5 * strips.length);
  const isGroupTitle = ({ phrases }: Strip): boolean => phrases.length === 1 && phrases[0].text.endsWith(":");
  const headEnd =
    strips.slice(0, isHead ? ruledHead.length : guessed).findLast((strip) => !isGroupTitle(strip))?.baseline ??
    -Infinity;
  const body = bands.filter((band) => band.strips.some((strip) => strip.baseline > headEnd));
  const isGrid = columns.ruled.filter(Boolean).length > 2;
  const clues = rowClues(strips, columns.edges.length - 1, body.length >= (isGrid ? 2 : 3), isGrid);
  const rows: Row[] = [];
  let head = 0;
  for (const band of bands) {
    const top = band.strips.filter((strip) => strip.baseline <= headEnd);
    const rest = band.strips.slice(top.length);
    const groups = [...headRows(top), ...splitIntoRows(rest, clues)];
    if (groups.length === 0 && isGrid) groups.push([]);
    for (const [at, group] of groups.entries()) {
      const y0 = at === 0 ? band.y0 : (groups[at - 1][groups[at - 1].length - 1].y1 + group[0].y0) / 2;
      if (at > 0) rows[rows.length - 1].y1 = y0;
      rows.push({ y0, y1: band.y1, phrases: group.flatMap((strip) => strip.phrases), ruled: at === 0 });
      if (top.includes(group[0])) head = rows.length;
    }
  }
  return { rows, head };
}
