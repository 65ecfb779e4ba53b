// A table of figures, such as a financial statement, is ruled or shaded only in parts, and white space parts its groups.
import { type Box, union } from "../../base/geometry/box.ts";
import { wordsBeside } from "../page/lines.ts";
import { CAPTION, NOTE } from "../page/patterns.ts";
import type { Line, Table } from "../page/types.ts";
import { intoStrips, isValue, isYears, type Strip } from "./phrases.ts";

/** In ems. */
const GROUP_GAP = 2.4;
const OUTDENT = 4;
/** Lines with no figures between two that have them. */
const MOST_LABELS = 4;

type StripKind = "figures" | "label" | "head" | "other";

/** The box of all the rows that keep to a table's columns of figures, with their head. Undefined if it has them all. */
export function wholeStatement(table: Table, lines: readonly Line[]): Box | undefined {
  const filled = table.cells.filter((cell) => cell.column > 0 && cell.text && cell.role !== "header");
  const figures = filled.filter((cell) => isValue(cell.text)).map((cell) => cell.lines[0]);
  if (figures.length < Math.max(1, 0.7 * filled.length) || figures[0].turned) return undefined;
  const em = figures[0].look.size;
  const stubEnd = Math.min(...figures.map((line) => line.x0)) - em;
  const reach = { x0: table.x0 - OUTDENT * em, y0: -Infinity, x1: table.x1 + 2 * em, y1: Infinity };
  const strips = intoStrips(wordsBeside(lines, reach), []);

  const kindOf = (strip: Strip): StripKind => {
    const { phrases, x0, x1, size } = strip;
    const { text, words } = phrases[0];
    if (x0 < reach.x0 || x1 > reach.x1 || Math.abs(size - em) > 0.25 * em || CAPTION.test(text) || NOTE.test(text))
      return "other";
    const right = phrases.filter((phrase) => phrase.x1 > stubEnd);
    if (right.length === 0) return phrases.length === 1 ? "label" : "other";
    const isAligned = right.every((phrase) => figures.some((line) => Math.abs(line.x1 - phrase.x1) < 1.5 * em));
    if (isAligned && right.every((phrase) => isValue(phrase.text)) && !isYears(right)) return "figures";
    if (right.every((phrase) => phrase.x0 > stubEnd - 4 * em)) return "head";
    return phrases.length === 1 && words.length <= 6 ? "label" : "other";
  };
  const isOwn = (strip: Strip): boolean => strip.baseline > table.y0 && strip.baseline < table.y1;
  const [top, bottom] = [strips.findIndex(isOwn), strips.findLastIndex(isOwn)];
  if (top < 0) return undefined;
  const gapAbove = (at: number): number => (strips[at].y0 - strips[at - 1].y1) / em;

  let last = bottom;
  for (let at = bottom + 1; at < strips.length && at - last <= MOST_LABELS + 1 && gapAbove(at) < GROUP_GAP; at++) {
    const kind = kindOf(strips[at]);
    if (kind === "figures") last = at;
    else if (kind !== "label") break;
  }
  let first = top;
  const opening = strips
    .slice(top, bottom + 1)
    .map(kindOf)
    .find((kind) => kind !== "label");
  for (let at = top - 1, inHead = opening !== "figures"; at >= 0 && first - at <= MOST_LABELS + 1; at--) {
    const kind = kindOf(strips[at]);
    if (gapAbove(at + 1) > (inHead ? 0.8 : GROUP_GAP) || kind === "other" || (inHead && kind !== "head")) break;
    inHead ||= kind === "head";
    if (kind !== "label" || strips[at].phrases[0].text.endsWith(":")) first = at;
  }
  if (first === top && last === bottom) return undefined;
  const { x0, y0, x1, y1 } = union([table, ...strips.slice(first, last + 1)]);
  return { x0: x0 - 1, y0, x1: x1 + 1, y1 };
}
