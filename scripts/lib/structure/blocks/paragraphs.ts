// Groups lines, which are in reading order, into paragraphs.
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { median, overlapX } from "../page/lines.ts";
import { BULLET, CAPTION, ENUMERATOR, LEADER, NOTE, SENTENCE_END } from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import type { Look } from "../page/word.ts";

/** Baseline to baseline, in ems. */
const USUAL_PITCH = 1.2;
const WIDEST_PITCH = 2.6;

const LONE_NUMBER = /^(?:[IVX]+|\p{Nd}{1,2})\.?$/u;

function pitch(above: Line, below: Line): number {
  return (below.baseline - above.baseline) / Math.max(above.look.size, below.look.size);
}

function endsSentence({ words }: Line): boolean {
  return SENTENCE_END.test(words[words.length - 1].text);
}

function sameSize(a: Look, b: Look): boolean {
  return Math.abs(a.size - b.size) <= 0.07 * a.size;
}

/** The line spacing of the page's running text. */
export function usualPitch(lines: readonly Line[]): number {
  const pitches: number[] = [];
  for (let at = 1; at < lines.length; at++) {
    const step = pitch(lines[at - 1], lines[at]);
    const runsOn = lines[at - 1].words.length > 4 && !endsSentence(lines[at - 1]);
    if (runsOn && step > 0.8 && step < WIDEST_PITCH && lines[at].look === lines[at - 1].look) pitches.push(step);
  }
  return pitches.length >= 3 ? median(pitches) : USUAL_PITCH;
}

export function isAll(line: Line, trait: "bold" | "italic" | "monospaced"): boolean {
  return line.look[trait] && line.words.every((word) => word.look[trait] || !/\p{L}{2}/u.test(word.text));
}

/** One line is set wholly in another style than the other starts or ends in. */
function changesStyle(above: Line, below: Line): boolean {
  if (!sameSize(above.look, below.look)) return true;
  const [end, start] = [above.words[above.words.length - 1].look, below.words[0].look];
  if (end === start || above.look === below.look) return false;
  // Not every font tells that it is bold.
  const isTitle =
    above.words.length <= 6 && /^\p{Lu}/u.test(below.text) && above.words.every((word) => word.look === above.look);
  if (isTitle && above.look.font !== start.font && above.look.font !== below.look.font) return true;
  return (isAll(above, "bold") && !start.bold) || (isAll(below, "bold") && !end.bold);
}

export function isListItem(line: Line): boolean {
  return BULLET.test(line.text) || ENUMERATOR.test(line.text);
}

function startsParagraph(group: Line[], line: Line, next: Line | undefined, usual: number): boolean {
  const above = group[group.length - 1];
  const em = line.look.size;
  if (above.turned || line.turned)
    return (
      above.turned !== line.turned ||
      !sameSize(above.look, line.look) ||
      Math.max(-overlapX(above, line), line.y0 - above.y1, above.y0 - line.y1) > em
    );
  const step = pitch(above, line);
  const ended = endsSentence(above);
  const runsOn = !ended && /^\p{Ll}/u.test(line.text) && above.look === line.look;
  // A chapter's number on a line of its own belongs to its title.
  if (
    group.length === 1 &&
    LONE_NUMBER.test(above.text) &&
    above.look === line.look &&
    step > 0.5 &&
    step < 1.6 &&
    line.words.length < 8 &&
    !LONE_NUMBER.test(line.text)
  )
    return false;
  if (step < 0.5 || overlapX(above, line) <= 0) return !(runsOn && step < 0 && group.length > 1 && line.x0 > above.x1);
  const own = group.length > 1 ? pitch(group[group.length - 2], above) : 0;
  const spacing = own > 0.8 ? own : Math.max(usual, USUAL_PITCH) + 0.1;
  if (step > (runsOn ? Math.min(WIDEST_PITCH, spacing + 0.7) : spacing + 0.25) || changesStyle(above, line))
    return true;
  if (BULLET.test(line.text) || LEADER.test(above.text)) return true;
  if (isAll(above, "monospaced") && isAll(line, "monospaced")) return false;

  // Measured from where lines start, which is the right in right-to-left text.
  const leftward = hasRightToLeft(above.text);
  const start = (box: Line): number => (leftward ? -box.x1 : box.x0);
  const end = (box: Line): number => (leftward ? -box.x0 : box.x1);
  const margin = Math.max(
    end(line),
    end(group[0]),
    next && overlapX(next, line) > 0 && next.look === line.look ? end(next) : -Infinity,
  );
  const first = line.words[0];
  const isShort = margin - end(above) > first.x1 - first.x0 + 1.5 * em;
  if (ENUMERATOR.test(line.text) && (ended || isShort || isListItem(group[0]))) return true;
  if ((CAPTION.test(line.text) || NOTE.test(line.text)) && (ended || isShort)) return true;
  if (runsOn) return false;
  const centred = Math.abs(above.x0 + above.x1 - line.x0 - line.x1) < em && Math.abs(above.x0 - line.x0) > em;
  if (centred) return above.look.font !== line.look.font;
  const indent = start(line) - start(above);
  return (
    (isShort &&
      (ended || group.length > 1 || above.look !== line.look || margin - end(above) > 0.4 * (margin - start(above)))) ||
    (ended &&
      group.length > 1 &&
      Math.abs(indent) > 0.7 * em &&
      (indent > 0 || group.length > 2 || isListItem(group[0])))
  );
}

export function intoParagraphs(lines: readonly Line[], usual: number): Line[][] {
  const groups: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    const group = groups.at(-1);
    if (!group || startsParagraph(group, line, lines[at + 1], usual)) groups.push([line]);
    else group.push(line);
  }
  return groups;
}
