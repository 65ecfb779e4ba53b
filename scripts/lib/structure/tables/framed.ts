// Boxes that rules mark out and that may hold a table.

import { type Box, emptyBox, grow, union } from "../../base/geometry/box.ts";
import { holds, wordsBeside } from "../page/lines.ts";
import { CAPTION, NOTE } from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import type { Word } from "../page/word.ts";
import { intoStrips, isValue, type Strip } from "./phrases.ts";
import { NEAR, type Rule, type Rules, rulesWithin } from "./rules.ts";

/** In points. */
const LEAST_WIDTH = 60;
const SAME_END = 7;
const REACH = 20;

/** Level rules of one extent, from the top. */
export interface Stack {
  from: number;
  to: number;
  places: number[];
}

/** The box around each set of rules that touch one another. */
function networks({ level, upright }: Rules): { box: Box; members: Set<Rule> }[] {
  const found: { box: Box; members: Set<Rule> }[] = [];
  const seen = new Set<Rule>();
  const standing = new Set(upright);
  for (const start of upright) {
    if (seen.has(start)) continue;
    const box = emptyBox();
    const members = new Set([start]);
    for (const rule of members) {
      seen.add(rule);
      const { at, from, to } = rule;
      grow(box, standing.has(rule) ? { x0: at, y0: from, x1: at, y1: to } : { x0: from, y0: at, x1: to, y1: at });
      for (const other of standing.has(rule) ? level : upright)
        if (other.at > from - NEAR && other.at < to + NEAR && at > other.from - NEAR && at < other.to + NEAR)
          members.add(other);
    }
    if (members.size > 2) found.push({ box, members });
  }
  return found;
}

/** Widest first. A network of rules counts as closed at its top and bottom, drawn or not. */
export function stacksOf(rules: Rules): Stack[] {
  const closing = networks(rules).flatMap(({ box, members }) => {
    const inner = rules.level.filter((rule) => members.has(rule) && rule.to - rule.from > 0.5 * (box.x1 - box.x0));
    return [box.y0, box.y1, ...inner.map((rule) => rule.at)].map((at) => ({ at, from: box.x0, to: box.x1 }));
  });
  const stacks: Stack[] = [];
  for (const { at, from, to } of [...closing, ...rules.level]) {
    if (to - from < LEAST_WIDTH) continue;
    const stack = stacks.find((other) => Math.abs(other.from - from) < SAME_END && Math.abs(other.to - to) < SAME_END);
    if (!stack) stacks.push({ from, to, places: [at] });
    else if (stack.places.every((place) => Math.abs(place - at) > NEAR)) stack.places.push(at);
  }
  for (const stack of stacks) stack.places.sort((a, b) => a - b);
  return stacks.filter((stack) => stack.places.length > 1).sort((a, b) => b.to - b.from - (a.to - a.from));
}

/** `cells` make a table; a `label` or a `blank` may stand inside one; `text` ends it. */
type BandKind = "cells" | "label" | "blank" | "text";

function startsAside({ phrases: [{ text }] }: Strip): boolean {
  return CAPTION.test(text) || NOTE.test(text);
}

function isProse({ phrases, size }: Strip): boolean {
  return phrases.every((phrase) => phrase.words.length >= 5 && phrase.x1 - phrase.x0 > 12 * size);
}

function isFramed({ x0, y0, y1 }: Box, { upright }: Rules): boolean {
  return upright.some(({ at, from, to }) => Math.abs(at - x0) < SAME_END && from < y0 + NEAR && to > y1 - NEAR);
}

/** An upright rule runs through the upper part of a band, at its side or within. */
function isCrossed({ x0, y0, x1 }: Box, { upright }: Rules): boolean {
  return upright.some(
    ({ at, from, to }) => at > x0 - SAME_END && at < x1 + SAME_END && from < y0 + 2 * NEAR && to > y0 + 2 * NEAR,
  );
}

/** The middles of the white channels that run down through some strips, with text on both sides. A few titles may cross them. */
function guttersOf(strips: readonly Strip[]): number[] {
  const phrases = strips.flatMap((strip) => strip.phrases);
  const starts = [...new Set(phrases.map((phrase) => Math.round(phrase.x0)))].sort((a, b) => a - b);
  const gutters: number[] = [];
  for (const start of starts) {
    const x = start - 0.4 * strips[0].size;
    const isOpen =
      phrases.filter(({ x0, x1 }) => x0 < start - 1 && x1 > x - 0.3 * strips[0].size).length <= 0.1 * strips.length;
    const previous = gutters.at(-1) ?? -Infinity;
    if (isOpen && phrases.some(({ x0, x1 }) => x0 > previous && x1 < x)) gutters.push(x);
  }
  return gutters;
}

