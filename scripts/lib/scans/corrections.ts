// A person's corrections, laid over what OCR read. They go by place, so they hold when OCR reads the page otherwise.
import { type Box, emptyBox, grow } from "../base/geometry/box.ts";
import { parseScanKey } from "../maps/scan-keys.ts";
import type { FontMap } from "../maps/types.ts";
import { directionBalance } from "../unicode/bidi.ts";
import type { Scan, ScanWord } from "./types.ts";

function hasCentreIn(box: Box, { x0, y0, x1, y1 }: Box): boolean {
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  return box.x0 <= x && x <= box.x1 && box.y0 <= y && y <= box.y1;
}

export function boxAround(words: readonly ScanWord[]): Box {
  const box = emptyBox();
  for (const word of words) grow(box, word.box);
  return box;
}

/** Typed words keep the boxes of as many read ones. Otherwise they share the whole out by their lengths. */
function typedWords(text: string, read: readonly ScanWord[]): ScanWord[] {
  const typed = [...text.matchAll(/\S+/g)];
  const box = boxAround(read);
  const isRightToLeft = directionBalance(text) > 0;
  const xAt = (offset: number): number =>
    box.x0 + ((box.x1 - box.x0) * (isRightToLeft ? text.length - offset : offset)) / text.length;
  return typed.map(({ 0: word, index }, at) => {
    const edges = [xAt(index), xAt(index + word.length)];
    const own =
      typed.length === read.length ? read[at].box : { ...box, x0: Math.min(...edges), x1: Math.max(...edges) };
    return { text: word.normalize(), confidence: 1, box: own };
  });
}

function corrected(scan: Scan, box: Box, text: string): Scan {
  const isCovered = (word: ScanWord): boolean => hasCentreIn(box, word.box);
  // The box of a skewed line may take in a word of the next, so only the line with the most words in it changes.
  const counts = scan.lines.map((line) => line.filter(isCovered).length);
  const at = counts.indexOf(Math.max(1, ...counts));
  if (at < 0) return scan;
  const line = scan.lines[at];
  const [first, end] = [line.findIndex(isCovered), line.findLastIndex(isCovered) + 1];
  const changed = line.toSpliced(first, end - first, ...typedWords(text, line.slice(first, end)));
  return { ...scan, lines: scan.lines.with(at, changed).filter((words) => words.length > 0) };
}

/** Later entries of the map are applied over earlier ones. */
export function withCorrections(scans: Scan[], corrections: FontMap | undefined): Scan[] {
  if (!corrections || scans.length === 0) return scans;
  const places = [...corrections].flatMap(([key, { text }]) => {
    const place = parseScanKey(key);
    return place ? { ...place, text } : [];
  });
  const byPage = Map.groupBy(places, ({ page }) => page);
  return scans.map((scan) =>
    (byPage.get(scan.page) ?? []).reduce((now, { box, text }) => corrected(now, box, text), scan),
  );
}
