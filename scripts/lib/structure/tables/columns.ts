// Where a table's columns meet: at its upright rules, and at gaps that its rows agree on.

import type { Box } from "../../base/geometry/box.ts";
import { overlapX } from "../page/lines.ts";
import { ENUMERATOR } from "../page/patterns.ts";
import type { Word } from "../page/word.ts";
import { isAffix, isFlushWith, isValue, type Phrase, phraseOf, type Strip, startsColumn } from "./phrases.ts";
import { NEAR, placesOf, type Rule } from "./rules.ts";

export interface Columns {
  /** One more than there are columns. */
  edges: number[];
  /** By edge: a rule lies there. */
  ruled: boolean[];
}

type Extent = Pick<Box, "x0" | "x1">;

function isBetween({ x0, x1 }: Extent, stacks: readonly Extent[]): boolean {
  return stacks.some((stack) => stack.x1 <= x0) && stacks.some((stack) => stack.x0 >= x1);
}

/** The fullest rows and the narrowest phrases come first, so one that reaches over two columns finds them there and widens neither. */
function stacksOf(rows: readonly Phrase[][]): Extent[] {
  const stacks: Extent[] = [];
  const most = Math.max(...rows.map((row) => row.length));
  const byWidth = (full: boolean): Phrase[] =>
    rows
      .filter((row) => (row.length === most) === full)
      .flat()
      .sort((a, b) => a.x1 - a.x0 - (b.x1 - b.x0));
  const full = new Set(byWidth(true));
  // Where most rows are full, a text of another that lies between their columns is centred on two.
  const isSettled = full.size > 0.5 * most * rows.length && rows.length > 3;
  // Unless several lie there: labels that are centred on their groups of rows share no baseline with those.
  const isColumn = (phrase: Phrase): boolean =>
    rows.filter((row) =>
      row.some((other) => overlapX(other, phrase) > 0 && stacks.every((stack) => overlapX(stack, other) <= 0)),
    ).length > 3;
  for (const phrase of [...full, ...byWidth(false)]) {
    const under = stacks.filter((stack) => overlapX(stack, phrase) > 0);
    if (under.length === 0 && (full.has(phrase) || !isSettled || !isBetween(phrase, stacks) || isColumn(phrase)))
      stacks.push({ x0: phrase.x0, x1: phrase.x1 });
    else if (under.length === 1)
      Object.assign(under[0], { x0: Math.min(under[0].x0, phrase.x0), x1: Math.max(under[0].x1, phrase.x1) });
  }
  return stacks.sort((a, b) => a.x0 - b.x0);
}

/** The gaps within one ruled column. `strict` is for a table whose rules seem to tell all. */
function gapsIn(rows: Phrase[][], strict: boolean): number[] {
  const stacks = stacksOf(rows.filter((row) => strict || row.length > 1));
  const gaps: number[] = [];
  for (let left = stacks[0], at = 1; at < stacks.length; at++) {
    const right = stacks[at];
    let both = 0;
    let values = 0;
    let across = 0;
    for (const row of rows) {
      const a = row.findLast((phrase) => overlapX(phrase, left) > 0);
      const b = row.find((phrase) => overlapX(phrase, right) > 0);
      if (!a || !b) continue;
      if (a.x1 > b.x0) across += row.length > 1 || strict ? 1 : 0.5;
      else if (!(strict && ENUMERATOR.test(`${a.text} `))) {
        both++;
        if (isValue(b.text)) values++;
      }
    }
    const holds = strict
      ? both >= Math.max(3, 0.5 * rows.length) && (values >= 0.6 * both || across === 0)
      : both > across;
    // A label's longest line may stand alone in its row.
    const reaching =
      at === 1 ? rows.flatMap(([label]) => (label.x0 < left.x1 && label.x1 < right.x0 ? label : [])) : [];
    if (holds) gaps.push((Math.max(left.x1, ...reaching.map((phrase) => phrase.x1)) + right.x0) / 2);
    left = holds ? right : { x0: left.x0, x1: right.x1 };
  }
  return gaps;
}

/** In ems: wider than a space, and enough to part columns if the rows agree on it. */
const NARROW_GUTTER = 0.4;

/** Cuts phrases at narrow gaps that nearly all rows leave open, and a tightly set head where the columns start. */
export function cutAtGutters(strips: readonly Strip[]): void {
  const rows = strips.map((strip) => strip.phrases.flatMap((phrase) => phrase.words));
  const isGutter = (left: Word, right: Word): boolean => {
    const least = 0.9 * NARROW_GUTTER * left.size;
    if (right.x0 - left.x1 < NARROW_GUTTER * left.size || left.look.monospaced || isAffix(left, right)) return false;
    let [open, closed] = [0, 0];
    for (const words of rows) {
      const at = words.findIndex((word) => word.x1 > right.x0);
      if (at < 0 || words[0].x0 > left.x1) continue;
      if (at > 0 && Math.min(words[at].x0, right.x0) - Math.max(words[at - 1].x1, left.x1) > least) open++;
      else closed++;
    }
    return open >= Math.max(3, 0.5 * rows.length) && closed <= Math.min(2, 0.4 * open);
  };
  for (const strip of strips) {
    const isTightHead = strip === strips[0] && isFlushWith(strip, strips[1]);
    strip.phrases = strip.phrases.flatMap((phrase) => {
      const { words } = phrase;
      const starts = [...words.keys()].filter(
        (at) => at === 0 || isGutter(words[at - 1], words[at]) || (isTightHead && startsColumn(words[at], strips[1])),
      );
      return starts.length > 1 ? starts.map((start, at) => phraseOf(words.slice(start, starts[at + 1]))) : phrase;
    });
  }
}

