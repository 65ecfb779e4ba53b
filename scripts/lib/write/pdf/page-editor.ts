// Works out the edits to one page's content, in the form that was asked for.
import { Decoder } from "../../decode/decoder.ts";
import { PageReader } from "../../decode/page-reader.ts";
import type { GlyphTable } from "../../read/content/glyph-table.ts";
import { ORIGINAL_FONT_KEY, ownEntry } from "../../read/content/repair-marks.ts";
import { CLIPPING } from "../../read/content/text-object.ts";
import type { ContentSource, GlyphStyle, PageContent } from "../../read/content/types.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { PageSource, type PageWords } from "../../read/survey/page-source.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import {
  type Edit,
  MUTED_SUFFIX,
  mutingEdits,
  setAside,
  supersededMarks,
  undoingEdits,
  unlayeringEdits,
} from "./edits.ts";
import { chooseMuted, ownersOf, placesOf } from "./muting.ts";
import type { RepairPlan } from "./plan.ts";
import { replayOf } from "./replay.ts";
import { findShows, type Shows } from "./shows.ts";
import { spanEdits, spansOf } from "./spans.ts";
import { WordWriter } from "./words.ts";

/** What is done to one page. */
export interface PageEdits {
  /** By source. */
  edits: Edit[][];
  /** By style, that its font needs a muted copy. */
  copied: boolean[];
  /** That our text stands for the glyph. */
  isReplaced(glyph: number): boolean;
  /** Some words needed our text and could not be given it. */
  unfinished: boolean;
}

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

/** By source. */
function intactSources({ sources, problems }: PageContent): boolean[] {
  return sources.map((source) => problems.length === 0 || isIntact(source));
}

/** By style: its text runs level in its own frame, and its font can be selected again by name. */
function mutableStyles(content: PageContent, table: GlyphTable): boolean[] {
  const intact = intactSources(content);
  return content.styles.map((style) => {
    const named = namedFont(content, style);
    const level = style.size > 0 && !table.fonts[style.font].vertical && style.renderMode < CLIPPING;
    return intact[style.source] && level && named !== undefined && table.fontIndex(named) === style.font;
  });
}

export class PageEditor {
  readonly reader: PageReader;
  readonly words: WordWriter;
  private readonly plan: RepairPlan;
  /** The keys of the fonts that must not be copied. */
  private readonly left: Set<string>;

  constructor(pdf: PdfPages, plan: RepairPlan) {
    this.plan = plan;
    const source = new PageSource(pdf);
    this.reader = new PageReader(pdf, plan, new Decoder(plan, plan.maps), source);
    const { decoded, surveyIds } = this.reader;
    const glyphsOf = (id: number): number[] => new TableWord(source.lexicon, id, surveyIds).glyphs;
    this.words = new WordWriter({ decoded, glyphsOf }, plan);
    this.left = new Set(plan.fonts.flatMap(({ keys }, index) => (plan.treatments[index] === "leave" ? keys : [])));
  }

  edit(page: PageWords): PageEdits {
    const { plan } = this;
    const { content } = page.layout.placement;
    const shows = findShows(content);
    const undone = content.sources.map((source) => (plan.again ? undoingEdits(source) : []));
    const made = plan.textAs === "invisible" ? this.withLayerOnPage(page, shows, undone) : this.withSpans(page, shows);
    for (const mark of supersededMarks(content, made.isReplaced)) made.edits[mark.source].push(setAside(mark));
    const unlayering = plan.redone.has(content.page.index) ? unlayeringEdits(content, shows) : [];
    const intact = intactSources(content);
    const edits = made.edits.map((own, source) =>
      intact[source] ? own.concat(undone[source], unlayering[source] ?? []) : [],
    );
    return { ...made, edits };
  }

  /**
   * Annotations get spans. Only readers that know ActualText copy from them, and PDFium draws a translucent one a little
   * elsewhere once invisible text widens it. They and their forms are the last sources.
   */
  private withLayerOnPage(page: PageWords, shows: Shows, undone: Edit[][]): PageEdits {
    const { sources, styles, style } = page.layout.placement.content;
    const first = sources.findIndex(({ kind }) => kind === "annotation");
    const layered = this.withLayer(page, shows, undone);
    if (first < 0) return layered;
    const spanned = this.withSpans(page, shows);
    return {
      edits: [...layered.edits.slice(0, first), ...spanned.edits.slice(first)],
      copied: layered.copied.map((is, at) => is && styles[at].source < first),
      isReplaced: (glyph) => (styles[style[glyph]].source < first ? layered : spanned).isReplaced(glyph),
      unfinished: layered.unfinished,
    };
  }

  private withLayer({ layout, ids }: PageWords, shows: Shows, undone: Edit[][]): PageEdits {
    const { placement, order, starts } = layout;
    const { content } = placement;
    const { style, styles } = content;
    const page = { words: ids, lines: layout.lines };
    const wanted = this.words.wanted(page);
    // What an earlier repair muted has no other text.
    const mute = styles.map((each) => ownEntry(namedFont(content, each), ORIGINAL_FONT_KEY) !== undefined);
    for (let word = 0; word < wanted.length; word++) if (mute[style[order[starts[word]]]]) wanted[word] = 1;
    const muted = chooseMuted(layout, shows, wanted, mutableStyles(content, this.reader.glyphs));
    const isReplaced = (glyph: number): boolean => muted[shows.of[glyph]] === 1;

    const copied = styles.map(() => false);
    for (let show = 0; show < muted.length; show++) {
      const at = style[shows.starts[show]];
      if (muted[show] && !mute[at] && !this.left.has(this.reader.glyphs.fontKeys[styles[at].font])) copied[at] = true;
    }
    const mutedName = (at: number): string | undefined =>
      mute[at] ? styles[at].fontName : copied[at] ? styles[at].fontName + MUTED_SUFFIX : undefined;
    const replay = (anchor: number, show: number): string | undefined => {
      const gone = undone[styles[style[shows.starts[show]]].source];
      return replayOf(content, shows, [anchor, show], mutedName, (at) =>
        gone.some(({ start, end }) => start <= at && at < end),
      );
    };
    const owners = ownersOf(content, shows);
    const stretches = this.words.stretches(page, placesOf(layout, shows, muted, owners));
    const edits = mutingEdits(placement, shows, { muted, owners, stretches, copied, replay });
    const unfinished = wanted.some((is, word) => is && !isReplaced(order[starts[word]]));
    return { edits, copied, isReplaced, unfinished };
  }

  private withSpans(page: PageWords, shows: Shows): PageEdits {
    const { placement, order, starts, spans, lines } = page.layout;
    const { style, styles } = placement.content;
    const intact = intactSources(placement.content);
    const needed = this.words.wanted({ words: page.ids, lines });
    // The producer's spans are replaced, since readers differ on spans within spans.
    for (const word of spans.keys()) needed[word] = 1;
    const wanted = needed.map((is, word) => {
      const sources = new Set(
        order.subarray(starts[word], starts[word + 1]).map((glyph) => styles[style[glyph]].source),
      );
      // A form may be drawn elsewhere without the rest of the word.
      return Number(is && sources.size === 1 && intact[[...sources][0]]);
    });
    const ours = spansOf(page, this.reader.decoded, wanted, shows);
    return {
      edits: spanEdits(placement, shows, ours),
      copied: [],
      isReplaced: (glyph) => ours[glyph] !== undefined,
      unfinished: needed.some((is, word) => is > wanted[word]),
    };
  }
}
