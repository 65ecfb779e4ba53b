// What the library checks of a call, as the commands check their flags.

import { InputError } from "../../base/errors.ts";
import { requireFolder } from "../../base/files.ts";
import type { PublicMendOptions } from "../../mend/mend.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { withoutOcrLayers } from "../../read/pdf/pages.ts";
import type { ScanOptions } from "../../scans/types.ts";
import { mendOptions } from "../cli/mend-flags.ts";

export interface PdfOptions extends PublicMendOptions, ScanOptions {
  /** The pages to give, counted from 0. Their text is the same whichever others are given. */
  pages?: readonly number[];
}

/** What a call leaves unsaid comes from FONT_PATH, OCR, OCR_LANG and JOBS, as for make and the commands. */
export async function withDefaults<Options extends PdfOptions>(options: Options): Promise<Options> {
  const set = await mendOptions({ "password-file": "" });
  const { fontPath = set.fontPath, ocr = set.ocr, ocrLanguages = set.ocrLanguages, jobs = set.jobs } = options;
  return { ...options, fontPath, ocr, redoOcr: ocr && (options.redoOcr ?? set.redoOcr), ocrLanguages, jobs };
}

/** Opens the PDF of a call, and gives the pages asked for once each and rising. */
export async function openCalled(bytes: Uint8Array, options: PdfOptions): Promise<{ pdf: Pdf; pages: number[] }> {
  if (!(bytes instanceof Uint8Array)) throw new TypeError("The PDF must be given as bytes.");
  if (options.maps !== undefined) requireFolder(options.maps);
  const pdf = withoutOcrLayers(await openPdf(bytes, options.passwords), options.redoOcr);
  return { pdf, pages: checkedPages(pdf, options.pages) };
}

export function checkedPages(pdf: Pdf, asked: Iterable<number> = pdf.pages.keys()): number[] {
  const pages = [...new Set(asked)].sort((a, b) => a - b);
  const missing = pages.find((page) => !(Number.isInteger(page) && page >= 0 && page < pdf.pages.length));
  if (missing !== undefined)
    throw new InputError(`there is no page index ${missing}. Choose from 0 to ${pdf.pages.length - 1}.`);
  return pages;
}
