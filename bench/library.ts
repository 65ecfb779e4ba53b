// Larger inputs, cut and joined from the ones at hand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as mupdf from "mupdf";
import { writeAtomic } from "../scripts/lib/base/files.ts";

/** From Debian's r-doc-pdf and octave-doc. */
export const R_MANUAL = "/usr/share/R/doc/manual/fullrefman.pdf";
export const OCTAVE = "/usr/share/doc/octave/octave.pdf";

function save(document: mupdf.PDFDocument, path: string): void {
  const buffer = document.saveToBuffer("compress");
  writeAtomic(path, buffer.asUint8Array());
  buffer.destroy();
  document.destroy();
}

/** Writes `count` different PDFs of one page each, taken in turn from the long ones, past their first 40 pages. */
export function writeSmallPdfs(folder: string, count: number, paths = [R_MANUAL, OCTAVE]): void {
  const long = paths.map((path) => new mupdf.PDFDocument(readFileSync(path)));
  for (let number = 0; number < count; number++) {
    const small = new mupdf.PDFDocument();
    small.graftPage(0, long[number % long.length], 40 + Math.floor(number / long.length));
    save(small, join(folder, `${number}.pdf`));
  }
}

/** Writes a PDF with the pages of another several times over, each copy with its own content streams. */
export function writeRepeated(from: string, times: number, path: string): void {
  const source = new mupdf.PDFDocument(readFileSync(from));
  const long = new mupdf.PDFDocument();
  for (let copy = 0; copy < times; copy++) {
    const map = long.newGraftMap();
    for (let page = 0; page < source.countPages(); page++) map.graftPage(-1, source, page);
  }
  save(long, path);
}
