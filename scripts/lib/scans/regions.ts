// Which parts of a page are worth showing to OCR.

import { area, type Box, grow, intersection, transformBox } from "../base/geometry/box.ts";
import { Interpreter } from "../read/content/interpreter.ts";
import type { Drawing } from "../read/content/types.ts";
import { PdfStream } from "../read/pdf/objects.ts";
import type { PdfPage } from "../read/pdf/pages.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import type { Survey, SurveyPage } from "../read/survey/types.ts";
import { TableWord } from "../read/survey/word-table.ts";
import { rotation } from "../read/words/frame.ts";
import { unpackRuns } from "../read/words/lines.ts";
import type { Region } from "./types.ts";

/** A page with no more words than this has no text of its own to speak of. */
const FEW_WORDS = 12;
/** A page with more words than this is not searched for text that was turned into outlines. */
const MOST_STAMP_WORDS = 80;
const OUTLINED_LETTERS = 150;
/** Larger text, in points, is a watermark or a title, whose box says little of what lies under it. */
const LARGEST_BODY = 24;
/** A page with this share of it under body text is no scan, or has its OCR layer. */
const FULL_OF_TEXT = 0.1;
/** A picture with this share of the page may be a scan of it. */
const MOST_OF_PAGE = 0.7;
/** In points. */
const LEAST = { width: 120, height: 40 };
const LEAST_SHARE = 0.03;
/** A picture with this share of it under text is a background, or has its OCR layer. */
const UNDER_TEXT = 0.04;
const MOST_REGIONS = 8;

export function isStamp(size: number, angle: number): boolean {
  return size > LARGEST_BODY || angle % 90 !== 0;
}

/** Where the page's own text lies, but for stamps. An OCR layer counts at any size. */
export function textBoxes({ pages, glyphs, packedWords }: Survey, index: number): Box[] {
  const { lines, words } = pages[index];
  const isInvisible = (word: number): boolean => glyphs[new TableWord(packedWords, words[word]).glyphs[0]].invisible;
  return unpackRuns(lines)
    .filter(({ size, angle, firstWord }) => !isStamp(size, angle) || isInvisible(firstWord))
    .map(({ u0, u1, baseline, size, angle }) =>
      transformBox(rotation(angle), { x0: u0, y0: baseline - 0.8 * size, x1: u1, y1: baseline + 0.2 * size }),
    );
}

/** How many letters these paths could be. One may hold a letter or a whole line. */
export function outlinedLetters(drawings: readonly Drawing[]): number {
  return drawings
    .filter(({ filled, irregular, box }) => filled && irregular && box.y1 - box.y0 < 40)
    .reduce((sum, { box }) => sum + Math.min(80, Math.max(1, (box.x1 - box.x0) / (box.y1 - box.y0 || Infinity))), 0);
}

/** On a page with text of its own, a third of the letters must be curved, which spares rendering a plot of a surface. */
function hasOutlinedText(pdf: PdfPages, page: PdfPage, hasText: boolean): boolean {
  const stored = page.dict
    .list("Contents")
    .reduce<number>((sum, part) => sum + (part instanceof PdfStream ? part.raw.length : 0), 0);
  if (stored < 20 * OUTLINED_LETTERS && !page.resources?.dict("XObject")) return false;
  const { drawings } = new Interpreter(pdf.file.catalog).readPage(page, { drawings: true });
  if (hasText && outlinedLetters(drawings.filter(({ curved }) => curved)) < OUTLINED_LETTERS / 3) return false;
  return outlinedLetters(drawings) >= OUTLINED_LETTERS;
}

/** Some producers cut a picture into strips. */
function joinStrips(boxes: Box[]): Box[] {
  const joined: Box[] = [];
  for (const box of boxes) {
    const last = joined.at(-1);
    const fits = last && Math.abs(last.x0 - box.x0) + Math.abs(last.x1 - box.x1) < 1;
    if (fits && box.y0 < last.y1 + 1 && last.y0 < box.y1 + 1) grow(last, box);
    else joined.push(box);
  }
  return joined;
}

function shareCovered(box: Box, covers: readonly Box[]): number {
  return covers.reduce((sum, other) => sum + area(intersection(box, other)), 0) / area(box);
}

/** The pictures that are large enough to hold text, and have next to none of the page's own on them. */
function picturesOn({ images }: SurveyPage, sheet: Box, text: readonly Box[]): Box[] {
  const large = joinStrips(images.map((box) => intersection(box, sheet)))
    .filter((box) => box.x1 - box.x0 >= LEAST.width && box.y1 - box.y0 >= LEAST.height)
    .filter((box) => area(box) >= LEAST_SHARE * area(sheet))
    .sort((a, b) => area(b) - area(a));
  const boxes: Box[] = [];
  for (const box of large)
    if (boxes.length < MOST_REGIONS && shareCovered(box, [...text, ...boxes]) < UNDER_TEXT) boxes.push(box);
  return boxes.sort((a, b) => a.y0 - b.y0);
}

/** What of a page may show text that no glyph draws, as far as that can be told without looking at it. */
export interface Candidates {
  whole?: Region;
  /** The page has text of its own, so only its ink can tell whether it is a scan or has a background. */
  doubtful: boolean;
  /** For a page that is no scan. */
  pictures: Region[];
}

export function findCandidates(pdf: PdfPages, survey: Survey, index: number): Candidates {
  const surveyed = survey.pages[index];
  const { images, words, scanned } = surveyed;
  if (images.length === 0 && words.length > MOST_STAMP_WORDS) return { doubtful: false, pictures: [] };
  const page = pdf.pages[index];
  const sheet = { x0: 0, y0: 0, x1: page.width, y1: page.height };
  const whole = (reason: Region["reason"]): Region => ({ page: index, box: sheet, whole: true, reason });
  if (scanned) return { whole: whole("image_dominant"), doubtful: false, pictures: [] };
  const text = textBoxes(survey, index);
  const pictures = picturesOn(surveyed, sheet, text).map((box) => ({ ...whole("image_dominant"), box, whole: false }));
  if (shareCovered(sheet, text) >= FULL_OF_TEXT) return { doubtful: false, pictures };
  if (words.length <= MOST_STAMP_WORDS && hasOutlinedText(pdf, page, words.length > FEW_WORDS))
    return { whole: whole("unexplained_vector"), doubtful: words.length > FEW_WORDS, pictures };
  const isPicture = shareCovered(sheet, images) >= MOST_OF_PAGE;
  return { whole: isPicture ? whole("image_dominant") : undefined, doubtful: true, pictures };
}
