// Starts the extraction of a PDF's records, for the library and the server.
import { scanSettings } from "../../scans/types.ts";
import { Extraction, type ExtractionOptions } from "../../write/records/extraction.ts";
import { requireStreamsWithin } from "../../write/records/stream-limit.ts";
import { supplyPages } from "../../write/records/supply.ts";
import { requireSoundPages } from "../cli/input.ts";
import { openCalled, type PdfOptions, withDefaults } from "./call.ts";

export interface RecordOptions extends PdfOptions, ExtractionOptions {
  password?: string;
  /** pdf-parser's name for `ocr`. */
  enableOcr?: boolean;
  /** Return what was read even if OCR or the formula program fails. */
  allowPartial?: boolean;
  maxDecodedStreamBytes?: number;
  signal?: AbortSignal;
}

export async function beginExtraction(bytes: Uint8Array, given: RecordOptions): Promise<Extraction> {
  const options = await withDefaults({ ...given, ocr: given.ocr ?? given.enableOcr });
  options.signal?.throwIfAborted();
  const passwords = [...(options.password ? [options.password] : []), ...(options.passwords ?? [])];
  const { pdf, pages } = await openCalled(bytes, { ...options, passwords });
  if (options.maxDecodedStreamBytes !== undefined) requireStreamsWithin(pdf, options.maxDecodedStreamBytes);
  const extraction = new Extraction(pdf, supplyPages(pdf, { ...options, pages }, scanSettings(options)), options);
  if (options.strict) extraction.watch = ({ warnings }) => requireSoundPages(warnings);
  return extraction;
}