function keepsTo({ phrases }: Strip, gutters: readonly number[]): boolean {
  return (
    gutters.length > 0 && phrases.every(({ x0, x1, words }) => gutters.every((x) => x < x0 + words[0].size || x > x1))
  );
}

/** A border round a page or a panel, with a ruled table standing free inside it. */
function enclosesGrid(box: Box, rules: Rules): boolean {
  return networks(rulesWithin(rules, box)).some(
    ({ box: { x0, y0, x1, y1 }, members }) =>
      members.size > 6 && Math.min(x0 - box.x0, y0 - box.y0, box.x1 - x1, box.y1 - y1) > SAME_END,
  );
}

/** A full line and another, from the very end of the rules. Justification may widen their spaces to those between cells, but few of them. */
function opensWithParagraph(strips: readonly Strip[], box: Box): boolean {
  const isUnbroken = ({ phrases, x0, size }: Strip): boolean =>
    x0 < box.x0 + 2.5 * size &&
    phrases.flatMap((phrase) => phrase.words).length >= 2 * phrases.length - 1 &&
    phrases.every((phrase, at) => at === 0 || phrase.x0 - phrases[at - 1].x1 < 1.5 * size);
  const [first, second] = strips;
  return (
    second !== undefined &&
    first.x1 > box.x1 - first.size &&
    second.x0 < box.x0 + 1 &&
    first.phrases.flatMap((phrase) => phrase.words).length >= 5 &&
    [first, second].every(isUnbroken)
  );
}

/** `gutters` are those of the cells just above. */
function kindOf(words: Word[], rules: Rules, box: Box, gutters: readonly number[]): BandKind {
  const { upright } = rulesWithin(rules, box);
  const height = box.y1 - box.y0;
  const isDivided = upright.some(({ from, to }) => Math.min(to, box.y1) - Math.max(from, box.y0) > 0.7 * height);
  if (isDivided) return "cells";
  const strips = intoStrips(words, upright);
  if (strips.length === 0) return height < 3 * NEAR ? "blank" : "text";
  const isClosed = isFramed(box, rules);
  if (words.some((word) => word.x0 < box.x0 - 2 * word.size || word.x1 > box.x1 + 2 * word.size)) return "text";

  if (strips.some(startsAside) || (isClosed ? enclosesGrid(box, rules) : opensWithParagraph(strips, box)))
    return "text";
  const divided = strips.filter((strip) => strip.phrases.length > 1);
  const wide = strips.filter(
    (strip) => isProse(strip) && strip.x1 - strip.x0 > 0.75 * (box.x1 - box.x0) && strip.x0 < box.x0 + 4 * strip.size,
  );
  const hasParagraph = wide.some(
    (strip) => strip.phrases.length === 1 && wide.includes(strips[strips.indexOf(strip) + 1]),
  );
  if (
    wide.length > 1 &&
    (hasParagraph ||
      wide.length > 0.25 * strips.length ||
      !divided.some((strip) => strip.phrases.some((phrase) => isValue(phrase.text))))
  )
    return "text";
  const blank = Math.max(
    strips[0].y0 - box.y0,
    box.y1 - strips[strips.length - 1].y1,
    ...strips.slice(1).map((strip, at) => strip.y0 - strips[at].y1),
  );
  if (blank > 5 * strips[0].size && !isClosed) return "text";
  const [{ phrases, size }] = strips;
  const isSentence = strips.length === 1 && phrases.length === 1 && words.length > 3 && phrases[0].text.endsWith(".");
  if (isSentence && !isClosed && height > 2.5 * size) return "text";
  // The further lines of a cell in a later column tell nothing either way.
  const telling =
    divided.length > 1
      ? strips.filter((strip) => strip.phrases.length > 1 || strip.x0 < box.x0 + 4 * strip.size)
      : strips;
  if (divided.length >= 0.3 * telling.length) return "cells";
  // Cells that wrap, or are centred on their row, seldom share a baseline.
  if (strips.length > 2 && guttersOf(strips).length > 0 && blank < 2.5 * strips[0].size) return "cells";
  if (blank < 2 * strips[0].size && strips.every((strip) => keepsTo(strip, gutters))) return "label";
  return strips.length <= 2 && (isClosed || (wide.length === 0 && blank < 1.5 * strips[0].size)) ? "label" : "text";
}

