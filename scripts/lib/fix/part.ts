import { deflateSync } from "node:zlib";
import type { GlyphTable } from "../content/glyph-table.ts";
import type { ContentSource, GlyphStyle, PageContent } from "../content/types.ts";
import type { PageWords } from "../survey/page-source.ts";
import { Decoder } from "../text/decoder.ts";
import { PageReader } from "../text/page-reader.ts";
import type { PdfPages } from "../threads/share-pages.ts";
import { applyEdits, type Edit, MUTED_SUFFIX, mutingEdits, setAside, supersededMarks, undoingEdits } from "./edits.ts";
import { chooseMuted } from "./muting.ts";
import type { Plan } from "./plan.ts";
import { findShows } from "./shows.ts";
import { WordWriter } from "./words.ts";

/** The new content of a page, or of a form as that page draws it. */
export interface Rewrite {
  page: number;
  /** The form's object number. */
  form: number | undefined;
  /** The text state that the new content sets again. A form may inherit it, and so have several. */
  state: string;
  /** Deflated; undefined where nothing changes. */
  raw: Uint8Array | undefined;
  /** The resource names of the fonts that need a muted copy. */
  fonts: string[];
}

/** What one thread made of its share of the pages. */
export interface RepairPart {
  rewrites: Rewrite[];
  /** The characters of the invisible text, by code. */
  used: Map<number, string>;
  /** Pages with words that needed invisible text and could not be given it. */
  unfinished: number[];
}

const DEFLATE_LEVEL = 4;
/** Rendering modes from this one add the glyphs to the clipping path (ISO 32000-2 §9.3.6). */
const CLIPPING = 4;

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
function mutableStyles({ styles, sources, problems }: PageContent, table: GlyphTable): boolean[] {
  const intact = sources.map((source) => problems.length === 0 || isIntact(source));
  return styles.map(({ font, fontName, source, renderMode, size }) => {
    const named = sources[source].resources?.dict("Font")?.dict(fontName);
    const level = size > 0 && !table.fonts[font].vertical;
    return intact[source] && level && renderMode < CLIPPING && named !== undefined && table.fontIndex(named) === font;
  });
}

function stateOf(style: GlyphStyle, table: GlyphTable): string {
  const { font, fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise } = style;
  return [table.fontKeys[font], fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise].join();
}

class PageRewriter {
  readonly part: RepairPart;
  private readonly plan: Plan;
  private readonly reader: PageReader;
  private readonly words: WordWriter;
  /** The forms done so far, each with its state. */
  private readonly forms = new Set<string>();

  constructor(pdf: PdfPages, plan: Plan) {
    this.plan = plan;
    this.reader = new PageReader(pdf, plan, new Decoder(plan, plan.maps));
    this.words = new WordWriter(this.reader, plan);
    this.part = { rewrites: [], used: this.words.alphabet.used, unfinished: [] };
  }

  rewrite(index: number): void {
    const page = this.reader.readWords(index);
    const { content } = page.layout.placement;
    const { edits, fonts } = this.edit(page);
    const states = content.sources.map(() => new Set<string>());
    for (const style of content.styles)
      if (style.source > 0) states[style.source].add(stateOf(style, this.reader.glyphs));
    for (const [at, source] of content.sources.entries()) {
      const form = source.kind === "page" ? undefined : source.streams[0].object;
      const state = [...states[at]].join(";");
      if (form !== undefined && this.forms.has(`${form} ${state}`)) continue;
      this.forms.add(`${form} ${state}`);
      const all = this.plan.again ? [...edits[at], ...undoingEdits(source)] : edits[at];
      const raw = all.length > 0 ? deflateSync(applyEdits(source.bytes, all), { level: DEFLATE_LEVEL }) : undefined;
      // A small result is a view of a much larger buffer.
      this.part.rewrites.push({ page: index, form, state, raw: raw && new Uint8Array(raw), fonts: [...fonts[at]] });
    }
  }

  /** By source, the edits and the fonts whose muted copies they use. */
  private edit(page: PageWords): { edits: Edit[][]; fonts: Set<string>[] } {
    const { placement, order, starts } = page.layout;
    const { content } = placement;
    const { glyph, style, styles } = content;
    const shows = findShows(content);
    const wanted = this.words.wanted(page);
    // What an earlier repair muted has no other text.
    const muteAlready = styles.map(({ fontName }) => this.plan.again && fontName.endsWith(MUTED_SUFFIX));
    for (let word = 0; word < wanted.length; word++) if (muteAlready[style[order[starts[word]]]]) wanted[word] = 1;
    const muted = chooseMuted(page.layout, shows, wanted, mutableStyles(content, this.reader.glyphs));
    if (wanted.some((is, word) => is && !muted[shows.of[order[starts[word]]]]))
      this.part.unfinished.push(content.page.index);

    const copied = styles.map(() => false);
    const fonts = content.sources.map(() => new Set<string>());
    for (let show = 0; show < muted.length; show++) {
      const first = shows.starts[show];
      if (!muted[show] || copied[style[first]] || muteAlready[style[first]]) continue;
      if (this.plan.plans[this.reader.surveyIds[glyph[first]]].substituted) continue;
      copied[style[first]] = true;
      fonts[styles[style[first]].source].add(styles[style[first]].fontName);
    }
    const edits = mutingEdits(placement, shows, muted, this.words.stretches(page, shows, muted), copied);
    for (const mark of supersededMarks(content, shows, muted)) edits[mark.source].push(setAside(mark));
    return { edits, fonts };
  }
}

/** Rewrites the content of the pages that `indices` yields. */
export function repairPart(pdf: PdfPages, indices: Iterable<number>, plan: Plan): RepairPart {
  const rewriter = new PageRewriter(pdf, plan);
  for (const index of indices) rewriter.rewrite(index);
  return rewriter.part;
}