export function findColumns(strips: readonly Strip[], upright: readonly Rule[], box: Box): Columns {
  const phrases = strips.flatMap((strip) => strip.phrases);
  const places = [box.x0, ...placesOf(upright), box.x1];
  const rowsBetween = (from: number, to: number): Phrase[][] =>
    strips
      .map((strip) => strip.phrases.filter((phrase) => phrase.x0 > from - NEAR && phrase.x1 < to + NEAR))
      .filter((row) => row.length > 0);
  // Rules that leave three columns together only part groups of them.
  const holdsGroup = (to: number, at: number): boolean => {
    const rows = rowsBetween(places[at], to);
    return rows.filter((row) => row.length > 2).length > 0.6 * rows.length;
  };
  const strict = places.length > 2 && !places.slice(1).some(holdsGroup);
  const edges = [box.x0];
  const ruled = [true];
  for (let at = 1; at < places.length; at++) {
    const [from, to] = [places[at - 1], places[at]];
    const rows = rowsBetween(from, to);
    // A double rule or a margin makes no column.
    if (
      rows.length === 0 &&
      (to - from < 2 * strips[0].size || at === places.length - 1) &&
      !phrases.some((phrase) => Math.abs(phrase.x0 + phrase.x1 - from - to) < to - from)
    ) {
      if (edges.length > 1) edges[edges.length - 1] = at === places.length - 1 ? to : (from + to) / 2;
      continue;
    }
    for (const gap of gapsIn(rows, strict)) {
      edges.push(gap);
      ruled.push(false);
    }
    edges.push(to);
    ruled.push(true);
  }
  return { edges, ruled };
}

/** Whether several phrases start, or end, at a given x. */
type Flush = (side: "x0" | "x1", x: number) => boolean;

function flushOf(strips: readonly Strip[]): Flush {
  const phrases = strips.flatMap((strip) => strip.phrases);
  return (side, x) => phrases.filter((phrase) => Math.abs(phrase[side] - x) < 1).length > 2;
}

/** Cuts a phrase where an edge falls between two numbers, in a wide space, or where its parts line up with their columns. */
function cut(phrase: Phrase, edges: readonly number[], isFlush: Flush): Phrase[] {
  const { words } = phrase;
  if (!edges.some((edge) => edge > phrase.x0 && edge < phrase.x1)) return [phrase];
  const gaps = words.slice(1).map((word, at) => word.x0 - words[at].x1);
  const space = gaps.reduce((least, gap) => Math.min(least, gap), 0.3 * words[0].size);
  // Words that all stand one space apart line up with the columns only by chance.
  const isOneRun =
    gaps.length > 2 && Math.max(...gaps) - Math.min(...gaps) < 0.08 * words[0].size && !words[0].look.monospaced;
  const at = gaps.findIndex((gap, i) => {
    const [left, right] = [words[i], words[i + 1]];
    const isAligned =
      (isFlush("x1", left.x1) && isFlush("x1", phrase.x1)) || (isFlush("x0", right.x0) && isFlush("x0", phrase.x0));
    if (isAligned && !isOneRun)
      return edges.some((edge) => edge > phrase.x0 && edge < phrase.x1 && edge > left.x0 && edge < right.x1);
    const isWide = gap > 1.7 * space + 0.5 && !left.look.monospaced;
    const reach = 0.5 * left.size;
    return (
      (isWide || (isValue(words[0].text) && isValue(left.text) && isValue(right.text))) &&
      edges.some((edge) => edge > left.x1 - reach && edge < right.x0 + reach)
    );
  });
  return at < 0 ? [phrase] : [phraseOf(words.slice(0, at + 1)), ...cut(phraseOf(words.slice(at + 1)), edges, isFlush)];
}

function columnAt(edges: readonly number[], x: number): number {
  return Math.max(
    0,
    edges.findLastIndex((edge, at) => edge <= x && at < edges.length - 1),
  );
}

/** Gives each phrase its columns, and joins those of a strip that share one. */
export function assignColumns(strips: readonly Strip[], { edges }: Columns): void {
  const [inner, isFlush] = [edges.slice(1, -1), flushOf(strips)];
  for (const strip of strips) {
    const placed: Phrase[] = [];
    for (const phrase of strip.phrases.flatMap((each) => cut(each, inner, isFlush))) {
      const slack = Math.min(0.4 * strip.size, (phrase.x1 - phrase.x0) / 2);
      const [first, last] = [columnAt(edges, phrase.x0 + slack), columnAt(edges, phrase.x1 - slack)];
      const before = placed.at(-1);
      if (before && before.last >= first && before.last < last)
        placed.push(Object.assign(phrase, { first: before.last + 1, last }));
      else if (before && before.last >= first && before.first < first) {
        before.last = first - 1;
        placed.push(Object.assign(phrase, { first, last }));
      } else if (before && before.last >= first)
        Object.assign(before, phraseOf([...before.words, ...phrase.words]), {
          first: before.first,
          last: Math.max(last, before.last),
        });
      else placed.push(Object.assign(phrase, { first, last }));
    }
    strip.phrases = placed;
  }
}
