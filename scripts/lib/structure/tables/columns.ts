// Where a table's columns meet: at its upright rules, and at gaps that its rows agree on.

import type { Box } from "../../base/geometry/box.ts";
import { overlapX } from "../page/lines.ts";
import { ENUMERATOR } from "../page/patterns.ts";
import { isValue, type Phrase, phraseOf, type Strip } from "./phrases.ts";
import { NEAR, placesOf, type Rule } from "./rules.ts";

export interface Columns {
  /** One more than there are columns. */
  edges: number[];
  /** By edge: a rule lies there. */
  ruled: boolean[];
}

type Extent = Pick<Box, "x0" | "x1">;

/** Narrow phrases come first, so one that reaches over two columns finds them there and widens neither. */
function stacksOf(phrases: Phrase[]): Extent[] {
  const stacks: Extent[] = [];
  for (const phrase of phrases.toSorted((a, b) => a.x1 - a.x0 - (b.x1 - b.x0))) {
    const under = stacks.filter((stack) => overlapX(stack, phrase) > 0);
    if (under.length === 0) stacks.push({ x0: phrase.x0, x1: phrase.x1 });
    else if (under.length === 1)
      Object.assign(under[0], { x0: Math.min(under[0].x0, phrase.x0), x1: Math.max(under[0].x1, phrase.x1) });
  }
  return stacks.sort((a, b) => a.x0 - b.x0);
}

/** The gaps within one ruled column. `strict` is for a table whose rules seem to tell all. */
function gapsIn(rows: Phrase[][], strict: boolean): number[] {
  const stacks = stacksOf(rows.filter((row) => strict || row.length > 1).flat());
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
    if (holds) gaps.push((left.x1 + right.x0) / 2);
    left = holds ? right : { x0: left.x0, x1: right.x1 };
  }
  return gaps;
}

export function findColumns(strips: readonly Strip[], upright: readonly Rule[], box: Box): Columns {
  const phrases = strips.flatMap((strip) => strip.phrases);
  const places = [box.x0, ...placesOf(upright), box.x1];
  const edges = [box.x0];
  const ruled = [true];
  for (let at = 1; at < places.length; at++) {
    const [from, to] = [places[at - 1], places[at]];
    const isWithin = (phrase: Phrase): boolean => phrase.x0 > from - NEAR && phrase.x1 < to + NEAR;
    const rows = strips.map((strip) => strip.phrases.filter(isWithin)).filter((row) => row.length > 0);
    // A double rule or a margin makes no column.
    if (
      rows.length === 0 &&
      (to - from < 2 * strips[0].size || at === places.length - 1) &&
      !phrases.some((phrase) => Math.abs(phrase.x0 + phrase.x1 - from - to) < to - from)
    ) {
      if (edges.length > 1) edges[edges.length - 1] = at === places.length - 1 ? to : (from + to) / 2;
      continue;
    }
    for (const gap of gapsIn(rows, places.length > 2)) {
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
  const at = gaps.findIndex((gap, i) => {
    const [left, right] = [words[i], words[i + 1]];
    if ((isFlush("x1", left.x1) && isFlush("x1", phrase.x1)) || (isFlush("x0", right.x0) && isFlush("x0", phrase.x0)))
      return edges.some((edge) => edge > phrase.x0 && edge < phrase.x1 && edge > left.x0 && edge < right.x1);
    const isWide = gap > 1.7 * space + 0.5 && !left.look.monospaced;
    const reach = 0.5 * left.size;
    return (
      (isWide || (isValue(left.text) && isValue(right.text))) &&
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
