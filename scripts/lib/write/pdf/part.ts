import { Decoder } from "../../decode/decoder.ts";
import { PageReader } from "../../decode/page-reader.ts";
import type { GlyphTable } from "../../read/content/glyph-table.ts";
import { ORIGINAL_FONT_KEY, ownEntry, REPLAY_KEY, SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import { CLIPPING } from "../../read/content/text-object.ts";
import type { ContentSource, GlyphStyle, PageContent } from "../../read/content/types.ts";
import type { PdfDict } from "../../read/pdf/objects.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { PageSource, type PageWords } from "../../read/survey/page-source.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import {
  applyEdits,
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
import { deflated } from "./revision.ts";
import { findShows, type Shows } from "./shows.ts";
import { spanEdits, unitsOf } from "./spans.ts";
import { WordWriter } from "./words.ts";

/** The new content of a page, or of a form as that page draws it. */
export interface Rewrite {
  page: number;
  /** The form's object number. */
  form?: number;
  /** For a form with no resources, the object number of the form that lends it its own. */
  lender?: number;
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
  /** What is special in it, in words that are equal for like rewrites. One page of each is read back. */
  constructs: string[];
}

/** What one thread made of its share of the pages. */
export interface RepairPart {
  rewrites: Rewrite[];
  /** The characters of the invisible text, by code. */
  used: Map<number, string>;
  /** Pages with words that needed invisible text and could not be given it. */
  unfinished: number[];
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

function constructsOf({ kind, streams }: ContentSource, edits: readonly Edit[]): string[] {
  const place = kind === "page" ? `page ${streams.length > 1}` : `${kind} ${streams[0].entries.has("Resources")}`;
  const marks = ["T*", REPLAY_KEY, SET_ASIDE_KEY].filter((mark) => edits.some(({ text }) => text.includes(mark)));
  return [place, ...marks];
}

function stateOf(style: GlyphStyle, table: GlyphTable): string {
  const { font, fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise } = style;
  return [table.fontKeys[font], fontName, fontSize, renderMode, characterSpacing, horizontalScaling, rise].join();
}

/** What is done to one page. */
interface PageEdits {
  /** By source. */
  edits: Edit[][];
  /** By style, that its font needs a muted copy. */
  copied: boolean[];
  /** That our text stands for the glyph. */
  isReplaced(glyph: number): boolean;
  /** Some words needed our text and could not be given it. */
  unfinished: boolean;
}

class PageRewriter {
  readonly part: RepairPart;
  private readonly plan: RepairPlan;
  private readonly reader: PageReader;
  private readonly words: WordWriter;
  /** The keys of the fonts that must not be copied. */
  private readonly left: Set<string>;
  /** The forms done so far, each with its state. */
  private readonly forms = new Set<string>();

  constructor(pdf: PdfPages, plan: RepairPlan) {
    this.plan = plan;
    const source = new PageSource(pdf);
    this.reader = new PageReader(pdf, plan, new Decoder(plan, plan.maps), source);
    const { decoded, surveyIds } = this.reader;
    const glyphsOf = (id: number): number[] => new TableWord(source.lexicon, id, surveyIds).glyphs;
    this.words = new WordWriter({ decoded, glyphsOf }, plan);
    this.left = new Set(plan.fonts.flatMap(({ keys }, index) => (plan.treatments[index] === "leave" ? keys : [])));
    this.part = { rewrites: [], used: this.words.alphabet.used, unfinished: [] };
  }

  rewrite(index: number): void {
    const { plan } = this;
    const page = this.reader.readWords(index);
    const { content } = page.layout.placement;
    if (plan.spared.has(index)) {
      const forms = content.sources.slice(1).map(({ streams }) => streams[0].object);
      const nothing = {
        page: index,
        state: "spared",
        raw: undefined,
        prefix: false,
        fonts: [],
        mcids: [],
        constructs: [],
      };
      this.part.rewrites.push(...forms.map((form) => ({ ...nothing, form })));
      return;
    }
    const shows = findShows(content);
    const undone = content.sources.map((source) => (plan.again ? undoingEdits(source) : []));
    const made = plan.textAs === "invisible" ? this.withLayer(page, shows, undone) : this.withSpans(page, shows);
    if (made.unfinished) this.part.unfinished.push(index);
    for (const mark of supersededMarks(content, made.isReplaced)) made.edits[mark.source].push(setAside(mark));
    const unlayering = plan.redone.has(index) ? unlayeringEdits(content, shows) : [];
    const intact = intactSources(content);
    const edits = made.edits.map((own, source) =>
      intact[source] ? own.concat(undone[source], unlayering[source] ?? []) : [],
    );
    this.record(content, { ...made, edits });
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
    const needed = this.words.needed({ words: page.ids, lines });
    // The producer's spans are replaced, since readers differ on spans within spans.
    for (const word of spans.keys()) needed[word] = 1;
    const wanted = needed.map((is, word) => {
      const sources = new Set(
        order.subarray(starts[word], starts[word + 1]).map((glyph) => styles[style[glyph]].source),
      );
      // A form may be drawn elsewhere without the rest of the word.
      return Number(is && sources.size === 1 && intact[[...sources][0]]);
    });
    const units = unitsOf(page, this.reader.decoded, wanted);
    return {
      edits: spanEdits(placement, shows, units),
      copied: [],
      isReplaced: (glyph) => units[glyph] !== undefined,
      unfinished: needed.some((is, word) => is > wanted[word]),
    };
  }

  private record(content: PageContent, { edits, copied, isReplaced }: PageEdits): void {
    const { styles, sources, marks, removed } = content;
    const uses = sources.map(() => ({ states: new Set<string>(), fonts: new Set<string>(), mcids: [] as number[] }));
    for (const [at, each] of styles.entries()) {
      if (each.source > 0) uses[each.source].states.add(stateOf(each, this.reader.glyphs));
      if (copied[at]) uses[each.source].fonts.add(each.fontName);
    }
    // Text that one use of a form hides must not be written for another.
    for (const [source, own] of Map.groupBy(removed, ({ style }) => styles[style].source))
      uses[source].states.add(
        own.map(({ showStart, glyph }) => `${showStart} ${this.reader.glyphs.code[glyph]}`).join(),
      );
    for (const { mcid, source, firstGlyph, endGlyph } of marks) {
      if (mcid !== undefined && endGlyph > firstGlyph && isReplaced(firstGlyph)) uses[source].mcids.push(mcid);
    }
    const withResources = sources.slice(1).filter(({ streams }) => streams[0].dict("Resources"));
    const lenders = new Map(withResources.map(({ resources, streams }) => [resources, streams[0].object]));
    for (const [at, source] of sources.entries()) {
      const { states, fonts, mcids } = uses[at];
      const form = source.kind === "page" ? undefined : source.streams[0].object;
      const lender = source.streams[0]?.dict("Resources") ? undefined : lenders.get(source.resources);
      const state = [lender, ...states].join(";");
      if (form !== undefined && this.forms.has(`${form} ${state}`)) continue;
      this.forms.add(`${form} ${state}`);
      const raw = edits[at].length > 0 ? deflated(applyEdits(source.bytes, edits[at])) : undefined;
      const constructs = constructsOf(source, edits[at]);
      const page = content.page.index;
      this.part.rewrites.push({ page, form, lender, state, raw, prefix: false, fonts: [...fonts], mcids, constructs });
    }
  }
}

/** Rewrites the content of the pages that `indices` yields. */
export function repairPart(pdf: PdfPages, indices: Iterable<number>, plan: RepairPlan): RepairPart {
  const rewriter = new PageRewriter(pdf, plan);
  for (const index of indices) rewriter.rewrite(index);
  return rewriter.part;
}
