// Groups lines, which are in reading order, into paragraphs.

import { median } from "../../base/statistics.ts";
import { Decision, type Features, ramp } from "../decision.ts";
import { endsSentence, isAll, lastWord, overlapX, widestGap } from "../page/lines.ts";
import {
  CAPTION,
  ENUMERATOR,
  FOOTNOTE_MARK,
  isCapitals,
  LEADER,
  LOWER_START,
  NOTE,
  UPPER_START,
} from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import type { Look } from "../page/word.ts";
import { endsEntry } from "./contents.ts";
import { hasBullet, isListItem } from "./lists.ts";
import { endOf, firstWordWidth, isBelow, startOf } from "./margins.ts";

export const NEW_PARAGRAPH = new Decision<[above: Line, line: Line]>("newParagraph");

/** Baseline to baseline, in ems. */
const USUAL_PITCH = 1.2;
const WIDEST_PITCH = 3.2;

const LONE_NUMBER = /^(?:[IVX]+|\p{Nd}{1,2})\.?$/u;
const DECIMAL_NUMBER = /^\p{Nd}{1,2}(?:\.\p{Nd}{1,2})+\.? \P{Ll}/u;

export interface Spacing {
  body: Look;
  /** The usual distance between baselines in type of that size, in ems. */
  pitchOf(size: number): number;
}

export function pitch(above: Line, below: Line): number {
  return (below.baseline - above.baseline) / Math.max(above.look.size, below.look.size);
}

/** From the lines that break in the midst of a sentence. */
export function spacingOf(lines: readonly Line[], body: Look): Spacing {
  const bySize = new Map<number, number[]>();
  for (let at = 1; at < lines.length; at++) {
    const above = lines[at - 1];
    const line = lines[at];
    const step = pitch(above, line);
    const runsOn = above.slack < 5 && above.x1 - above.x0 > 10 * above.look.size && !endsSentence(above);
    if (runsOn && step > 0.8 && step < WIDEST_PITCH && line.look === above.look && !isListItem(line))
      bySize.getOrInsert(line.look.size, []).push(step);
  }
  const pitches = new Map([...bySize].map(([size, steps]) => [size, steps.length > 1 ? median(steps) : undefined]));
  return { body, pitchOf: (size) => pitches.get(size) ?? USUAL_PITCH + 0.05 };
}

