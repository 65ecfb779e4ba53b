// What the pages around a page tell about it. It comes from the survey, so each page can then be analysed alone.

import { median } from "../../base/statistics.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { SurveyGlyph } from "../../read/survey/types.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import { unpackRuns } from "../../read/words/lines.ts";
import { intoRows } from "../../read/words/segments.ts";
import type { Scan, ScanWord } from "../../scans/types.ts";
import { commonest } from "../page/lines.ts";
import { type Vocabulary, vocabularyOf } from "../page/vocabulary.ts";
import type { EdgeRow } from "./running-heads.ts";

/** Pages on either side that are looked at. */
export const NEIGHBOURS = 3;
/** Rows at the top and at the bottom that may be running heads and feet. */
export const EDGE_ROWS = 3;

/** An address or a disclaimer in small print may have this many, if other pages repeat each one. */
const BLOCK_ROWS = 8;

/** A page's runs are stored from the top, and those rows have no more than this. */
const EDGE_RUNS = 4 * BLOCK_ROWS;

export interface Surroundings {
  /** The size of the running text; 0 if there is none. */
  bodySize: number;
  /** Those of the other pages. */
  edges: EdgeRow[];
  /** These two are of the whole document. */
  vocabulary: Vocabulary;
  /** Its running text is in a monospaced font, which then marks no code. */
  typewritten: boolean;
}

interface Summary {
  /** Each size of type, with how much is set in it. */
  sizes: [size: number, length: number][];
  edges: EdgeRow[];
}

function atEdges<Row>(rows: readonly Row[], isSmall?: (row: Row) => boolean): Row[] {
  return rows.filter((row, at) => Math.min(at, rows.length - 1 - at) < (isSmall?.(row) ? BLOCK_ROWS : EDGE_ROWS));
}

function usualSize(sizes: Summary["sizes"]): number {
  return (
    commonest(
      sizes,
      (size) => size[0],
      (size) => size[1],
    ) ?? 0
  );
}

/** Most words have no descender, so their boxes end on the baseline. */
export function baselineOf(line: readonly ScanWord[]): number {
  return median(line.map(({ box }) => box.y1));
}

/** `scans` are by page, where the caller has read them all. */
export function surroundingsOf(
  { survey, decoder }: Pick<MendedDocument, "survey" | "decoder">,
  scans?: ReadonlyMap<number, readonly Scan[]>,
): (page: number) => Surroundings {
  const summaries: Summary[] = [];
  const texts: string[] = [];
  const textOf = (id: number): string => {
    texts[id] ??= decoder.decode(new TableWord(survey.packedWords, id)).text;
    return texts[id];
  };
  const summarise = (page: number): Summary => {
    const { lines, words } = survey.pages[page];
    const runs = unpackRuns(lines);
    const sizes = new Map<number, number>();
    for (const { size, u0, u1 } of runs) {
      const key = Math.round(size * 10) / 10;
      sizes.set(key, (sizes.get(key) ?? 0) + (u1 - u0) / size);
    }
    const level = runs.filter((run) => run.angle === 0);
    const outer = level.length > 2 * EDGE_RUNS ? level.toSpliced(EDGE_RUNS, level.length - 2 * EDGE_RUNS) : level;
    const small = 0.9 * usualSize([...sizes]);
    const edges = atEdges(intoRows(outer), (row) => row[0].size < small).map((row) => {
      const own: string[] = [];
      for (const run of row) for (let at = run.firstWord; at < run.endWord; at++) own.push(textOf(words[at]));
      return { page, baseline: row[0].baseline, words: own };
    });
    const scanned = scans?.get(page)?.find((scan) => scan.whole)?.lines ?? [];
    const rows = scanned.map((line) => ({ page, baseline: baselineOf(line), words: line.map((word) => word.text) }));
    return { sizes: [...sizes], edges: [...edges, ...atEdges(rows.sort((a, b) => a.baseline - b.baseline))] };
  };
  const vocabulary = vocabularyOf(survey, decoder);
  const drawn = (glyphs: readonly SurveyGlyph[]): number => glyphs.reduce((sum, glyph) => sum + glyph.count, 0);
  const typewritten =
    drawn(survey.glyphs.filter((glyph) => survey.fonts[glyph.font].monospaced)) > 0.8 * drawn(survey.glyphs);
  return (page) => {
    const first = Math.max(0, page - NEIGHBOURS);
    const end = Math.min(survey.pages.length, page + NEIGHBOURS + 1);
    for (let other = first; other < end; other++) summaries[other] ??= summarise(other);
    const near = summaries.slice(first, end);
    const sizes = ([] as Summary["sizes"]).concat(...near.map((summary) => summary.sizes));
    const edges = ([] as EdgeRow[]).concat(...near.map((summary, at) => (first + at === page ? [] : summary.edges)));
    return {
      bodySize: usualSize(sizes),
      edges,
      vocabulary,
      typewritten,
    };
  };
}
