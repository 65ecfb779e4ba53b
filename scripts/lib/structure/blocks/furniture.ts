// Running heads and feet, page numbers and stamps.
import { type Box, union } from "../../base/geometry/box.ts";
import { median } from "../../base/statistics.ts";
import { Decision, type Features, ramp } from "../decision.ts";
import { endsSentence, isAll, overlapX, widestGap } from "../page/lines.ts";
import { CAPTION, FOOTNOTE_MARK, isCapitals, LOWER_START, NOTE, SECTION_NUMBER } from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import { type EdgeRow, ROMAN, recurs, recursAnywhere } from "./running-heads.ts";
import { EDGE_ROWS, type Surroundings } from "./surroundings.ts";

export const FURNITURE = new Decision<Line[]>("furniture");

/** The share of the page's height, at each end, in which they lie. A foot may follow a short page up. */
const MARGIN = 0.33;
const FOLIO =
  /^(?:(?:page|p\.|seite|página|pagina|стр\.|पृष्ठ) ?)?[-–—([| ]*(?:(?:[A-Z]-)?\p{Nd}{1,4}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:\p{L}{2,3} |\/) ?\p{Nd}+)?[-–—)\]| ]*$/iu;

/** A page's number or a year at the end, or what a publisher says of an edition. */
const IMPRINT =
  /\s\p{Nd}{1,4}$|©|www\.|\b(?:copyright|doi|issn|isbn|vol\.|pages? \d|pp\. ?\d|rights reserved|downloaded)/iu;

export interface FurnitureClues extends Pick<Surroundings, "edges" | "bodySize"> {
  page: number;
  box: Box;
  isArtifact(line: Line): boolean;
}

/** A page number at one end of its line, and far from the rest or parted from it by a bar. */
function hasFolio({ words, look }: Line): boolean {
  for (let at = 1; at < words.length; at++) {
    if (at > 4 && at < words.length - 4) continue;
    if (
      overlapX(words[at - 1], words[at]) > -1.5 * look.size &&
      ![words[at - 1], words[at]].some(({ text }) => /^[|•·/]$/.test(text))
    )
      continue;
    const sides = [words.slice(0, at), words.slice(at)].filter((side) => side.length <= 4);
    if (sides.some((side) => FOLIO.test(side.map((word) => word.text).join(" ")))) return true;
  }
  return false;
}

/** A running head has three parts at most. The head of a long table recurs too. */
function isTableRow({ words, look }: Line): boolean {
  return words.filter((word, at) => at > 0 && overlapX(words[at - 1], word) < -1.5 * look.size).length > 2;
}

/** "Article 7" may open page after page, and so seem to count them. */
function isArticleTitle(line: Line, bodySize: number): boolean {
  const isSetOff = line.look.size > 1.1 * bodySize || (line.look.size >= bodySize && isAll(line, "bold"));
  return isSetOff && line.words.length === 2 && !FOLIO.test(line.text) && SECTION_NUMBER.test(line.text);
}

function rowOf({ baseline, words }: Line, page: number): EdgeRow {
  return { page, baseline, words: words.map((word) => word.text) };
}

/** Rows at one end of the page, with no white space between them. */
interface Band {
  lines: Line[];
  top: boolean;
  /** From the edge, as a share of the page's height. */
  depth: number;
  /** From its innermost baseline to the next, in ems of the running text. */
  gap: number;
  rows: number;
  outermost: boolean;
}

function featuresOf({ lines, top, depth, gap, rows, outermost }: Band, pitch: number, clues: FurnitureClues): Features {
  const { page, edges, bodySize } = clues;
  const share = (test: (line: Line) => boolean): number => lines.filter(test).length / lines.length;
  const words = Math.max(...lines.map((line) => line.words.length));
  const recurring = share((line) => recurs(rowOf(line, page), line.look.size, edges));
  // A journal's name may stand large beside the small print of its running head.
  const scale = (recurring === 1 ? Math.min : Math.max)(...lines.map((line) => line.look.size)) / bodySize;
  const folio = lines.some(hasFolio);
  const bold = share((line) => isAll(line, "bold"));
  // A left page's head opens with its number, as a section's title does.
  const mayOpenWithFolio = top && depth < 0.1 && bold === 0 && scale < 1.05;
  const isNumbered = ({ text }: Line): boolean =>
    !FOLIO.test(text) &&
    (top ? SECTION_NUMBER.test(text) && (!mayOpenWithFolio || !/^\p{Nd}+ /u.test(text)) : FOOTNOTE_MARK.test(text));
  const isUnique = recurring === 0 && !lines.some((line) => recursAnywhere(rowOf(line, page), edges));
  return {
    recurs: recurring,
    // Left and right pages have different heads, so one other page tells nothing.
    unique: isUnique ? ramp(new Set(edges.map((edge) => edge.page)).size, 1, 4) : 0,
    recursInMargin: recurring * ramp(depth, 0.12, 0.08),
    onlyFolio: share((line) => FOLIO.test(line.text)),
    folioApart: folio,
    imprint:
      !folio && lines.some((line) => IMPRINT.test(line.text) || (mayOpenWithFolio && /^\p{Nd}{1,4} /u.test(line.text))),
    top,
    outermost,
    nearEdge: ramp(depth, 0.09, 0.05),
    deep: ramp(depth, 0.09, 0.14),
    veryDeep: ramp(depth, 0.14, 0.25),
    apart: ramp(gap - pitch, 0.1, 0.8),
    farApart: ramp(gap - pitch, 0.8, 2.5),
    small: ramp(scale, 1, 0.85),
    large: ramp(scale, 1.04, 1.2),
    veryLarge: ramp(scale, 1.2, 1.6),
    bold,
    boldAtBodySize: folio ? 0 : bold * ramp(scale, 0.9, 1),
    capitals: share((line) => isCapitals(line.text)),
    inParts: lines.length > rows || lines.some((line) => widestGap(line) > 4),
    severalRows: rows > 1,
    wordy: ramp(words, 7, 16),
    endsSentence: share(endsSentence),
    startsLower: share((line) => LOWER_START.test(line.text) && !ROMAN.test(line.words[0].text)),
    numbered: !folio && recurring === 0 && lines.some(isNumbered),
    captionOrNote: lines.some((line) => CAPTION.test(line.text) || NOTE.test(line.text)),
    tableRow: lines.some(isTableRow),
  };
}

