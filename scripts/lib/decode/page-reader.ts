import { type Box, emptyBox, grow } from "../base/geometry/box.ts";
import { type Entry, UNKNOWN } from "../maps/types.ts";
import type { GlyphTable } from "../read/content/glyph-table.ts";
import type { PageContent } from "../read/content/types.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import { glyphFinder } from "../read/survey/merge.ts";
import { PageSource, type PageWords } from "../read/survey/page-source.ts";
import type { Survey } from "../read/survey/types.ts";
import { TableWord } from "../read/survey/word-table.ts";
import type { DecodedWord, Decoder } from "./decoder.ts";
import { mainRun, type PrintedWord, printedLines, wordsOf } from "./printed-lines.ts";
import type { Cluster, PageText } from "./types.ts";

/** The box of one glyph, from its font's descent to its ascent. */
export function glyphBox(content: PageContent, table: GlyphTable, index: number): Box {
  const { font, a, b, c, d } = content.styles[content.style[index]];
  const { ascent, descent, em } = table.fonts[font];
  const width = table.width[content.glyph[index]] / em;
  const x = content.x[index];
  const y = content.y[index];
  return {
    x0: x + Math.min(0, a * width) + Math.min(c * ascent, c * descent),
    y0: y + Math.min(0, b * width) + Math.min(d * ascent, d * descent),
    x1: x + Math.max(0, a * width) + Math.max(c * ascent, c * descent),
    y1: y + Math.max(0, b * width) + Math.max(d * ascent, d * descent),
  };
}

/** Reads the pages of a surveyed PDF again, now with their text. */
export class PageReader {
  /** The table that `PageContent.glyph` and `GlyphStyle.font` index. It grows as pages are read. */
  readonly glyphs: GlyphTable;
  /** By id in `glyphs`, the glyph's id in the survey. */
  readonly surveyIds: number[] = [];
  /** The distinct words read so far. */
  readonly decoded: DecodedWord[] = [];
  private readonly decoder: Decoder;
  private readonly source: PageSource;
  private readonly find: (key: string, code: number) => number;

  constructor(pdf: PdfPages, survey: Pick<Survey, "fonts" | "glyphs">, decoder: Decoder, source = new PageSource(pdf)) {
    this.decoder = decoder;
    this.source = source;
    this.glyphs = source.glyphs;
    this.find = glyphFinder(survey);
  }

  readWords(index: number, options: { drawings?: boolean } = {}): PageWords {
    const { glyphs, surveyIds, decoded } = this;
    const { lexicon } = this.source;
    const { layout, ids } = this.source.read(index, options);
    for (let id = surveyIds.length; id < glyphs.code.length; id++)
      surveyIds.push(this.find(glyphs.fontKeys[glyphs.font[id]], glyphs.code[id]));
    for (let id = decoded.length; id < lexicon.size; id++)
      decoded.push(this.decoder.decode(new TableWord(lexicon, id, surveyIds)));
    return { layout, ids };
  }

  /** What the maps say of one glyph, by its id in `glyphs`. */
  entryOf(id: number): Entry {
    return this.decoder.entries[this.surveyIds[id]] ?? UNKNOWN;
  }

  readPage(index: number, options: { drawings?: boolean } = {}): PageText {
    const page = this.readWords(index, options);
    const { content } = page.layout.placement;
    const lines = printedLines(page.ids, page.layout.lines, this.decoded).flatMap((line) => {
      const words = wordsOf(line, page.ids, this.decoded).map(({ decoded: { text, confidence }, origin }) => {
        const clusters = this.clusters(page, origin);
        return { text, clusters, box: around(clusters), confidence };
      });
      if (words.length === 0) return [];
      const { size, angle } = mainRun(line);
      const text = words.map((word) => word.text).join(" ");
      return { text, words, box: around(words), size, angle, rightToLeft: line.rightToLeft };
    });
    return { content, lines };
  }

  /** A word's clusters, in logical order. */
  clusters(page: PageWords, origin: PrintedWord["origin"]): Cluster[] {
    return typeof origin === "number"
      ? this.decoded[page.ids[origin]].clusters.map(({ text }, cluster) => this.cluster(page, origin, cluster, text))
      : origin.map(({ word, cluster, text }) => this.cluster(page, word, cluster, text));
  }

  private cluster({ layout, ids }: PageWords, word: number, cluster: number, text: string): Cluster {
    const { content } = layout.placement;
    const { start, end } = this.decoded[ids[word]].clusters[cluster];
    const first = layout.starts[word];
    const glyphs = [layout.order[first + start]];
    const box = glyphBox(content, this.glyphs, glyphs[0]);
    for (let at = start + 1; at < end; at++) {
      glyphs.push(layout.order[first + at]);
      grow(box, glyphBox(content, this.glyphs, layout.order[first + at]));
    }
    const replaced =
      layout.spans.size > 0 && layout.spans.get(word)?.some((span) => span.start < end && start < span.end) === true;
    return { text, glyphs, box, replaced };
  }
}

function around(parts: readonly { box: Box }[]): Box {
  const box = emptyBox();
  for (const part of parts) grow(box, part.box);
  return box;
}