/** The stretches of a stack whose bands hold cells. */
export function framedBoxes({ from, to, places }: Stack, lines: readonly Line[], rules: Rules): Box[] {
  const boxes: Box[] = [];
  let open: Box | undefined;
  let label: Box | undefined;
  let gutters: number[] = [];
  let isGrid = false;

  for (let at = 1; at < places.length; at++) {
    const band = { x0: from, y0: places[at - 1], x1: to, y1: places[at] };
    const own = wordsBeside(lines, band);
    const kind = kindOf(own, rules, band, open ? gutters : []);
    if (kind === "cells") gutters = guttersOf(intoStrips(own, []));
    // White space under a rule ends a table, and the head of the next may have no rule above it.
    const top = union(own).y0;
    const isSetOff = own.length > 0 && !isCrossed(band, rules) && top - band.y0 > (isGrid ? 1 : 2.5) * own[0].size;
    if (kind === "text" || isSetOff) open = undefined;
    if (kind === "cells") isGrid = isFramed(band, rules);
    if (kind === "cells" && open) open.y1 = band.y1;
    else if (kind === "cells") {
      open = { ...band, y0: isSetOff ? top - NEAR : (label?.y0 ?? band.y0) };
      boxes.push(open);
    }
    // A label over some of the columns is part of the head; one that starts over the first is a title, unless it is boxed or shaded.
    const isHead = isFramed(band, rules) || own.every((word) => word.x0 > from + 0.25 * (to - from));
    if (kind !== "blank") label = kind === "label" && isHead ? band : undefined;
  }
  return boxes;
}

/** Takes in a head above the first rule and rows below the last, where the table has no frame to keep them out. */
export function widened(box: Box, lines: readonly Line[], rules: Rules): Box {
  const stripsTo = (y1: number): Strip[] => intoStrips(wordsBeside(lines, { ...box, y0: box.y0 - 2 * REACH, y1 }), []);
  const near = stripsTo(box.y1 + 2 * REACH);
  const strips = near.some((strip) => strip.y0 > box.y1 && strip.phrases.length > 1) ? stripsTo(Infinity) : near;
  const own = strips.filter((strip) => holds(box, strip));
  if (own.length === 0 || (own.length > 2 && isFramed(box, rules))) return box;
  const most = own.reduce((count, strip) => Math.max(count, strip.phrases.length), 0);
  const gutters = guttersOf(own);
  const isNear = (strip: Strip | undefined, gap: number): strip is Strip =>
    strip !== undefined &&
    gap < 1.2 * strip.size &&
    !startsAside(strip) &&
    strip.x0 > box.x0 - strip.size &&
    strip.x1 < box.x1 + strip.size;
  const isRow = (strip: Strip): boolean =>
    strip.phrases.length >= Math.max(2, 0.6 * most) &&
    !isProse(strip) &&
    strip.phrases[0].text.length + strip.phrases[1].text.length < 80;

  const wider = { ...box };
  const top = strips.indexOf(own[0]);
  for (let at = top - 1, edge = box.y0; !isFramed(box, rules) && isNear(strips[at], edge - strips[at]?.y1); at--) {
    if (at < top - 1 && !keepsTo(strips[at], gutters)) break;
    if (isRow(strips[at])) wider.y0 = strips[at].y0 - NEAR;
    else if (!keepsTo(strips[at], gutters)) break;
    edge = strips[at].y0;
  }
  // A table that goes on overleaf has no rule at the foot of the page.
  let edge = box.y1;
  for (const strip of strips.slice(strips.indexOf(own[own.length - 1]) + 1)) {
    if (!isNear(strip, strip.y0 - edge)) break;
    const hasFigures = isRow(strip) && strip.phrases.slice(1).some((phrase) => isValue(phrase.text));
    const isCells = keepsTo(strip, gutters) && Math.abs(strip.size - own[own.length - 1].size) < 0.3;
    if (!hasFigures && !isCells) break;
    if (isRow(strip) || (wider.y1 > box.y1 && strip.x1 > gutters[0])) wider.y1 = strip.y1 + NEAR;
    edge = strip.y1;
  }
  return wider;
}
