// OCR of a document's scanned pages and pictures. Nothing heavy is loaded unless there are some.
import { machine } from "#machine";
import type { FontMap } from "../maps/types.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import type { Survey } from "../read/survey/types.ts";
import { installedFor, LATIN, scriptOfMaps } from "./languages.ts";
import type { RegionReader } from "./reader.ts";
import { findRegions, textBoxes } from "./regions.ts";
import { OCR_DEFAULTS, type OcrSettings, outcomeOf, type Region, type Scan, type ScanWord } from "./types.ts";

/** A PDF with what is known of its glyphs, which tells the language. */
export interface Scannable {
  pdf: PdfPages;
  survey: Survey;
  maps: readonly FontMap[];
}

function unread(region: Region, { dpi, psm = 3, languages = [] }: OcrSettings): Scan {
  const plan = { dpi, psm, languages, angle: 0, words: 0, characters: 0, confidence: 0, selected: false };
  return {
    ...region,
    attempts: [{ ...plan, status: "not_invoked", message: "OCR is off. Turn it on." }],
    lines: [],
    rules: [],
  };
}

async function firstLanguages(reader: RegionReader, maps: readonly FontMap[]): Promise<string[]> {
  const script = scriptOfMaps(maps);
  return [...(script ? installedFor(await reader.languages(), [script]) : []), LATIN];
}

/** Yields the scans of each of `pages` in turn, reading a few ahead. */
export async function* scanPages(
  { pdf, survey, maps }: Scannable,
  pages: Iterable<number>,
  given: Partial<OcrSettings>,
): AsyncGenerator<Scan[]> {
  const settings = { ...OCR_DEFAULTS, ...given };
  const jobs = settings.jobs ?? machine.cores();
  let reader: RegionReader | undefined;
  let languages = settings.languages;
  // Until a page has been read well, or a few have not, pages are read one by one to find the language.
  let explorations = languages ? 0 : 3;
  const read = async (regions: Region[]): Promise<Scan[]> => {
    if (!settings.enabled || regions.length === 0) return regions.map((region) => unread(region, settings));
    const { RegionReader } = await import("./reader.ts");
    reader ??= new RegionReader(pdf, settings);
    languages ??= await firstLanguages(reader, maps);
    const scans: Scan[] = [];
    for (const region of regions) {
      const explore = region.whole && explorations > 0;
      const scan = await reader.read(region, textBoxes(survey.pages[region.page]), languages, explore);
      const { confidence, words, languages: used } = outcomeOf(scan);
      if (explore) explorations = confidence > 0.7 && words > 50 ? 0 : explorations - 1;
      if (explore && confidence > 0.7) languages = used;
      scans.push(scan);
    }
    return scans;
  };
  const ahead: Promise<Scan[]>[] = [];
  try {
    for (const index of pages) {
      const regions = findRegions(pdf, index, survey.pages[index]);
      const alone = explorations > 0 && regions[0]?.whole;
      if (alone) for (const pending of ahead.splice(0)) yield await pending;
      ahead.push(read(regions));
      for (const pending of ahead.splice(0, alone ? 1 : ahead.length + 1 - jobs)) yield await pending;
    }
    while (ahead.length > 0) yield await (ahead.shift() as Promise<Scan[]>);
  } finally {
    await Promise.allSettled(ahead);
    await reader?.renderer.close();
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
