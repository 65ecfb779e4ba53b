// Code and verse, whose lines break where the author broke them.
import { median } from "../../base/statistics.ts";
import { blockOf, endsSentence, isAll, lastWord, overlapX, widestGap } from "../page/lines.ts";
import { LEADER, UPPER_START } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import { isListItem } from "./lists.ts";
import { endOf, firstWordWidth, isBelow, startOf } from "./margins.ts";
import { pitch, type Spacing } from "./paragraphs.ts";

/** Blank lines within code. More white space than that ends it. */
const MOST_BLANK_LINES = 2;
/** In ems. */
const LONGEST_VERSE = 28;
const COMMENT = /^(?:#|\/\/|\/\*|--|%)/;

/** A comment may be set in another font. */
function isCode(line: Line): boolean {
  const first = line.words[0];
  const second = line.words.at(1);
  const isNumbered =
    second !== undefined &&
    first.look.size < second.look.size &&
    /^\d+$/.test(first.text) &&
    overlapX(first, second) < -0.5 * second.size;
  if (line.turned || !(isNumbered ? second : first).look.monospaced) return false;
  return (
    (isAll(line, "monospaced") && !(line.text.includes("..") && LEADER.test(line.text) && /\d$/.test(line.text))) ||
    line.words.some((word) => word.look.monospaced && COMMENT.test(word.text))
  );
}

/** Spaces are counted from the places of the words, since few producers draw them. */
function codeBlock(lines: Line[]): Block {
  const widths: number[] = [];
  for (const { words } of lines)
    for (const word of words) if (word.look.monospaced) widths.push((word.x1 - word.x0) / word.text.length);
  const width = median(widths) || 1;
  const block = blockOf("paragraph", lines, "code");
  const pieces: string[] = [];
  const steps = lines.slice(1).map((line, at) => line.baseline - lines[at].baseline);
  const leading = Math.min(1.45 * lines[0].look.size, ...steps);
  const spaces = (gap: number, least: number): number => Math.min(200, Math.max(least, Math.round(gap / width)));
  for (const [at, line] of lines.entries()) {
    line.indent = spaces(line.x0 - block.x0, 0);
    if (at < steps.length) line.joint = "\n".repeat(Math.max(1, Math.floor(steps[at] / leading + 0.3)));
    const { words } = line;
    const gaps = words.map((word, index) => (index === 0 ? line.indent : spaces(word.x0 - words[index - 1].x1, 1)));
    const isSingleSpaced = gaps.every((gap, index) => index === 0 || gap === 1);
    pieces.push(
      isSingleSpaced
        ? " ".repeat(line.indent) + line.text
        : words.map((word, index) => " ".repeat(gaps[index]) + word.text).join(""),
      line.joint,
    );
  }
  block.text = pieces.join("");
  return block;
}

/** A long address or name in a typewriter font may fill a line of a paragraph. */
function isWithinProse(above: Line | undefined, line: Line, usual: number): boolean {
  if (!above || !isBelow(above, line) || pitch(above, line) > usual + 0.1) return false;
  return above.slack < firstWordWidth(line) && line.inset < 0.3 && above.words.length > 4 && !endsSentence(above);
}

function codeFrom(lines: readonly Line[], start: number, { body, pitchOf }: Spacing): number {
  if (body.monospaced || !isCode(lines[start]) || isWithinProse(lines[start - 1], lines[start], pitchOf(body.size)))
    return start;
  let end = start + 1;
  for (; end < lines.length && isCode(lines[end]); end++) {
    const step = pitch(lines[end - 1], lines[end]);
    if (step < 0.5 || step > 1.3 * (MOST_BLANK_LINES + 1)) break;
  }
  return end;
}

/** The lines from `start` that are set solid and alike, if white space comes before them. */
function stanzaFrom(lines: readonly Line[], start: number, { pitchOf }: Spacing): Line[] {
  const isSolid = (at: number): boolean =>
    at > 0 &&
    at < lines.length &&
    isBelow(lines[at - 1], lines[at]) &&
    lines[at].look.size === lines[at - 1].look.size &&
    pitch(lines[at - 1], lines[at]) < Math.max(1.55, pitchOf(lines[at].look.size) + 0.15);
  if (isSolid(start)) return [];
  let end = start + 1;
  while (isSolid(end)) end++;
  return lines.slice(start, end);
}

/** Short lines that break although the next word would fit, or that all open with a capital, and are not paragraphs of dialogue. */
function isVerse(lines: readonly Line[], { body }: Spacing): boolean {
  if (lines.length < 2) return false;
  const { look, leftward, turned } = lines[0];
  if (turned || look.size > 1.15 * body.size || look.bold !== body.bold) return false;
  if (lines.some((line) => line.x1 - line.x0 > LONGEST_VERSE * look.size)) return false;
  const margin = Math.max(...lines.map((line) => endOf(line, leftward)));
  const shortfalls = lines.slice(0, -1).map((line) => (margin - endOf(line, leftward)) / look.size);
  // A couplet in Sanskrit ends with a double danda.
  const isCouplet = /(?:॥|।।)[\p{Nd} ॥।]*$/u.test(lines[lines.length - 1].text) && /।$/.test(lines[0].text);
  if (isCouplet) return lines.length <= 8;
  if (lines.length < 3 || shortfalls.filter((shortfall) => shortfall < 0.2).length > Math.max(1, 0.3 * lines.length))
    return false;
  const share = (test: (line: Line, at: number) => boolean): number => lines.filter(test).length / lines.length;
  if (
    share(
      (line) => isListItem(line) || line.words[0].formula !== undefined || line.look.monospaced || widestGap(line) > 2,
    ) > 0
  )
    return false;
  if (share((line) => line.words.length < 3) > 0.5 || share((line) => /[.!?]["'”’]?$/.test(lastWord(line).text)) > 0.6)
    return false;
  const forced = share((_, at) => at > 0 && shortfalls[at - 1] > firstWordWidth(lines[at]) + 0.5);
  const capitalised = share((line) => UPPER_START.test(line.text) && /\p{Ll}/u.test(line.text));
  return capitalised === 1 ? lines.length > 3 || forced > 0 || lines[0].slack > 5 : forced >= 0.5;
}

function verseBlock(lines: Line[]): Block {
  const starts = lines.map((line) => startOf(line, lines[0].leftward));
  const margin = Math.min(...starts);
  for (const [at, line] of lines.entries()) {
    line.indent = Math.round((2 * (starts[at] - margin)) / line.look.size);
    if (at + 1 < lines.length) line.joint = "\n";
  }
  return blockOf("paragraph", lines, "verse");
}

/** Takes out the blocks of code and verse, and leaves the lines between them. */
export function withPreformatted(lines: readonly Line[], spacing: Spacing): (Line | Block)[] {
  const flow: (Line | Block)[] = [];
  for (let at = 0; at < lines.length; ) {
    const code = lines.slice(at, codeFrom(lines, at, spacing));
    const stanza = code.length > 0 ? [] : stanzaFrom(lines, at, spacing);
    const block = code.length > 0 ? codeBlock(code) : isVerse(stanza, spacing) ? verseBlock(stanza) : undefined;
    flow.push(block ?? lines[at]);
    at += block?.lines.length ?? 1;
  }
  return flow;
}
