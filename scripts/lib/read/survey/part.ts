import { area, intersection } from "../../base/geometry/box.ts";
import { type Outline, shapeHash, transformOutline } from "../../base/geometry/outline.ts";
import { remember } from "../../base/memo.ts";
import type { GlyphTable } from "../content/glyph-table.ts";
import { SCAN_FONT_NAME } from "../content/repair-marks.ts";
import { INVISIBLE } from "../content/text-object.ts";
import type { PageContent } from "../content/types.ts";
import type { PdfPages } from "../pdf/share-pages.ts";
import { isSound } from "../words/actual-text.ts";
import type { PageLayout } from "../words/page-layout.ts";
import { hiddenTextOf } from "./hidden.ts";
import { PageSource, type PageWords, teamSource } from "./page-source.ts";
import { type TaggedElement, taggedElements, taggedWords } from "./tagged-text.ts";
import type { Survey, SurveyFont, SurveyGlyph, SurveyPage } from "./types.ts";
import type { PackedWords } from "./word-table.ts";

/** What one thread found on its share of the pages, under its own ids. */
export interface SurveyPart {
  fonts: Omit<SurveyFont, "id" | "name" | "glyphs" | "marksFollow">[];
  glyphs: SurveyGlyph[];
  /** The ids of those that a page hides. */
  hidden: Set<number>;
  words: PackedWords;
  pages: (SurveyPage & { index: number; tagged: Survey["taggedText"] })[];
}

/** A scan may carry a page number or a library's stamp. */
const STAMP_GLYPHS = 100;

function isScan({ page, images, glyph, style, styles }: PageContent): boolean {
  if (glyph.length >= STAMP_GLYPHS || style.some((at) => styles[at].renderMode === INVISIBLE)) return false;
  const sheet = { x0: 0, y0: 0, x1: page.width, y1: page.height };
  const covered = images.reduce((sum, image) => sum + area(intersection(image.box, sheet)), 0) / area(sheet);
  return covered > (glyph.length === 0 ? 0.1 : 0.8);
}

function originsOf({ placement, order, starts }: PageLayout): Float32Array | undefined {
  const { sources, marks, styles } = placement.content;
  if (sources.length > 1 || marks.length > 0 || styles.some((style) => style.fontName === "")) return undefined;
  const origins = new Float32Array(starts.length - 1);
  for (let word = 0; word < origins.length; word++) origins[word] = placement.u[order[starts[word]]];
  return origins;
}

function describeGlyph(table: GlyphTable, id: number, count: number): SurveyGlyph {
  const font = table.fonts[table.font[id]];
  const code = table.code[id];
  return {
    font: table.font[id],
    code,
    count,
    width: table.width[id] / font.em,
    blank: table.blank[id],
    invisible: table.invisible[id],
    outline: undefined,
    shape: 0,
    claims: font.claims(code),
    glyphName: font.glyphName(code),
    glyphIndex: font.glyphIndex(code),
  };
}

/** Documents with the same font share its outlines. */
const shapeOf = remember(shapeHash);

function setOutline(glyph: SurveyGlyph, outline: Outline | undefined, isMirrored: boolean): void {
  // The font of an OCR layer has letters with no ink, and so no picture to go by.
  if (!outline || (outline.length === 0 && !glyph.blank)) return;
  glyph.outline = isMirrored ? transformOutline(outline, [1, 0, 0, -1, 0, 0]) : outline;
  glyph.shape = shapeOf(glyph.outline);
}

async function describeGlyphs(table: GlyphTable, { counts, mirrored }: Usage): Promise<SurveyGlyph[]> {
  const glyphs = table.code.map((_, id) => describeGlyph(table, id, counts[id] ?? 0));
  const byFont = table.fonts.map((): SurveyGlyph[] => []);
  glyphs.forEach((glyph) => void byFont[glyph.font].push(glyph));
  for (let font = 0; font < byFont.length; font++) {
    // The boxes in the font of our own OCR layer are no pictures of letters.
    if (table.fonts[font].baseFont === SCAN_FONT_NAME) continue;
    const outlines = await table.fonts[font].outlines(byFont[font].map((glyph) => glyph.code));
    byFont[font].forEach((glyph, at) => void setOutline(glyph, outlines[at], mirrored.has(font)));
  }
  return glyphs;
}

/** How a document's glyphs are used: by glyph id, the times shown; the fonts that are drawn upside down; the hidden glyphs. */
interface Usage {
  counts: number[];
  mirrored: Set<number>;
  hidden: Set<number>;
}

function noteUsage(
  { counts, mirrored, hidden }: Usage,
  { glyph, styles, removed }: PageContent,
  table: GlyphTable,
): void {
  while (counts.length < table.code.length) counts.push(0);
  for (let i = 0; i < glyph.length; i++) counts[glyph[i]]++;
  for (const each of removed) hidden.add(each.glyph);
  // Bitmap fonts are often built upside down and turned over by the text matrix.
  for (const { font, a, b, c, d } of styles)
    if (a * d > b * c && table.fonts[font].subtype === "Type3") mirrored.add(font);
}

function describePage(
  { layout, ids: words }: PageWords,
  tags: TaggedElement[] | undefined,
): SurveyPart["pages"][number] {
  const { content } = layout.placement;
  return {
    index: content.page.index,
    words,
    lines: layout.lines,
    scanned: isScan(content),
    images: content.images.map((image) => image.box),
    unsoundText: content.marks.some(({ actualText }) => actualText !== undefined && !isSound(actualText)),
    origins: originsOf(layout),
    hidden: hiddenTextOf(content, layout.placement.table),
    problems: content.problems,
    tagged: tags ? taggedWords(tags, layout, words) : [],
  };
}

/** Surveys the pages that `indices` yields, which must rise. */
export async function surveyPart(
  pdf: PdfPages,
  indices: Iterable<number>,
  keep?: PageSource | "team",
): Promise<SurveyPart> {
  const keepIn = keep === "team" ? teamSource(pdf) : keep;
  const source = keepIn ?? new PageSource(pdf);
  const { glyphs: table, lexicon } = source;
  const elements = taggedElements(pdf.file.catalog);
  const usage: Usage = { counts: [], mirrored: new Set(), hidden: new Set() };
  const pages = Array.from(indices, (index) => {
    const page = source.read(index, keepIn ? undefined : { borrowed: true });
    const { content } = page.layout.placement;
    keepIn?.keep(index, page);
    noteUsage(usage, content, table);
    return describePage(page, elements.get(content.page.dict));
  });
  const glyphs = await describeGlyphs(table, usage);
  const fonts = table.fonts.map((font, index) => {
    const { baseFont, subtype, codeBytes, vertical, bold, italic, monospaced, ascent, descent, em } = font;
    const facts = { baseFont, subtype, codeBytes, vertical, bold, italic, monospaced, ascent, descent, em };
    return Object.assign(facts, {
      keys: [table.fontKeys[index]],
      program: font.program(),
      problems: [...font.problems],
    });
  });
  return { fonts, glyphs, hidden: usage.hidden, words: lexicon.pack(), pages };
}