/** The bands at one end of the page, from the edge, for as long as they are furniture. */
function findAt(top: boolean, lines: readonly Line[], clues: FurnitureClues, pitch: number): Line[] {
  const { box, bodySize } = clues;
  const depthOf = (line: Line): number => (top ? line.baseline - box.y0 : box.y1 - line.baseline);
  const reach = (MARGIN + 0.07) * (box.y1 - box.y0);
  const near = lines.filter((line) => !line.turned && depthOf(line) < reach);
  const sorted = near.sort((a, b) => (top ? a.baseline - b.baseline : b.baseline - a.baseline));
  const rowEnd = (start: number): number => {
    let end = start + 1;
    while (end < sorted.length && depthOf(sorted[end]) - depthOf(sorted[start]) < 0.5 * sorted[start].look.size) end++;
    return end;
  };
  const gapAt = (end: number): number =>
    end < sorted.length ? (depthOf(sorted[end]) - depthOf(sorted[end - 1])) / bodySize : Infinity;
  let repeated = 0;
  // Small print may take more rows than a running head, if other pages repeat each one.
  const isRepeated = (line: Line): boolean =>
    (repeated < EDGE_ROWS || line.look.size < bodySize) && recurs(rowOf(line, clues.page), line.look.size, clues.edges);
  let past = 0;
  for (let row = 0; row < EDGE_ROWS && past < sorted.length; row++) past = rowEnd(past);
  if (past < sorted.length && sorted[past].look.size < bodySize)
    for (let at = 0; at < sorted.length && sorted.slice(at, rowEnd(at)).every(isRepeated); at = rowEnd(at)) repeated++;
  let taken = 0;
  for (let left = Math.max(EDGE_ROWS, repeated); left > 0 && taken < sorted.length; ) {
    let [end, rows] = [rowEnd(taken), 1];
    const isSolid = (): boolean => gapAt(end) < Math.max(1.5, 1.1 * pitch);
    for (; rows < left && isSolid(); rows++) end = rowEnd(end);
    if (isSolid()) {
      // Only a page number is told from the text with no white space between them.
      [end, rows] = [rowEnd(taken), 1];
      if (!FOLIO.test(sorted[taken].text) && !clues.isArtifact(sorted[taken])) break;
    }
    const depth = depthOf(sorted[end - 1]) / (box.y1 - box.y0);
    if (depth > MARGIN || (top && depth > 0.07 && isArticleTitle(sorted[taken], bodySize))) break;
    const band = { lines: sorted.slice(taken, end), top, depth, gap: gapAt(end), rows, outermost: taken === 0 };
    const features = featuresOf(band, pitch, clues);
    const hasSign = features.recurs || features.onlyFolio || features.folioApart;
    // To lose a title is worse than to keep a head, so bold words go only with a sign that they are one.
    const mayBeTitle = top && features.bold === 1 && !hasSign && depth > 0.06;
    // So are the only words of a page.
    const mayBeText = end === lines.length && !hasSign;
    if ((mayBeTitle || mayBeText || !FURNITURE.holds(band.lines, features)) && !band.lines.some(clues.isArtifact))
      break;
    taken = end;
    left -= rows;
  }
  return sorted.slice(0, taken);
}

/** Text that runs up the margin, as a repository's or a download's stamp does, or across the page as a watermark. */
function stampsOf(lines: readonly Line[], { box, bodySize, isArtifact }: FurnitureClues): Line[] {
  const turned = lines.filter((line) => line.turned);
  if (turned.length === 0) return [];
  const text = union(lines.filter((line) => !line.turned));
  const edge = 0.11 * (box.x1 - box.x0);
  return turned.filter((line) => {
    const { x0, y0, x1, y1, look, words } = line;
    const inMargin = (x1 < box.x0 + edge || x0 > box.x1 - edge) && overlapX(line, text) < look.size && words.length > 2;
    const isSlanted = Math.min(x1 - x0, y1 - y0) > 2 * look.size && look.size > 2.5 * bodySize;
    return inMargin || isSlanted || isArtifact(line);
  });
}

export function findFurniture(lines: readonly Line[], clues: FurnitureClues): { heads: Line[]; feet: Line[] } {
  // Where all lines are far apart, as the rows of a table are, white space sets none of them off.
  const steps = lines.slice(1).map((line, at) => line.baseline - lines[at].baseline);
  const pitch = Math.min((median(steps.filter((step) => step > 0)) ?? 0) / clues.bodySize, 2.6);
  const heads = new Set(findAt(true, lines, clues, pitch));
  const feet = new Set([...findAt(false, lines, clues, pitch), ...stampsOf(lines, clues)]);
  return { heads: lines.filter((line) => heads.has(line)), feet: lines.filter((line) => feet.has(line)) };
}