function featuresOf(group: Line[], line: Line, following: Line | undefined, { body, pitchOf }: Spacing): Features {
  const first = group[0];
  const above = group[group.length - 1];
  const em = line.look.size;
  const isSecond = group.length === 1;
  const step = pitch(above, line);
  const next = following && isBelow(line, following) && pitch(line, following) < step + 0.2 ? following : undefined;
  const usual = isSecond ? pitchOf(em) : pitch(group[group.length - 2], above);
  const leftward = first.leftward;

  const indent = (startOf(line, leftward) - startOf(above, leftward)) / em;
  const overNext = next ? (startOf(line, leftward) - startOf(next, leftward)) / em : 0;
  const centred = Math.abs(above.x0 + above.x1 - line.x0 - line.x1) < 0.6 * em && Math.abs(indent) > 0.3;
  const aligned = centred ? 0 : 1;
  const margin = Math.max(endOf(line, leftward), endOf(first, leftward), next ? endOf(next, leftward) : -Infinity);
  const room = aligned * ((margin - endOf(above, leftward)) / em - firstWordWidth(line));
  const isJustified = !isSecond && group[group.length - 2].slack < 0.15 && first.slack < 0.15 && group.length > 2;

  // An OCR layer's fonts are guesses.
  const { look: end } = line.look.font < 0 ? above : lastWord(above);
  const { look: start } = line.look.font < 0 ? line : line.words[0];
  const last = lastWord(above).text;
  const ended = endsSentence(above);
  const lower = LOWER_START.test(line.text);
  const upper = !lower && UPPER_START.test(line.text);
  const dash = /^[-–*o] /.test(line.text);
  const inItem = isListItem(first);
  const hangsUnderItem = inItem && startOf(line, leftward) > startOf(first, leftward) + 0.4 * em;
  const enumerated = ENUMERATOR.test(line.text);
  const isDisplay = above.look === line.look && (em > 1.12 * body.size || (line.look.bold && !body.bold));
  return {
    slightSpace: ramp(step - usual, 0.08, 0.25),
    space: ramp(step - usual, 0.25, 0.6),
    wideSpace: ramp(step - usual, 0.6, 1.3),
    spaceAfterFirstLine: isSecond ? ramp(step - usual, 0.08, 0.6) : 0,
    closerToNext: next ? ramp(step - pitch(line, next), 0.08, 0.35) : 0,
    sizeChanges: ramp(Math.abs(Math.log(above.look.size / em)), 0.03, 0.1),
    boldEnds: isAll(above, "bold") && !start.bold,
    boldStarts: start.bold && !end.bold,
    italicEnds: isAll(above, "italic") && !start.italic,
    italicStarts: isAll(line, "italic") && !end.italic,
    fontChanges: end.font !== start.font && above.look.font !== line.look.font,
    colourChanges: end.colour !== start.colour && above.look.colour !== line.look.colour,
    capitalsEnd: isSecond && isCapitals(above.text) && /\p{Ll}/u.test(line.text),
    ended,
    endedWithColon: last.endsWith(":"),
    unfinished: /[-,‐\u00AD]$/.test(last),
    startsLower: lower,
    startsUpper: upper,
    runsOn: lower && !ended,
    wordWouldFit: ramp(room, 0, 1.5),
    muchRoom: ramp(room, 1.5, 7),
    roomAndEnded: ended ? ramp(room, 0, 1.5) : 0,
    roomInColumn: aligned * ramp(above.slack - firstWordWidth(line), 0.5, 6),
    shortOfJustified: isJustified ? ramp(above.slack, 0.3, 1) : 0,
    aboveIsFull: above.slack < 0.3,
    indented: isSecond ? 0 : aligned * ramp(indent, 0.3, 0.9),
    outdented: isSecond ? 0 : aligned * ramp(-indent, 0.3, 0.9),
    secondIndented: isSecond ? aligned * ramp(indent, 0.3, 0.9) : 0,
    secondOutdented: isSecond ? aligned * ramp(-indent, 0.3, 0.9) : 0,
    indentedOverNext: ended ? aligned * ramp(overNext, 0.3, 0.9) : 0,
    hangsOverNext: ended ? aligned * ramp(-overNext, 0.3, 0.9) : 0,
    bothIndented: isSecond && Math.abs(indent) < 0.3 && line.inset > 0.7,
    hangsUnderItem: hangsUnderItem && !isListItem(line),
    centred,
    centredAndShorter: centred ? ramp(-indent, 1.5, 5) : 0,
    displayType: isDisplay,
    displayTypeWithRoom: isDisplay ? ramp(room, 0, 7) : 0,
    bullet: !dash && hasBullet(line),
    dash,
    enumerated,
    nextItem: inItem && !hangsUnderItem && isListItem(line),
    sectionNumber: DECIMAL_NUMBER.test(line.text),
    footnoteMark: em < 0.94 * body.size && FOOTNOTE_MARK.test(line.text) && FOOTNOTE_MARK.test(first.text),
    captionOrNote: upper && ended && (CAPTION.test(line.text) || NOTE.test(line.text)),
    tabbed: widestGap(above) > 3 || (above.text.includes("..") && LEADER.test(above.text)),
  };
}

function startsParagraph(group: Line[], line: Line, next: Line | undefined, spacing: Spacing): boolean {
  const above = group[group.length - 1];
  const sameSize = Math.abs(above.look.size - line.look.size) <= 0.07 * above.look.size;
  if (above.turned || line.turned)
    return (
      above.turned !== line.turned ||
      !sameSize ||
      Math.max(-overlapX(above, line), line.y0 - above.y1, above.y0 - line.y1) > line.look.size
    );
  const step = pitch(above, line);
  // A chapter's number on a line of its own belongs to its title.
  const isNumber = group.length === 1 && LONE_NUMBER.test(above.text) && !LONE_NUMBER.test(line.text);
  const isAlike = above.look === line.look || Math.min(above.look.size, line.look.size) > 1.5 * spacing.body.size;
  if (isNumber && isAlike && step > 0.5 && step < 1.6 && line.words.length < 8) return false;
  // A paragraph that goes on in another column is joined later, with what lies between.
  if (!isBelow(above, line) || step > WIDEST_PITCH || endsEntry(above)) return true;
  if (Math.abs(Math.log(above.look.size / line.look.size)) > Math.log(1.4)) return true;
  // Most lines of a book are like this, and no weights would part them.
  const isPlain =
    above.look === line.look && above.slack < 0.3 && line.inset < 0.3 && step < spacing.pitchOf(line.look.size) + 0.05;
  if (isPlain && LOWER_START.test(line.text) && !endsSentence(above) && !isListItem(line)) return false;
  return NEW_PARAGRAPH.holds([above, line], featuresOf(group, line, next, spacing));
}

export function intoParagraphs(lines: readonly Line[], spacing: Spacing): Line[][] {
  const groups: Line[][] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const group = groups.at(-1);
    if (!group || startsParagraph(group, line, lines[at + 1], spacing)) groups.push([line]);
    else group.push(line);
  }
  return groups;
}
