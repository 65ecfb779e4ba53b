// The pages of a PDF, repaired and scanned, as soon as each can be had.
import { machine } from "#machine";
import { weigh } from "../../infer/weigh/weigh.ts";
import { isClaim, SURE } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { type MendOptions, mendPdf } from "../../mend/mend.ts";
import { STORED_MAPS_KEY } from "../../read/content/repair-marks.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { surveyPdf } from "../../read/survey/survey.ts";
import { scanPages } from "../../scans/scans.ts";
import type { OcrSettings } from "../../scans/types.ts";
import { NEIGHBOURS } from "../../structure/blocks/surroundings.ts";
import type { PageSupply } from "./recorder.ts";

const LONG = 200;
const OPENING = 4;

/** The first pages of a long PDF need not wait for the rest, if the PDF's own mapping of them is beyond doubt. */
async function mendOpening(
  pdf: Pdf,
  options: MendOptions & { pages: readonly number[] },
): Promise<MendedDocument | undefined> {
  if (options.pages.length < LONG || options.maps || pdf.file.catalog.entries.has(STORED_MAPS_KEY)) return undefined;
  const pages = options.pages.slice(0, OPENING + NEIGHBOURS);
  const survey = await surveyPdf(pdf, { pages });
  const isSound = (maps: MendedDocument["maps"]): boolean =>
    maps.every((map) =>
      [...map.values()].every(
        ({ source, confidence }) => confidence >= SURE && (isClaim(source) || source === "blank"),
      ),
    );
  if (survey.pages.some((page) => page.scanned) || !isSound(weigh(survey, [], []).maps)) return undefined;
  const document = await mendPdf(pdf, { ...options, pages });
  return isSound(document.maps) ? document : undefined;
}

export async function* supplyPages(
  pdf: Pdf,
  options: MendOptions & { pages: readonly number[]; signal?: AbortSignal },
  ocr: Partial<OcrSettings>,
): AsyncGenerator<PageSupply> {
  const { pages, signal } = options;
  async function* from(document: MendedDocument, indices: readonly number[]): AsyncGenerator<PageSupply> {
    let at = 0;
    for await (const scans of scanPages(document, indices, ocr)) {
      // Lets in a cancellation, or the news that the reader has gone.
      await machine.yieldToEvents();
      signal?.throwIfAborted();
      yield { document, page: indices[at++], scans };
    }
  }
  signal?.throwIfAborted();
  const opening = await mendOpening(pdf, options);
  if (opening) yield* from(opening, pages.slice(0, OPENING));
  signal?.throwIfAborted();
  yield* from(await mendPdf(pdf, options), pages.slice(opening ? OPENING : 0));
}
