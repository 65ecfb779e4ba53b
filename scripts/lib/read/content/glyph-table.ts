import type { Box } from "../../base/geometry/box.ts";
import { loadFont } from "../fonts/load.ts";
import type { PdfFont } from "../fonts/types.ts";
import { PdfDict, PdfRef, type PdfValue } from "../pdf/objects.ts";
import { originalFont } from "./repair-marks.ts";

/** In ems; narrower than the space of any text face. */
const SPACER_WIDTH = 0.22;
/** The upper half of Windows-1252, where 8-bit fonts keep their extra glyphs. */
const LEGACY_CHARACTER = /^[\u00A1-\u02DC\u2013-\u2026\u2030\u2039\u203A\u2122]$/;

function spell(value: PdfValue): string {
  if (value instanceof PdfRef) return `${value.number} R`;
  if (value instanceof PdfDict) return `<<${[...value.entries].map(([key, entry]) => `${key} ${spell(entry)}`)}>>`;
  return Array.isArray(value) ? `[${value.map(spell)}]` : String(value);
}

/** Numbers each font and each glyph (one code of one font) of a document as it first comes up. */
export class GlyphTable {
  readonly fonts: PdfFont[] = [];
  /** Names each font alike in every thread and run: its object number, or what a direct dictionary holds. */
  readonly fontKeys: string[] = [];
  /** By font, then by code below 65,536: the glyph's id plus one, or 0 if it has none yet. */
  readonly idsByCode: Int32Array[] = [];
  // By glyph id:
  readonly font: number[] = [];
  readonly code: number[] = [];
  /** Horizontal displacement in text space at font size 1. */
  readonly width: number[] = [];
  readonly blank: boolean[] = [];
  /** A thin blank that a legacy font sets within words, to make room under a letter's overhang. */
  readonly spacer: boolean[] = [];
  readonly invisible: boolean[] = [];
  private readonly byDict = new Map<PdfDict, number>();
  private readonly byKey = new Map<string, number>();
  private readonly longCodes = new Map<string, number>();
  private readonly inks = new Map<number, Box | undefined>();

  /** The bounds of a glyph's ink in ems, where its font can tell. */
  ink(id: number): Box | undefined {
    return this.inks.getOrInsertComputed(id, () => this.fonts[this.font[id]].inkBounds(this.code[id]));
  }

  /** The text that the PDF gives a glyph, if any. */
  claim(id: number): string {
    return this.fonts[this.font[id]].claims(this.code[id])[0]?.text ?? "";
  }

  fontIndex(used: PdfDict): number {
    let index = this.byDict.get(used);
    if (index !== undefined) return index;
    const dict = originalFont(used);
    const key = dict.object ? String(dict.object) : spell(dict);
    index = this.byKey.get(key);
    if (index === undefined) {
      const font = loadFont(dict);
      index = this.fonts.push(font) - 1;
      this.fontKeys.push(key);
      this.idsByCode.push(new Int32Array(font.codeBytes === 1 ? 0x100 : 0x10000));
      this.byKey.set(key, index);
    }
    this.byDict.set(used, index);
    return index;
  }

  /** `invisible` text is an OCR layer, whose font may have no ink at all: there the claimed text says what is a space. */
  id(fontIndex: number, code: number, invisible: boolean): number {
    const ids = this.idsByCode[fontIndex];
    const known = code < ids.length ? ids[code] : this.longCodes.get(`${fontIndex} ${code}`);
    if (known) return known - 1;
    const font = this.fonts[fontIndex];
    const claimed = invisible ? font.claims(code)[0]?.text : undefined;
    this.font.push(fontIndex);
    this.code.push(code);
    this.invisible.push(invisible);
    this.width.push(font.width(code));
    const blank = claimed ? claimed.trim() === "" : font.isBlank(code);
    const thin = blank && font.width(code) < SPACER_WIDTH * font.em;
    this.spacer.push(thin && LEGACY_CHARACTER.test(font.claims(code)[0]?.text ?? ""));
    const count = this.blank.push(blank);
    if (code < ids.length) ids[code] = count;
    else this.longCodes.set(`${fontIndex} ${code}`, count);
    return count - 1;
  }
}
