// The pages of a PDF, repaired and scanned, as soon as each can be had.
import { machine } from "#machine";
import { type MendOptions, mendPdf } from "../../mend/mend.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { scanPages } from "../../scans/scans.ts";
import type { OcrSettings, Scan } from "../../scans/types.ts";
import { NEIGHBOURS } from "../../structure/blocks/surroundings.ts";
import type { PageSupply } from "./recorder.ts";

export async function* supplyPages(
  pdf: Pdf,
  options: MendOptions & { pages: readonly number[]; signal?: AbortSignal },
  ocr: Partial<OcrSettings>,
): AsyncGenerator<PageSupply> {
  const { pages, signal } = options;
  signal?.throwIfAborted();
  const document = await mendPdf(pdf, options);
  const scanned = new Map<number, Scan[]>();
  const waiting: number[] = [];
  for await (const scans of scanPages(document, pages, ocr)) {
    // Lets in a cancellation, or the news that the reader has gone.
    await machine.yieldToEvents();
    signal?.throwIfAborted();
    waiting.push(pages[scanned.size]);
    scanned.set(pages[scanned.size], scans);
    // A scan's running heads are known by the pages after it too.
    if (waiting.length > NEIGHBOURS) yield { document, page: waiting.shift() as number, scanned };
  }
  for (const page of waiting) {
    signal?.throwIfAborted();
    yield { document, page, scanned };
  }
}
