// OCR of a document's scanned pages and pictures. Nothing heavy is loaded unless there are some.
import { machine } from "#machine";
import type { FontMap } from "../maps/types.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import type { Survey } from "../read/survey/types.ts";
import { withCorrections } from "./corrections.ts";
import { findCandidates } from "./regions.ts";
import type { Scanner } from "./scanner.ts";
import { OCR_DEFAULTS, type OcrSettings, outcomeOf, type Scan, type ScanWord } from "./types.ts";

/** A PDF with what is known of its glyphs, which tells the language. */
export interface Scannable {
  pdf: PdfPages;
  survey: Survey;
  maps: readonly FontMap[];
  /** What a person has typed for words on its scans. */
  scanCorrections?: FontMap;
}

/** Yields the scans of each of `pages` in turn, reading a few ahead. */
export async function* scanPages(
  document: Scannable,
  pages: Iterable<number>,
  given: Partial<OcrSettings>,
): AsyncGenerator<Scan[]> {
  const settings = { ...OCR_DEFAULTS, ...given };
  const jobs = settings.jobs ?? machine.cores();
  let scanner: Promise<Scanner> | undefined;
  const read = async (index: number): Promise<Scan[]> => {
    const candidates = findCandidates(document.pdf, document.survey, index);
    if (settings.pictures === false) candidates.pictures = [];
    if (!candidates.whole && candidates.pictures.length === 0) return [];
    scanner ??= import("./scanner.ts").then(({ Scanner }) => new Scanner(document, settings));
    return withCorrections(await (await scanner).read(candidates), document.scanCorrections);
  };
  const ahead: Promise<Scan[]>[] = [];
  try {
    for (const index of pages) {
      const pending = read(index);
      // Its failure is thrown in its turn.
      pending.catch(() => {});
      if (ahead.push(pending) >= jobs) yield await (ahead.shift() as Promise<Scan[]>);
    }
    while (ahead.length > 0) yield await (ahead.shift() as Promise<Scan[]>);
  } finally {
    await Promise.allSettled(ahead);
    await (await scanner)?.close();
  }
}

export async function readScans(
  document: Scannable,
  settings: Partial<OcrSettings>,
  pages: Iterable<number> = document.survey.pages.keys(),
): Promise<Scan[]> {
  const scans: Scan[] = [];
  for await (const found of scanPages(document, pages, settings)) scans.push(...found);
  return scans;
}

export function byPage(scans: readonly Scan[]): Map<number, Scan[]> {
  return Map.groupBy(scans, (scan) => scan.page);
}

/** By page, the lines that were read, for `plainText`. */
export function recognisedLines(scans: readonly Scan[]): Map<number, ScanWord[][]> {
  return new Map([...byPage(scans)].map(([page, own]) => [page, own.flatMap((scan) => scan.lines)]));
}

/** The pages, from 0, that are pictures and of which nothing was read. */
export function unreadPages(scans: readonly Scan[]): { page: number; reason: string }[] {
  return scans
    .filter((scan) => scan.whole && scan.lines.length === 0)
    .map((scan) => ({
      page: scan.page,
      reason: `the page is a picture, and ${outcomeOf(scan).message ?? "OCR found no text in it. Look at the page."}`,
    }));
}
