// The pages of a PDF, repaired and scanned, as soon as each can be had.
import { machine } from "#machine";
import { type MendOptions, mendPdf } from "../../mend/mend.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { scanPages } from "../../scans/scans.ts";
import type { OcrSettings } from "../../scans/types.ts";
import type { PageSupply } from "./recorder.ts";

export async function* supplyPages(
  pdf: Pdf,
  options: MendOptions & { pages: readonly number[]; signal?: AbortSignal },
  ocr: Partial<OcrSettings>,
): AsyncGenerator<PageSupply> {
  const { pages, signal } = options;
  signal?.throwIfAborted();
  const document = await mendPdf(pdf, options);
  let at = 0;
  for await (const scans of scanPages(document, pages, ocr)) {
    // Lets in a cancellation, or the news that the reader has gone.
    await machine.yieldToEvents();
    signal?.throwIfAborted();
    yield { document, page: pages[at++], scans };
  }
}
