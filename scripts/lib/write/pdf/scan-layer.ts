// What OCR read on a scanned page, as invisible text that lies on the printed words. The page's own content stays.
import { type Box, transformBox } from "../../base/geometry/box.ts";
import { median, sum } from "../../infer/look-alike/statistics.ts";
import { SCAN_FONT_NAME } from "../../read/content/repair-marks.ts";
import { resolve } from "../../read/pdf/objects.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import { rotation } from "../../read/words/frame.ts";
import { outcomeOf, type Scan, type ScanWord } from "../../scans/types.ts";
import { directionBalance, hasRightToLeft } from "../../unicode/bidi.ts";
import { type Stretch, writePageLayer } from "./layer.ts";
import { Alphabet, addLayerFont, supplementaryIn } from "./layer-font.ts";
import { dictOf, type Revision, streamOf } from "./revision.ts";
import { guardedLine, inVisualOrder } from "./right-to-left.ts";
import { encodeWord } from "./words.ts";

/** Its name among a page's resources. */
const SCAN_FONT = "GMScan";
/** The font's size in the heights of words, which is small enough that lines do not overlap. */
const SIZE = 0.85;
// Poppler takes a wide gap for a column's edge, and a change of size for a paragraph's.
/** In sizes: a gap up to the first is narrowed to the second. */
const [JUSTIFIED, GAP] = [4, 0.7];
/** A line whose height is within this ratio of the page's usual takes that. */
const ALIKE = 1.3;
/** A line that slopes less is written level, which readers take best. */
const LEVEL = 0.006;
const STEEPEST = 0.1;

const heightOf = (boxes: readonly Box[]): number => median(boxes.map(({ y0, y1 }) => y1 - y0));
const middleOf = ({ x0, y0, x1, y1 }: Box): [number, number] => [(x0 + x1) / 2, (y0 + y1) / 2];

/** The Theil-Sen estimate, on words half a line apart. */
function slopeOf(boxes: readonly Box[]): number {
  const half = boxes.length >> 1;
  const slopes = boxes.slice(half).map((box, at) => {
    const [[x0, y0], [x1, y1]] = [middleOf(boxes[at]), middleOf(box)];
    return (y1 - y0) / (x1 - x0);
  });
  return half < 2 ? 0 : median(slopes.filter(Number.isFinite));
}

/** Where each word starts and ends. Tesseract's boxes may overlap or be out of order; then the words share the line. */
function spaced(boxes: readonly Box[], widths: readonly number[], size: number): Pick<Stretch, "lefts" | "rights"> {
  const [start, end] = [Math.min(...boxes.map(({ x0 }) => x0)), Math.max(...boxes.map(({ x1 }) => x1))];
  const em = (end - start) / sum(widths);
  const lefts = boxes.map(({ x0 }) => x0);
  if (lefts.some((left, at) => (lefts[at + 1] ?? end) - left < 0.2 * em * widths[at]))
    for (const at of lefts.keys()) lefts[at] = start + em * sum(widths.slice(0, at));
  const rights = lefts.map((left, at) => {
    const next = lefts[at + 1] ?? end;
    const right = Math.max(left, Math.min(boxes[at].x1, next));
    return next - right < JUSTIFIED * size ? Math.max(right, next - GAP * size) : right;
  });
  return { lefts, rights };
}

function stretchesOf(scan: Scan, alphabet: Alphabet): Stretch[] {
  const toFrame = rotation(-outcomeOf(scan).angle);
  const boxesOf = (line: ScanWord[]): Box[] => line.map(({ box }) => transformBox(toFrame, box));
  // A scan is askew as a whole.
  const skew = median(scan.lines.filter((line) => line.length > 3).map((line) => slopeOf(boxesOf(line))));
  const slope = Math.abs(skew) > LEVEL && Math.abs(skew) < STEEPEST ? skew : 0;
  const usual = heightOf(boxesOf(scan.lines.flat()));
  const isPageRightToLeft = sum(scan.lines.flat().map(({ text }) => directionBalance(text))) > 0;
  return scan.lines.map((logical) => {
    const texts = logical.map(({ text }) => text).join(" ");
    const rightToLeft = hasRightToLeft(texts) && (isPageRightToLeft || directionBalance(texts) > 0);
    const left = (word: ScanWord): number => boxesOf([word])[0].x0;
    const line = hasRightToLeft(texts) ? logical.toSorted((a, b) => left(a) - left(b)) : logical;
    const visual = line.map(({ text }) => (rightToLeft || hasRightToLeft(text) ? inVisualOrder(text) : text));
    const words = hasRightToLeft(texts) ? guardedLine(visual, rightToLeft) : visual.map((text) => ({ text }));
    const codes = words.map((word) => encodeWord(alphabet, word));
    const boxes = boxesOf(line);
    const height = heightOf(boxes);
    const size = Math.max(1, SIZE * (Math.max(height / usual, usual / height) < ALIKE ? usual : height));
    const middle = median(boxes.map(middleOf).map(([x, y]) => y - slope * x));
    const frame = rotation(outcomeOf(scan).angle);
    const rises = slope ? boxes.map((box) => -slope * (middleOf(box)[0] - boxes[0].x0)) : undefined;
    return {
      first: 0,
      size,
      baseline: middle + slope * boxes[0].x0 + 0.3 * size,
      codes,
      frame,
      rises,
      ...spaced(
        boxes,
        codes.map(({ width }) => width),
        size,
      ),
    };
  });
}

/** The page has a layer of ours already, whose font a second one would displace. */
export function hasScanLayer({ resources }: PdfPage): boolean {
  return resources?.dict("Font")?.dict(SCAN_FONT) !== undefined;
}

export function addScanLayers(revision: Revision, pages: readonly PdfPage[], scans: readonly Scan[]): void {
  if (scans.length === 0) return;
  const alphabet = new Alphabet(supplementaryIn(scans.flatMap(({ lines }) => lines.flat())));
  const layers = scans.map((scan) => writePageLayer(pages[scan.page], stretchesOf(scan, alphabet), SCAN_FONT));
  const font = addLayerFont(revision, alphabet.used, SCAN_FONT_NAME);
  // All that a tagged PDF draws is either in its structure or an artifact (ISO 14289-1 §7.1).
  const isTagged = revision.file.catalog.entries.has("StructTreeRoot");
  for (const [at, { page: index }] of scans.entries()) {
    const page = revision.current(pages[index].dict);
    const resources = page.dict("Resources") ?? pages[index].resources;
    const layer = isTagged ? `/Artifact BMC ${layers[at]} EMC\n` : `${layers[at]}\n`;
    const contents = page.entries.get("Contents") ?? [];
    const listed = resolve(contents);
    revision.update(pages[index].dict, {
      Resources: dictOf({ Font: dictOf({ [SCAN_FONT]: font }, resources?.dict("Font")) }, resources),
      Contents: [
        revision.add(streamOf(Buffer.from(layer, "latin1"))),
        ...(Array.isArray(listed) ? listed : [contents]),
      ],
    });
  }
}
