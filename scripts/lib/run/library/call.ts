// What the library checks of a call, as the commands check their flags.

import { InputError } from "../../base/errors.ts";
import { requireFolder } from "../../base/files.ts";
import { mendPdf, type PublicMendOptions } from "../../mend/mend.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { withoutOcrLayers } from "../../read/pdf/pages.ts";
import { readScans } from "../../scans/scans.ts";
import { type ScanOptions, scanSettings } from "../../scans/types.ts";
import { textWarnings } from "../../write/report/warnings.ts";
import { parsePages, requireSoundFile, requireSoundPages } from "../cli/input.ts";
import { mendOptions } from "../cli/mend-flags.ts";

export interface PdfOptions extends PublicMendOptions, ScanOptions {
  /** The pages to give: indices from 0, or a list from 1 such as "1-3,7". Their text is the same whichever others are given. */
  pages?: readonly number[] | string;
  /** Refuse a damaged PDF, of which by default all is read that can be. */
  strict?: boolean;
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
  if (options.strict) requireSoundFile(pdf);
  const { pages } = options;
  return { pdf, pages: typeof pages === "string" ? parsePages(pages, pdf.pages.length) : checkedPages(pdf, pages) };
}

export function checkedPages(pdf: Pdf, asked: Iterable<number> = pdf.pages.keys()): number[] {
  const pages = [...new Set(asked)].sort((a, b) => a - b);
  const missing = pages.find((page) => !(Number.isInteger(page) && page >= 0 && page < pdf.pages.length));
  if (missing !== undefined)
    throw new InputError(`there is no page index ${missing}. Choose from 0 to ${pdf.pages.length - 1}.`);
  return pages;
}

/** The mended PDF of a call, its scans, and what its reader should be told. */
export async function readCalled(bytes: Uint8Array, options: PdfOptions) {
  const { pdf, pages } = await openCalled(bytes, options);
  const document = await mendPdf(pdf, options);
  const scans = await readScans(document, scanSettings(options), pages);
  const warnings = textWarnings(document, scans, pages);
  if (options.strict) requireSoundPages(warnings);
  return { document, pages, scans, warnings };
}
