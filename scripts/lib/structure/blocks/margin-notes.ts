// Notes in the margin, which are read apart from the running text.
import { type Box, union } from "../../base/geometry/box.ts";
import { lineOf, overlapX } from "../page/lines.ts";
import type { Block, Line } from "../page/types.ts";
import type { Look, Word } from "../page/word.ts";

export type TextArea = Pick<Box, "x0" | "x1">;

/** In ems. */
const LONG_LINE = 18;
/** The share of long lines that may reach into a margin, as those of a masthead do. */
const OUTLYING = 0.15;

function isSmall({ look }: Word, body: Look): boolean {
  return look.size < 0.93 * body.size;
}

/** From the left to the right margin of the running text, if the page has enough of it to tell. */
export function textAreaOf(lines: readonly Line[], body: Look): TextArea | undefined {
  const [starts, ends]: number[][] = [[], []];
  const isFullSize = (word: Word): boolean => !isSmall(word, body);
  for (const { words, turned, look } of lines) {
    const first = words.find(isFullSize);
    const last = words.findLast(isFullSize);
    if (!first || !last || turned || look.size > 1.06 * body.size) continue;
    const x0 = Math.min(first.x0, last.x0);
    const x1 = Math.max(first.x1, last.x1);
    if (x1 - x0 < LONG_LINE * body.size) continue;
    starts.push(x0);
    ends.push(x1);
  }
  if (starts.length < 4) return undefined;
  const outlying = Math.floor(OUTLYING * starts.length);
  return { x0: starts.sort((a, b) => a - b)[outlying], x1: ends.sort((a, b) => b - a)[outlying] };
}

/** A note that is set close to the text shares its printed lines. The small words of such a margin go last, in lines of their own. */
export function withMarginsApart(lines: readonly Line[], area: TextArea, body: Look): readonly Line[] {
  const isMixed = (line: Line): boolean => !line.turned && line.words.some((word) => !isSmall(word, body));
  const reaching = lines.filter((line) => (line.x0 < area.x0 || line.x1 > area.x1) && isMixed(line));
  const margins = [(word: Word) => word.x1 < area.x0, (word: Word) => word.x0 > area.x1]
    .map((isOutside) => (word: Word) => isOutside(word) && isSmall(word, body))
    .filter((isNote) =>
      reaching.some((line) => line.words.some((word) => isNote(word) && /\p{L}{3}/u.test(word.text))),
    );
  if (margins.length === 0) return lines;
  // Small print that runs across the page stays whole.
  const marginOf = (word: Word, line: Line): number =>
    isMixed(line) || (!line.turned && overlapX(line, area) < 0) ? margins.findIndex((isNote) => isNote(word)) : -1;
  return [-1, ...margins.keys()].flatMap((margin) =>
    lines.flatMap((line) => {
      const words = line.words.filter((word) => marginOf(word, line) === margin);
      return words.length === line.words.length ? line : words.length > 0 ? lineOf(words) : [];
    }),
  );
}

/** Narrow blocks beside the running text each go before the block that they stand by. Those that are no titles are asides. */
export function placeMarginNotes(blocks: readonly Block[], area: TextArea, body: Look): Block[] {
  const outside = blocks.filter((block) => overlapX(block, area) < 0 && !block.lines[0].turned);
  if (outside.length === 0) return blocks.slice();
  const notes = [...Map.groupBy(outside, (block) => block.x0 < area.x0).values()].flatMap((side) => {
    const { x0, x1 } = union(side);
    const hasProse = x1 - x0 > 8 * body.size && side.some((block) => block.lines[0].look === body);
    if (hasProse || x1 - x0 > 0.5 * (area.x1 - area.x0)) return [];
    return side.filter(
      ({ kind, role }) => (kind === "paragraph" || kind === "list_item") && role !== "footnote" && role !== "code",
    );
  });
  const flow = blocks.filter((block) => !notes.includes(block));
  const before = Map.groupBy(notes, (note) => flow.find((block) => block.y1 > note.lines[0].y0 + 0.5 * body.size));
  const numbers = notes.filter(({ lines }) => lines.every((line) => /^\p{Nd}+$/u.test(line.text)));
  const areLineNumbers = numbers.flatMap((note) => note.lines).length >= 10;
  for (const note of notes) {
    const { size, bold } = note.lines[0].look;
    if (areLineNumbers && numbers.includes(note)) note.kind = "footer";
    else if (size < (bold ? 0.97 : 1.1) * body.size) Object.assign(note, { kind: "paragraph", role: "aside" });
  }
  return [...flow.flatMap((block) => [...(before.get(block) ?? []), block]), ...(before.get(undefined) ?? [])];
}
