import type { Box } from "../../base/geometry/box.ts";
import { IDEOGRAPHIC } from "../../unicode/characters.ts";
import { loadFont } from "../fonts/load.ts";
import type { PdfFont } from "../fonts/types.ts";
import { PdfDict, PdfRef, type PdfValue } from "../pdf/objects.ts";
import { VALUE_FONT } from "./field-appearance.ts";
import { originalFont } from "./repair-marks.ts";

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
  /** A blank that the PDF calls a space. */
  readonly space: boolean[] = [];
  /** It fills an em, and the PDF calls it Chinese or Japanese, or nothing. */
  readonly ideograph: boolean[] = [];
  readonly invisible: boolean[] = [];
  hasIdeographs = false;
  private readonly byDict = new Map<PdfDict, number>();
  private readonly byKey = new Map<string, number>();
  private readonly longCodes = new Map<string, number>();
  private readonly claims = new Map<number, string>();
  private readonly inks = new Map<number, Box | undefined>();

  /** The bounds of a glyph's ink in ems, where its font can tell. */
  ink(id: number): Box | undefined {
    return this.inks.getOrInsertComputed(id, () => this.fonts[this.font[id]].inkBounds(this.code[id]));
  }

  /** The text that the PDF gives a glyph, if any. */
  claim(id: number): string {
    return this.claims.getOrInsertComputed(id, () => this.fonts[this.font[id]].claims(this.code[id])[0]?.text ?? "");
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
    this.invisible.push(invisible || font.dict === VALUE_FONT);
    this.width.push(font.width(code));
    const blank = claimed ? claimed.trim() === "" : font.isBlank(code);
    const isSquare = !blank && Math.abs(font.width(code) / font.em - 1) < 0.03;
    const text = blank || isSquare ? font.claims(code)[0]?.text : undefined;
    const isIdeograph = isSquare && (text === undefined ? font.codeBytes !== 1 : IDEOGRAPHIC.test(text));
    this.space.push(blank && (/^\s$/.test(text ?? "") || (code === 32 && font.codeBytes === 1)));
    this.ideograph.push(isIdeograph);
    this.hasIdeographs ||= isIdeograph;
    const count = this.blank.push(blank);
    if (code < ids.length) ids[code] = count;
    else this.longCodes.set(`${fontIndex} ${code}`, count);
    return count - 1;
  }
}
