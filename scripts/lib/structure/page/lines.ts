import { type Box, union } from "../../base/geometry/box.ts";
import { SENTENCE_END } from "./patterns.ts";
import type { Block, BlockKind, Line } from "./types.ts";
import type { Word } from "./word.ts";

/** `words` are in logical order, and there is at least one. */
export function lineOf(words: Word[]): Line {
  let { x0, x1, y0, y1 } = words[0];
  // A majority vote, so that one pass finds the look of most letters.
  let main = words[0];
  let votes = 0;
  for (const word of words) {
    if (word.x0 < x0) x0 = word.x0;
    if (word.x1 > x1) x1 = word.x1;
    if (word.y0 < y0) y0 = word.y0;
    if (word.y1 > y1) y1 = word.y1;
    votes += word.look === main.look ? word.text.length : -word.text.length;
    if (votes >= 0) continue;
    main = word;
    votes = -votes;
  }
  const { baseline, turned } = main.level;
  return {
    x0,
    y0,
    x1,
    y1,
    words,
    text: words.map((word) => word.text).join(" "),
    baseline,
    look: main.look,
    turned,
    joint: "",
    mended: false,
    indent: 0,
    leftward: false,
    inset: 0,
    slack: 0,
    bulleted: false,
    spaced: undefined,
  };
}

/** Groups words by the printed line that they stand in. */
export function linesOf(words: readonly Word[]): Line[] {
  const groups: Word[][] = [];
  for (const word of words.toSorted((a, b) => a.rank - b.rank)) {
    const last = groups.at(-1);
    if (last?.[0].level.line === word.level.line) last.push(word);
    else groups.push([word]);
  }
  return groups.map(lineOf);
}

export function lastWord({ words }: Line): Word {
  return words[words.length - 1];
}

/** A formula that is set apart has a line to itself. */
export function isDisplay({ words }: Line): boolean {
  return words[0].formula?.display === true;
}

export function endsSentence(line: Line): boolean {
  return SENTENCE_END.test(lastWord(line).text);
}

export function isAll(line: Line, trait: "bold" | "italic" | "monospaced"): boolean {
  return line.look[trait] && line.words.every((word) => word.look[trait] || !/\p{L}{2}/u.test(word.text));
}

/** `-overlapX`, for words alone: a function that sees one kind of box is many times as quick. */
export function gapBetween(a: Word, b: Word): number {
  return Math.max(a.x0, b.x0) - Math.min(a.x1, b.x1);
}

/** In ems, among the gaps before the words from `first` on. */
export function widestGap({ words, look }: Line, first = 1): number {
  let widest = 0;
  for (let at = first; at < words.length; at++) widest = Math.max(widest, gapBetween(words[at - 1], words[at]));
  return widest / look.size;
}

export function textOf(lines: readonly Line[]): string {
  let text = "";
  for (const line of lines) text += (line.mended ? line.text.slice(0, -1) : line.text) + line.joint;
  return text;
}

export function blockOf(kind: BlockKind, lines: Line[], role?: Block["role"]): Block {
  const { x0, y0, x1, y1 } = union(lines);
  return {
    x0,
    y0,
    x1,
    y1,
    kind,
    role,
    depth: 0,
    lines,
    text: textOf(lines),
    heading: undefined,
    table: undefined,
  };
}

export function overlapX(a: Pick<Box, "x0" | "x1">, b: Pick<Box, "x0" | "x1">): number {
  return Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
}

export function holds(outer: Box, { x0, y0, x1, y1 }: Box): boolean {
  return x0 + x1 > 2 * outer.x0 && x0 + x1 < 2 * outer.x1 && y0 + y1 > 2 * outer.y0 && y0 + y1 < 2 * outer.y1;
}

/** The words whose middle is between the top and bottom of a box, and that reach into it. */
export function wordsBeside(lines: readonly Line[], { x0, y0, x1, y1 }: Box): Word[] {
  const words: Word[] = [];
  for (const line of lines) {
    if (line.y1 < y0 || line.y0 > y1) continue;
    for (const word of line.words)
      if (word.x1 > x0 && word.x0 < x1 && word.y0 + word.y1 > 2 * y0 && word.y0 + word.y1 < 2 * y1) words.push(word);
  }
  return words;
}

/** The key with the greatest total weight. */
export function commonest<T, Key>(
  items: Iterable<T>,
  key: (item: T) => Key,
  weight: (item: T) => number,
): Key | undefined {
  const totals = new Map<Key, number>();
  for (const item of items) {
    const own = key(item);
    totals.set(own, (totals.get(own) ?? 0) + weight(item));
  }
  let best: [Key, number] | undefined;
  for (const entry of totals) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}
