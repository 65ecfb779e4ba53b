// Boxes in which white space alone sets text in columns.

import { type Box, union } from "../../base/geometry/box.ts";
import { gapBetween, overlapX } from "../page/lines.ts";
import { CAPTION, ENUMERATOR, NOTE } from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import { isFlushWith, isValue, type Strip, stripOf } from "./phrases.ts";

/** In ems. */
const WIDE_GAP = 1;
const ROW_GAP = 2.4;

/** How many wide gaps a line has. One before a number counts twice, and one after a list's marker not at all. */
function gapsIn({ words, look, turned }: Line): number {
  let count = 0;
  for (let at = 1; at < words.length && !turned; at++) {
    const gap = gapBetween(words[at - 1], words[at]);
    if (gap <= WIDE_GAP * look.size || (at === 1 && isMarker(words[0].text))) continue;
    count += isValue(words[at].text) ? 2 : 1;
  }
  return count;
}

function isMarker(text: string): boolean {
  return text.length === 1 || ENUMERATOR.test(`${text} `);
}

/** How many of the gaps in `model` the strip covers. */
function bridged(strip: Strip, model: Strip): number {
  const { phrases } = model;
  return phrases
    .slice(1)
    .filter((right, at) => strip.phrases.some(({ x0, x1 }) => x0 < phrases[at].x1 && x1 > right.x0)).length;
}

function fits(strip: Strip, model: Strip): boolean {
  const { text } = strip.phrases[0];
  if (CAPTION.test(text) || NOTE.test(text) || overlapX(strip, model) <= 0) return false;
  const isOver = strip.x0 > model.phrases[0].x1;
  return bridged(strip, model) <= (isOver || strip.phrases.length > 1 ? model.phrases.length / 2 : 0);
}

/** Terms with their definitions, and program text, line up too; a table has numbers or a third column. */
function isTabular(strips: readonly Strip[]): boolean {
  const numeric = strips.filter(({ phrases }) => phrases.some((phrase, at) => at > 0 && isValue(phrase.text))).length;
  const wide = strips.filter(
    ({ phrases }) => phrases.length > 2 && !phrases.every((phrase) => phrase.words[0].look.monospaced),
  ).length;
  return Math.max(numeric, wide) >= Math.max(2, 0.25 * strips.length);
}

/** Grows from each line with wide gaps, down and up through the lines that leave those open. */
export function alignedBoxes(lines: readonly Line[]): Box[] {
  const gaps = lines.map(gapsIn);
  if (gaps.filter((count) => count > 0).length < 3 || gaps.filter((count) => count > 1).length < 2) return [];
  const strips: (Strip | undefined)[] = [];
  const stripAt = (at: number): Strip | undefined => {
    if (lines[at] && !lines[at].turned)
      strips[at] ??= stripOf(
        lines[at].words.toSorted((a, b) => a.x0 - b.x0),
        [],
      );
    return strips[at];
  };
  const follows = (at: number): boolean => {
    const gap = lines[at].y0 - lines[at - 1].y1;
    return gap > -lines[at].look.size && gap < ROW_GAP * lines[at].look.size;
  };
  const boxes: Box[] = [];
  for (let start = 0, floor = 0; start < lines.length; start++) {
    let model = gaps[start] ? stripAt(start) : undefined;
    if (!model) continue;
    let last = start;
    let count = 1;
    for (let at = start + 1; at < lines.length && at - last <= 4 && follows(at); at++) {
      const strip = stripAt(at);
      if (!strip) continue;
      if (Math.abs(strip.size - model.size) > 0.15 * model.size && last === start) break;
      if (!fits(strip, model) && !(gaps[at] && strip.phrases.length > model.phrases.length)) break;
      if (!gaps[at] && strip.phrases.length < 3) continue;
      if (strip.phrases.length >= model.phrases.length) model = strip;
      last = at;
      count++;
    }
    if (count < 3) continue;
    const own = Array.from({ length: last + 1 - start }, (_, at) => stripAt(start + at) ?? []).flat();
    if (!isTabular(own)) {
      start = last;
      continue;
    }
    let first = start;
    for (; first > floor && start - first < 3 && follows(first); first--) {
      const strip = stripAt(first - 1);
      if (!strip || lines[first].y0 - strip.y1 > strip.size) break;
      if (!isFlushWith(strip, model) && (strip.x0 < model.phrases[0].x1 || !fits(strip, model))) break;
    }
    const { x0, y0, x1, y1 } = union(lines.slice(first, last + 1));
    boxes.push({ x0: x0 - 1, y0, x1: x1 + 1, y1 });
    start = last;
    floor = last + 1;
  }
  return boxes;
}
