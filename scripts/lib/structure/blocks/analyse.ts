// From a page's words to its blocks in reading order.
import { union } from "../../base/geometry/box.ts";
import type { PageReader } from "../../decode/page-reader.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import type { Scan } from "../../scans/types.ts";
import { withFormulas } from "../formulas/find.ts";
import { findFigures } from "../page/figures.ts";
import { FramedPage } from "../page/framed-page.ts";
import { blockOf, commonest, overlapX } from "../page/lines.ts";
import { FOOTNOTE_MARK } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import { withScanned } from "../page/vocabulary.ts";
import type { Look } from "../page/word.ts";
import { findTables, withoutTables } from "../tables/find.ts";
import { rulesOf } from "../tables/rules.ts";
import { flowOf, placeOf } from "./flow.ts";
import { findFurniture } from "./furniture.ts";
import { type Bookmark, readOutline } from "./outline.ts";
import type { Surroundings } from "./surroundings.ts";
import { markFinder, type TaggedHeadings, taggedHeadings } from "./tags.ts";

export interface AnalysedPage {
  framed: FramedPage;
  blocks: Block[];
}

/** The look of a page's text, where its footnotes outweigh that: prose in larger type, with small print only below it. */
function aboveNotes(lines: readonly Line[], small: Look): Look | undefined {
  const larger = lines.filter(({ look, words }) => look.size > 1.08 * small.size && words.length > 3 && !look.bold);
  const look = commonest(
    larger,
    (line) => line.look,
    (line) => line.text.length,
  );
  const text = larger.filter((line) => line.look === look);
  if (text.length < 5) return undefined;
  const notes = lines.filter((line) => line.look === small);
  const isOver = (note: Line): boolean => text.some((line) => line.y0 > note.y0 && overlapX(line, note) > 0);
  return notes.some((note) => FOOTNOTE_MARK.test(note.text)) && notes.filter(isOver).length < 0.1 * notes.length
    ? look
    : undefined;
}

/** The look of the running text: that of the page's own, unless the pages around show that this one is mostly small print or code. */
function bodyLook(all: readonly Line[], usualSize: number, typewritten: boolean): Look {
  const prose = all.filter((line) => typewritten || !line.look.monospaced);
  const lines = prose.length > 0 ? prose : all;
  const length = (line: Line): number => line.text.length * Math.min(line.words.length, 8);
  const own = commonest(lines, (line) => line.look, length) as Look;
  const usual = commonest(
    lines.filter((line) => Math.abs(line.look.size - usualSize) < 0.15),
    (line) => line.look,
    length,
  );
  const look = usual && usual.size > own.size ? usual : (aboveNotes(lines, own) ?? own);
  return prose.length > 0 ? look : { ...look, monospaced: false };
}

export class Analyser {
  private readonly reader: PageReader;
  private readonly tags: TaggedHeadings;
  private readonly bookmarks = new Map<number | undefined, Bookmark[]>();

  constructor(pdf: PdfPages, reader: PageReader, outline: readonly Bookmark[] = readOutline(pdf)) {
    this.reader = reader;
    this.tags = taggedHeadings(pdf.file.catalog);
    for (const bookmark of outline) this.bookmarks.getOrInsert(bookmark.page, []).push(bookmark);
  }

  analyse(page: number, surroundings: Surroundings, scans: readonly Scan[]): AnalysedPage {
    const framed = new FramedPage(this.reader, page, scans);
    let all = withFormulas(framed, framed.lines);
    for (const lines of framed.scanned) {
      const at = placeOf(union(lines), all);
      all = [...all.slice(0, at), ...lines, ...all.slice(at)];
    }
    if (all.length === 0) return { framed, blocks: [] };
    const markOf = markFinder(framed.content);
    const isArtifact = (line: Line): boolean => markOf(line.words[0].glyph)?.properties?.name("Type") === "Pagination";
    const { edges, typewritten } = surroundings;
    const bodySize = (all[0].look.font >= 0 && surroundings.bodySize) || bodyLook(all, 0, typewritten).size;
    const rules = rulesOf(framed, scans);
    const furniture = findFurniture(all, { edges, bodySize, page, box: framed.box, isArtifact });
    const vocabulary = withScanned(surroundings.vocabulary, framed.scanned.flat());
    const tables = findTables(all, [...furniture.heads, ...furniture.feet], rules, vocabulary);
    const rest = tables.length > 0 ? withoutTables(all, tables) : all;
    const [heads, feet] = [furniture.heads, furniture.feet].map((lines) => lines.filter((line) => rest.includes(line)));
    const body = bodyLook(
      rest.reduce((sum, line) => sum + line.text.length, 0) > 300 ? rest : all,
      bodySize,
      typewritten,
    );

    const levels = this.tags.get(framed.content.page.dict);
    const taggedLevel = (line: Line): number | undefined => {
      const mark = levels && markOf(line.words[line.words.length - 1].glyph);
      return mark?.source === 0 ? levels?.get(mark.mcid ?? -1) : undefined;
    };
    const bookmarks = this.bookmarks.get(page) ?? [];
    const clues = {
      box: framed.box,
      body,
      figures: findFigures(framed),
      rules: rules.level,
      vocabulary,
      bookmarks,
      taggedLevel,
    };
    const blocks = flowOf(
      rest.filter((line) => !heads.includes(line) && !feet.includes(line)),
      tables,
      clues,
      framed,
    );
    return {
      framed,
      blocks: [
        ...heads.map((line) => blockOf("header", [line])),
        ...blocks,
        ...feet.map((line) => blockOf("footer", [line])),
      ],
    };
  }
}
