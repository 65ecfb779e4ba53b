// Which strips of a table make one row.

import type { Box } from "../../base/geometry/box.ts";
import { median } from "../page/lines.ts";
import { BULLET } from "../page/patterns.ts";
import type { Columns } from "./columns.ts";
import { isValue, type Phrase, type Strip } from "./phrases.ts";
import { placesOf, type Rule } from "./rules.ts";

export interface Row {
  y0: number;
  y1: number;
  phrases: Phrase[];
  /** A rule, across some of the columns at least, lies above it. */
  ruled: boolean;
}

const UNFINISHED = /(?:\S[,/-]|&|\b(?:and|or|of|the|for|in|to|with))$/;

interface Band {
  y0: number;
  y1: number;
  strips: Strip[];
}

function valuesIn(strip: Strip): number {
  return strip.phrases.filter((phrase) => phrase.first > 0 && isValue(phrase.text)).length;
}

/** A label with numbers after it. */
function isRecord(strip: Strip): boolean {
  return strip.phrases[0].first === 0 && valuesIn(strip) >= Math.max(1, (strip.phrases.length - 1) / 2);
}

function shareColumn(a: Phrase, b: Phrase): boolean {
  return a.first <= b.last && b.first <= a.last;
}

/** Whether `below` reads as the next line of the cell that `above` is in. */
function wraps(above: Phrase, below: Phrase): boolean {
  if (isValue(above.text) && isValue(below.text)) return false;
  if (UNFINISHED.test(above.text)) return true;
  if (/^\p{Ll}/u.test(below.text) && above.words.length > 2) return true;
  return /^[\p{Ll}(&]/u.test(below.text) && !/^\p{Ll}|:$/u.test(above.text);
}

/** In a band of several rows. `pitch` is the usual distance between rows. */
function continues(row: Strip[], strip: Strip, next: Strip | undefined, pitch: number): boolean {
  const above = row[row.length - 1];
  const step = strip.baseline - above.baseline;
  const held = row.flatMap((each) => each.phrases);
  const pairs = strip.phrases.flatMap((below) => {
    const over = held.findLast((phrase) => shareColumn(phrase, below));
    return over ? [[over, below]] : [];
  });
  if (pairs.some(([over, below]) => below.first > 0 && isValue(over.text) && isValue(below.text))) return false;
  // Cells that are centred on their row put their lines between one another's.
  if (step < 0.8 * strip.size) return true;
  if (step > 1.75 * strip.size || pairs.length === 0) return false;
  const hasBlankLine = pairs.some(([over, below]) => below.y0 - over.y1 > 1.1 * strip.size && !BULLET.test(below.text));
  if (hasBlankLine) return false;

  const [first] = strip.phrases;
  const isSubhead = held.length === 1 && (held[0].text.endsWith(":") || held[0].words[0].look !== first.words[0].look);
  const repeats = pairs.length >= held.length && pairs.length === strip.phrases.length && isRecord(strip);
  if (step < 0.85 * pitch && !repeats && !isSubhead) return true;
  if (first.first > 0) {
    const readsOn = pairs.some(([over, below]) => wraps(over, below) || BULLET.test(below.text));
    const isSparse = strip.phrases.length < held.length - 1 || held.length <= 2;
    return pairs.length === strip.phrases.length && valuesIn(strip) === 0 && (readsOn || isSparse);
  }
  // A strip that fills every column is a row of its own, unless all its cells read on.
  const isWhole = strip.phrases.length >= held.length && held.length > 1 && row.length === 1;
  if (isWhole) return pairs.every(([over, below]) => over.words.length > 1 && wraps(over, below));
  // The end of a label may hang under its start, before a row that does not.
  const slack = 0.3 * strip.size;
  const hangs = first.x0 > pairs[0][0].x0 + slack && (!next || next.phrases[0].x0 < first.x0 - slack);
  return wraps(pairs[0][0], first) || (hangs && strip.phrases.length === 1 && held.length > 1);
}

function split(strips: Strip[]): Strip[][] {
  const steps = strips
    .slice(1)
    .flatMap((strip, at) =>
      strip.phrases.length > 1 &&
      strip.phrases[0].first === 0 &&
      (strips[at].phrases.length > 1 || valuesIn(strip) === 0)
        ? strip.baseline - strips[at].baseline
        : [],
    );
  const all = strips.slice(1).map((strip, at) => strip.baseline - strips[at].baseline);
  const spaced = all.filter((step) => step > 1.4 * Math.min(...all));
  const pitch = strips.some(isRecord) || spaced.length === 0 ? (median(steps) ?? 0) : median(spaced);
  const rows: Strip[][] = [];
  for (const [at, strip] of strips.entries()) {
    const row = rows.at(-1);
    if (row && continues(row, strip, strips[at + 1], pitch)) row.push(strip);
    else rows.push([strip]);
  }
  return rows;
}

/** In a table that rules its rows: where white space crosses the band and several cells, the first among them, start anew. */
function splitAtSpaces(strips: Strip[]): Strip[][] {
  const groups: Strip[][] = [];
  for (const [at, strip] of strips.entries()) {
    if (at === 0 || strip.y0 - strips[at - 1].y1 > 0.75 * strip.size) groups.push([strip]);
    else groups[groups.length - 1].push(strip);
  }
  const columnsOf = (group: Strip[]): Set<number> =>
    new Set(group.flatMap((strip) => strip.phrases.map((phrase) => phrase.first)));
  const count = columnsOf(strips).size;
  const full = groups.filter((group) => columnsOf(group).size === count);
  return count > 1 && full.length > 1 && groups.every((group) => columnsOf(group).has(0)) ? groups : [strips];
}

/** How many of the strips, in a table with no rule under its head, are that head. */
function headLength(strips: readonly Strip[]): number {
  const first = strips.findIndex(
    (strip) => isRecord(strip) && !strip.phrases.slice(1).every((phrase) => /^(?:19|20)\d\d\b/.test(phrase.text)),
  );
  let end = first < 0 || first > 8 ? 1 : first;
  while (end > 1 && strips[end - 1].phrases.length === 1 && strips[end - 1].phrases[0].first === 0) end--;
  return end;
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
  const ruledHead =
    heads.findLast((head) => head.length <= guessed && head[head.length - 1].phrases.length > 1) ?? heads.at(0);
  const isHead =
    ruledHead &&
    ruledHead.filter(isRecord).length < 2 &&
    ruledHead.length <= Math.max(guessed + 3, 0.5 * strips.length);
  const headEnd = strips[(isHead ? ruledHead.length : guessed) - 1]?.baseline ?? -Infinity;
  const body = bands.filter((band) => band.strips.some((strip) => strip.baseline > headEnd));
  const isGrid = columns.ruled.filter(Boolean).length > 2;
  const rulesRows =
    body.length >= (isGrid ? 2 : 3) ||
    (isGrid && !strips.some(isRecord) && body.every((band) => split(band.strips).length < 3));
  const rows: Row[] = [];
  let head = 0;
  for (const band of bands) {
    const top = band.strips.filter((strip) => strip.baseline <= headEnd);
    const rest = band.strips.slice(top.length);
    const several =
      !rulesRows || rest.filter(isRecord).length > 1 || rest.filter((strip) => valuesIn(strip) > 0).length > 2;
    const groups = [
      ...top.map((strip) => [strip]),
      ...(rest.length === 0 ? [] : several ? split(rest) : splitAtSpaces(rest)),
    ];
    if (groups.length === 0 && isGrid) groups.push([]);
    for (const [at, group] of groups.entries()) {
      const y0 = at === 0 ? band.y0 : (groups[at - 1][groups[at - 1].length - 1].y1 + group[0].y0) / 2;
      if (at > 0) rows[rows.length - 1].y1 = y0;
      rows.push({ y0, y1: band.y1, phrases: group.flatMap((strip) => strip.phrases), ruled: at === 0 });
      if (at < top.length) head = rows.length;
    }
  }
  return { rows, head };
}
