// Which parts of a page are worth showing to OCR.

import { area, type Box, grow, intersection, transformBox } from "../base/geometry/box.ts";
import { Interpreter } from "../read/content/interpreter.ts";
import type { Drawing } from "../read/content/types.ts";
import { PdfStream } from "../read/pdf/objects.ts";
import type { PdfPage } from "../read/pdf/pages.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import type { SurveyPage } from "../read/survey/types.ts";
import { rotation } from "../read/words/frame.ts";
import { unpackRuns } from "../read/words/lines.ts";
import type { Region } from "./types.ts";

/** A page with more words than this is not one whose text was turned into outlines. */
const FEW_WORDS = 12;
const OUTLINED_LETTERS = 150;
/** In points. */
const LEAST = { width: 120, height: 40 };
const LEAST_SHARE = 0.03;
/** A picture with this share of it under text is a background, or has its OCR layer. */
const UNDER_TEXT = 0.04;
const MOST_REGIONS = 8;

/** Where the page's own text lies. */
export function textBoxes({ lines }: SurveyPage): Box[] {
  return unpackRuns(lines).map(({ u0, u1, baseline, size, angle }) =>
    transformBox(rotation(angle), { x0: u0, y0: baseline - 0.8 * size, x1: u1, y1: baseline + 0.2 * size }),
  );
}

/** How many letters these paths could be. One may hold a letter or a whole line. */
export function outlinedLetters(drawings: readonly Drawing[]): number {
  return drawings
    .filter(({ filled, irregular, box }) => filled && irregular && box.y1 - box.y0 < 40)
    .reduce((sum, { box }) => sum + Math.min(80, Math.max(1, (box.x1 - box.x0) / (box.y1 - box.y0 || Infinity))), 0);
}

function hasOutlinedText(pdf: PdfPages, page: PdfPage): boolean {
  const stored = page.dict
    .list("Contents")
    .reduce<number>((sum, part) => sum + (part instanceof PdfStream ? part.raw.length : 0), 0);
  if (stored < 20 * OUTLINED_LETTERS && !page.resources?.dict("XObject")) return false;
  const { drawings } = new Interpreter(pdf.file.catalog).readPage(page, { drawings: true });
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

export function findRegions(pdf: PdfPages, index: number, surveyed: SurveyPage): Region[] {
  if (surveyed.images.length === 0 && surveyed.words.length > FEW_WORDS) return [];
  const page = pdf.pages[index];
  const sheet = { x0: 0, y0: 0, x1: page.width, y1: page.height };
  if (surveyed.scanned) return [{ page: index, box: sheet, whole: true, reason: "image_dominant" }];
  if (surveyed.words.length <= FEW_WORDS && hasOutlinedText(pdf, page))
    return [{ page: index, box: sheet, whole: true, reason: "unexplained_vector" }];
  const large = joinStrips(surveyed.images.map((box) => intersection(box, sheet)))
    .filter((box) => box.x1 - box.x0 >= LEAST.width && box.y1 - box.y0 >= LEAST.height)
    .filter((box) => area(box) >= LEAST_SHARE * area(sheet))
    .sort((a, b) => area(b) - area(a));
  const text = large.length > 0 ? textBoxes(surveyed) : [];
  const boxes: Box[] = [];
  for (const box of large) {
    if (boxes.length === MOST_REGIONS) break;
    const covered = [...text, ...boxes].reduce((sum, other) => sum + area(intersection(box, other)), 0);
    if (covered < UNDER_TEXT * area(box)) boxes.push(box);
  }
  return boxes.sort((a, b) => a.y0 - b.y0).map((box) => ({ page: index, box, whole: false, reason: "image_dominant" }));
}
