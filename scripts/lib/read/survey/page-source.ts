import type { GlyphTable } from "../content/glyph-table.ts";
import { Interpreter } from "../content/interpreter.ts";
import type { PdfPages } from "../pdf/share-pages.ts";
import { layOut, type PageLayout } from "../words/page-layout.ts";
import { countWords } from "./lexicon.ts";
import { WordTable } from "./word-table.ts";

/** A page's words before any object is built for them: the quick way through a long book. */
export interface PageWords {
  layout: PageLayout;
  /** For each word of the layout, its place in the lexicon. */
  ids: Int32Array;
}

const KEPT_BYTES = 128 * 2 ** 20;
/** Roughly what a page holds for each glyph, and for each drawing or edge of one. */
const GLYPH_BYTES = 50;
const BOX_BYTES = 150;

/** Interprets and lays out pages. The survey can leave them here, so that a later reading need not do so again. */
export class PageSource {
  readonly glyphs: GlyphTable;
  readonly lexicon = new WordTable();
  private readonly pdf: PdfPages;
  private readonly interpreter: Interpreter;
  private readonly kept = new Map<number, PageWords>();
  /** The bytes that are left for kept pages. */
  private room: number;
  private readonly keepsDrawings: boolean;

  constructor(pdf: PdfPages, { drawings = false, room = KEPT_BYTES } = {}) {
    this.pdf = pdf;
    this.keepsDrawings = drawings;
    this.room = room;
    this.interpreter = new Interpreter(pdf.file.catalog);
    this.glyphs = this.interpreter.glyphs;
  }

  read(
    index: number,
    options: { drawings?: boolean; borrowed?: boolean } = { drawings: this.keepsDrawings },
  ): PageWords {
    const kept = this.kept.get(index);
    this.kept.delete(index);
    if (kept && (this.keepsDrawings || !options.drawings)) return kept;
    const layout = layOut(this.interpreter.readPage(this.pdf.pages[index], options), this.glyphs);
    return { layout, ids: countWords(this.lexicon, layout) };
  }

  keptPages(): number[] {
    return [...this.kept.keys()];
  }

  /** Holds a page for the next `read`, while there is room. */
  keep(index: number, { layout, ids }: PageWords): void {
    const { sources, glyph, drawings } = layout.placement.content;
    this.room -= sources.reduce((sum, source) => sum + source.bytes.length, glyph.length * GLYPH_BYTES);
    this.room -= drawings.reduce((sum, { edges }) => sum + (1 + edges.length) * BOX_BYTES, 0);
    if (this.room >= 0) this.kept.set(index, { layout, ids: ids.slice() });
  }
}

const teamSources = new WeakMap<PdfPages, PageSource>();

/** Where this thread, as one of a team, keeps its pages with their drawings from one job to the next. */
export function teamSource(pdf: PdfPages): PageSource {
  return teamSources.getOrInsertComputed(pdf, () => new PageSource(pdf, { drawings: true, room: 2 * KEPT_BYTES }));
}
