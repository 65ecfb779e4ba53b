import { Decoder } from "../../decode/decoder.ts";
import { PageReader } from "../../decode/page-reader.ts";
import type { GlyphTable } from "../../read/content/glyph-table.ts";
import { ORIGINAL_FONT_KEY } from "../../read/content/repair-marks.ts";
import type { ContentSource, GlyphStyle, PageContent } from "../../read/content/types.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { PageSource } from "../../read/survey/page-source.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import { applyEdits, type Edit, mutingEdits, setAside, supersededMarks, undoingEdits } from "./edits.ts";
import { chooseMuted, placesOf } from "./muting.ts";
import type { RepairPlan } from "./plan.ts";
import { deflated } from "./revision.ts";
import { findShows } from "./shows.ts";
import { WordWriter } from "./words.ts";

/** The new content of a page, or of a form as that page draws it. */
export interface Rewrite {
  page: number;
  /** The form's object number. */
  form?: number;
  /** The text state that the new content sets again. A form may inherit it, and so have several. */
  state?: string;
  /** Deflated; undefined where nothing changes. */
  raw: Uint8Array | undefined;
  /** It goes before the page's old content, which stays as it is and is muted whole. */
  prefix: boolean;
  /** The resource names of the fonts that need a muted copy. */
  fonts: string[];
  /** The marked-content identifiers of the tags whose glyphs are muted. */
  mcids: number[];
}

/** What one thread made of its share of the pages. */
export interface RepairPart {
  rewrites: Rewrite[];
  /** The characters of the invisible text, by code. */
  used: Map<number, string>;
  /** Pages with words that needed invisible text and could not be given it. */
  unfinished: number[];
}

/** Rendering modes from this one add the glyphs to the clipping path (ISO 32000-2 §9.3.6). */
const CLIPPING = 4;

function namedFont({ sources }: PageContent, { source, fontName }: GlyphStyle): PdfDict | undefined {
  return sources[source].resources?.dict("Font")?.dict(fontName);
}

/** A stream that cannot be decoded whole would lose the rest in being written again. */
function isIntact({ streams }: ContentSource): boolean {
  try {
    for (const stream of streams) stream.decode();
    return true;
  } catch {
    return false;
  }
}

/** By style: its text runs level in its own frame, and its font can be selected again by name. */
function mutableStyles(content: PageContent, table: GlyphTable): boolean[] {
  const intact = content.sources.map((source) => content.problems.length === 0 || isIntact(source));
  return content.styles.map((style) => {
    const named = namedFont(content, style);
    const level = style.size > 0 && !table.fonts[style.font].vertical && style.renderMode < CLIPPING;
    return intact[style.source] && level && named !== undefined && table.fontIndex(named) === style.font;
  });
}

function stateOf(style: GlyphStyle, table: GlyphTable): string {
  const { font, fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise } = style;
  return [table.fontKeys[font], fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise].join();
}

class PageRewriter {
  readonly part: RepairPart;
  private readonly plan: RepairPlan;
  private readonly reader: PageReader;
  private readonly words: WordWriter;
  /** The forms done so far, each with its state. */
  private readonly forms = new Set<string>();

  constructor(pdf: PdfPages, plan: RepairPlan) {
    this.plan = plan;
    const source = new PageSource(pdf);
    this.reader = new PageReader(pdf, plan, new Decoder(plan, plan.maps), source);
    const { decoded, surveyIds } = this.reader;
    const glyphsOf = (id: number): number[] => new TableWord(source.lexicon, id, surveyIds).glyphs;
    this.words = new WordWriter({ decoded, glyphsOf }, plan);
    this.part = { rewrites: [], used: this.words.alphabet.used, unfinished: [] };
  }

  rewrite(index: number): void {
    const { layout, ids } = this.reader.readWords(index);
    const { placement, order, starts } = layout;
    const { content } = placement;
    const { style, styles } = content;
    const page = { words: ids, lines: layout.lines };
    const wanted = this.words.wanted(page);
    const shows = findShows(content);
    // What an earlier repair muted has no other text.
    const mute = styles.map((each) => namedFont(content, each)).map((font) => font?.entries.has(ORIGINAL_FONT_KEY));
    for (let word = 0; word < wanted.length; word++) if (mute[style[order[starts[word]]]]) wanted[word] = 1;
    const muted = chooseMuted(layout, shows, wanted, mutableStyles(content, this.reader.glyphs));
    const left = wanted.some((is, word) => is && !muted[shows.of[order[starts[word]]]]);
    if (left) this.part.unfinished.push(content.page.index);

    const copyable = styles.map(({ font }) => !this.plan.substituted.has(this.reader.glyphs.fontKeys[font]));
    const copied = styles.map(() => false);
    for (let show = 0; show < muted.length; show++) {
      const at = style[shows.starts[show]];
      if (muted[show] && copyable[at] && !mute[at]) copied[at] = true;
    }
    const stretches = this.words.stretches(page, placesOf(layout, shows, muted));
    const edits = mutingEdits(placement, shows, muted, stretches, copied);
    for (const mark of supersededMarks(content, shows, muted)) edits[mark.source].push(setAside(mark));
    this.record(content, edits, copied, (glyph) => muted[shows.of[glyph]] === 1);
  }

  /** Makes the edits. `copied` tells by style that its font needs a muted copy. */
  private record(content: PageContent, edits: Edit[][], copied: boolean[], isMuted: (glyph: number) => boolean): void {
    const { styles, sources, marks } = content;
    const uses = sources.map(() => ({ states: new Set<string>(), fonts: new Set<string>(), mcids: [] as number[] }));
    for (const [at, each] of styles.entries()) {
      if (each.source > 0) uses[each.source].states.add(stateOf(each, this.reader.glyphs));
      if (copied[at]) uses[each.source].fonts.add(each.fontName);
    }
    for (const { mcid, source, firstGlyph, endGlyph } of marks) {
      if (mcid !== undefined && endGlyph > firstGlyph && isMuted(firstGlyph)) uses[source].mcids.push(mcid);
    }
    for (const [at, source] of sources.entries()) {
      const { states, fonts, mcids } = uses[at];
      const form = source.kind === "page" ? undefined : source.streams[0].object;
      const state = [...states].join(";");
      if (form !== undefined && this.forms.has(`${form} ${state}`)) continue;
      this.forms.add(`${form} ${state}`);
      const all = this.plan.again ? edits[at].concat(undoingEdits(source)) : edits[at];
      const raw = all.length > 0 ? deflated(applyEdits(source.bytes, all)) : undefined;
      this.part.rewrites.push({ page: content.page.index, form, state, raw, prefix: false, fonts: [...fonts], mcids });
    }
  }
}

/** Rewrites the content of the pages that `indices` yields. */
export function repairPart(pdf: PdfPages, indices: Iterable<number>, plan: RepairPlan): RepairPart {
  const rewriter = new PageRewriter(pdf, plan);
  for (const index of indices) rewriter.rewrite(index);
  return rewriter.part;
}
