// The font of the invisible text. A code is the character's own UTF-16 unit, so threads need not agree on a table.
import { LAYER_FONT_KEY } from "../../read/content/repair-marks.ts";
import { minimalTables, packTable, withChecksums, writeSfnt } from "../../read/opentype/sfnt.ts";
import type { PdfRef } from "../../read/pdf/objects.ts";
import { dictOf, type Revision, streamOf } from "./revision.ts";
import { writeToUnicode } from "./to-unicode.ts";

/** Its name among a page's resources. */
export const LAYER_FONT = "GMLayer";

const NAME = "GlyphmendLayer";
const ASCENT = 800;
const DESCENT = -200;

// Its glyphs, and their widths in thousandths of an em.
const LETTER = 1;
const SPACE = 2;
const MARK = 3;
export const SPACE_WIDTH = 300;
const WIDTHS = [500, 500, SPACE_WIDTH, 0];

/** The codes of the surrogates serve for the characters beyond U+FFFF. */
const FIRST_SPARE = 0xd800;
const SPARES = 0x800;

/** PDF/A and PDF/UA allow these in no ToUnicode (ISO 19005-2 §6.2.11.7.2). */
const FORBIDDEN = "\0\uFEFF\uFFFE";

/** pdf.js takes these to have no width, whatever the font says. */
const WIDTHLESS = /[\p{Mn}\p{Cf}]/u;

function glyphOf(character: string): number {
  if (character === " ") return SPACE;
  return WIDTHLESS.test(character) ? MARK : LETTER;
}

/** The characters beyond U+FFFF in some texts. */
export function supplementaryIn(texts: readonly { text: string }[]): string[] {
  return [...new Set(texts.flatMap(({ text }) => text.match(/[\u{10000}-\u{10FFFF}]/gu) ?? []))];
}

/** Gives characters their codes, and notes those used. */
export class Alphabet {
  readonly used = new Map<number, string>();
  private readonly spares: Map<string, number>;

  /** `supplementary` lists every character beyond U+FFFF that may come up. */
  constructor(supplementary: readonly string[]) {
    this.spares = new Map(supplementary.slice(0, SPARES).map((character, at) => [character, FIRST_SPARE + at]));
  }

  /** The text as a string of one character a byte, and its width in ems. */
  encode(text: string): { bytes: string; width: number } {
    let bytes = "";
    let width = 0;
    for (const given of text.toWellFormed()) {
      const character = (given.length === 1 || this.spares.has(given)) && !FORBIDDEN.includes(given) ? given : "\uFFFD";
      const code = this.spares.get(character) ?? character.charCodeAt(0);
      this.used.set(code, character);
      bytes += String.fromCharCode(code >> 8, code & 0xff);
      width += WIDTHS[glyphOf(character)] / 1000;
    }
    return { bytes, width };
  }
}

/** A glyph that is never painted. PDFium sizes its selections by the outline, and drops text that has none. */
function box(width: number): number[] {
  const ON_CURVE = 0x0101;
  const height = ASCENT - DESCENT;
  return [1, 0, DESCENT, width, ASCENT, 3, 0, ON_CURVE, ON_CURVE, 0, 0, width, 0, DESCENT, height, 0, -height];
}

function trueTypeProgram(): Uint8Array {
  const width = WIDTHS[LETTER];
  const outlines = [...box(width), ...box(SPACE_WIDTH)];
  const tables = minimalTables(WIDTHS.length, 1000);
  tables.set("glyf", packTable(outlines));
  tables.set("loca", packTable([0, 0, outlines.length / 2, outlines.length, outlines.length]));
  tables.set("hmtx", packTable(WIDTHS.flatMap((each) => [each, 0])));
  tables.set("hhea", packTable([1, 0, ASCENT, DESCENT, 0, width, 0, 0, width, 1, 0, 0, 0, 0, 0, 0, 0, WIDTHS.length]));
  tables.set("maxp", packTable([1, 0, WIDTHS.length, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]));
  return withChecksums(writeSfnt(tables));
}

/** Adds the font (ISO 32000-2 §9.7) for the characters that were used, by code. Under another name, its text counts as the page's own. */
export function addLayerFont(revision: Revision, used: ReadonlyMap<number, string>, name = NAME): PdfRef {
  const glyphs = [...used].map(([code, character]) => [code, glyphOf(character)]).sort(([a], [b]) => a - b);
  const byCode = new Array<number>((glyphs.at(-1)?.[0] ?? 0) + 1).fill(0);
  for (const [code, glyph] of glyphs) byCode[code] = glyph;
  const bytes = trueTypeProgram();
  const descriptor = dictOf({
    Type: "FontDescriptor",
    FontName: name,
    Flags: 4,
    FontBBox: [0, DESCENT, WIDTHS[LETTER], ASCENT],
    ItalicAngle: 0,
    Ascent: ASCENT,
    Descent: DESCENT,
    CapHeight: ASCENT,
    StemV: 80,
    FontFile2: revision.add(streamOf(bytes, { Length1: bytes.length })),
  });
  const descendant = dictOf({
    Type: "Font",
    Subtype: "CIDFontType2",
    BaseFont: name,
    CIDSystemInfo: dictOf({ Registry: Buffer.from("Adobe"), Ordering: Buffer.from("Identity"), Supplement: 0 }),
    FontDescriptor: revision.add(descriptor),
    DW: WIDTHS[LETTER],
    W: glyphs.flatMap(([code, glyph]) => (glyph === LETTER ? [] : [code, [WIDTHS[glyph]]])),
    CIDToGIDMap: revision.add(streamOf(packTable(byCode))),
  });
  return revision.add(
    dictOf({
      Type: "Font",
      Subtype: "Type0",
      BaseFont: name,
      Encoding: "Identity-H",
      DescendantFonts: [revision.add(descendant)],
      ToUnicode: revision.add(streamOf(writeToUnicode(used, 2))),
      [LAYER_FONT_KEY]: name === NAME || undefined,
    }),
  );
}
