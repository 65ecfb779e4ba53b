// One thread's share of a repair: the new content of its pages, and of the forms that they draw.
import type { GlyphTable } from "../../read/content/glyph-table.ts";
import { REPLAY_KEY, SET_ASIDE_KEY } from "../../read/content/repair-marks.ts";
import type { ContentSource, GlyphStyle, PageContent } from "../../read/content/types.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import { applyEdits, type Edit } from "./edits.ts";
import { PageEditor, type PageEdits } from "./page-editor.ts";
import type { RepairPlan } from "./plan.ts";
import { deflated } from "./revision.ts";
import { writeValue } from "./syntax.ts";

/** The new content of a page, or of a form as that page draws it. */
export interface Rewrite {
  page: number;
  /** The form's object number. */
  form?: number;
  /** The object number of the form whose resources it uses, which for a form with none is the one that draws it. */
  lender?: number;
  /** What a form's new content depends on, and may differ between its uses: the text state, resources, what is hidden. */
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
  /** Pages with words that needed our text and could not be given it. */
  unfinished: number[];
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

/** By source, see `Rewrite.state`. */
function statesOf({ sources, styles, removed }: PageContent, table: GlyphTable): string[] {
  const states = sources.map(({ streams, resources }, source) => {
    const borrows = source > 0 && resources && !streams[0].dict("Resources");
    return new Set(borrows ? [writeValue(resources, ({ number }) => `${number}`)] : []);
  });
  for (const style of styles) if (style.source > 0) states[style.source].add(stateOf(style, table));
  for (const [source, own] of Map.groupBy(removed, ({ style }) => styles[style].source))
    states[source].add(own.map(({ showStart, glyph }) => `${showStart} ${table.code[glyph]}`).join());
  return states.map((own) => [...own].join(";"));
}

/** `done` holds the forms rewritten so far, each with its state. */
function rewritesOf(
  content: PageContent,
  table: GlyphTable,
  { edits, copied, isReplaced }: PageEdits,
  done: Set<string>,
): Rewrite[] {
  const { styles, sources, marks } = content;
  const states = statesOf(content, table);
  const fonts = Map.groupBy(
    styles.filter((_, at) => copied[at]),
    ({ source }) => source,
  );
  const replaced = marks.filter(({ firstGlyph, endGlyph }) => endGlyph > firstGlyph && isReplaced(firstGlyph));
  const tags = Map.groupBy(replaced, ({ source }) => source);
  const withResources = sources.slice(1).filter(({ streams }) => streams[0].dict("Resources"));
  const lenders = new Map(withResources.map(({ resources, streams }) => [resources, streams[0].object]));
  return sources.flatMap((source, at) => {
    const form = at > 0 ? source.streams[0].object : undefined;
    if (form !== undefined && done.has(`${form} ${states[at]}`)) return [];
    done.add(`${form} ${states[at]}`);
    return {
      page: content.page.index,
      form,
      lender: lenders.get(source.resources),
      state: states[at],
      raw: edits[at].length > 0 ? deflated(applyEdits(source.bytes, edits[at])) : undefined,
      prefix: false,
      fonts: [...new Set(fonts.get(at)?.map(({ fontName }) => fontName))],
      mcids: tags.get(at)?.flatMap(({ mcid }) => mcid ?? []) ?? [],
      constructs: constructsOf(source, edits[at]),
    };
  });
}

/** A spared page's forms have a state of their own, so that no other page's rewrite of them is kept. */
function sparedForms({ page, sources }: PageContent): Rewrite[] {
  const nothing = { state: "spared", raw: undefined, prefix: false, fonts: [], mcids: [], constructs: [] };
  return sources.slice(1).map(({ streams }) => ({ ...nothing, page: page.index, form: streams[0].object }));
}

/** Rewrites the content of the pages that `indices` yields. */
export function repairPart(pdf: PdfPages, indices: Iterable<number>, plan: RepairPlan): RepairPart {
  const editor = new PageEditor(pdf, plan);
  const part: RepairPart = { rewrites: [], used: editor.words.alphabet.used, unfinished: [] };
  const done = new Set<string>();
  for (const index of indices) {
    const page = editor.reader.readWords(index);
    const { content, table } = page.layout.placement;
    const edits = plan.spared.has(index) ? undefined : editor.edit(page);
    if (edits?.unfinished) part.unfinished.push(index);
    for (const rewrite of edits ? rewritesOf(content, table, edits, done) : sparedForms(content))
      part.rewrites.push(rewrite);
  }
  return part;
}
