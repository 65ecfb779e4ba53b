import { messageOf } from "../../base/errors.ts";
import { BLANK, inkBox, type Outline } from "../../base/geometry/outline.ts";
import { memoize, once } from "../../base/memo.ts";
import { asDict, type PdfDict } from "../pdf/objects.ts";
import { type CMap, loadCMap, predefinedCMap } from "./cmap.ts";
import { isPlaceholder, readCompositeFont } from "./composite.ts";
import { readDoubleByteFont } from "./double-byte.ts";
import { openProgram, readProgram } from "./program.ts";
import { readSimpleFont } from "./simple.ts";
import { textOfSymbolCode } from "./standard-fonts.ts";
import { readStyle } from "./style.ts";
import { estimateEm, readType3Glyphs } from "./type3.ts";
import type { Claim, CodeReader, FontFacts, FontInk, GlyphSource, PdfFont } from "./types.ts";

type Attempt = <T>(part: string, read: () => T) => T | undefined;

/** How many glyphs are looked at before a program is taken to draw nothing at all. */
const INK_SAMPLE = 400;

/** A name's bytes are UTF-8 where they can be (ISO 32000-2 §7.3.5). */
function readBaseFont(dict: PdfDict, owner: PdfDict): string {
  const name = owner.name("BaseFont") ?? dict.name("BaseFont") ?? owner.dict("FontDescriptor")?.name("FontName") ?? "";
  if (!/[\x80-\xFF]/.test(name)) return name;
  const decoded = Buffer.from(name, "latin1").toString();
  return decoded.includes("\uFFFD") ? name : decoded;
}

function readSubtype(owner: PdfDict, composite: boolean): FontFacts["subtype"] {
  const subtype = owner.name("Subtype");
  if (composite) return subtype === "CIDFontType0" ? subtype : "CIDFontType2";
  return subtype === "TrueType" || subtype === "Type3" ? subtype : "Type1";
}

function readEncodingCMap(dict: PdfDict, attempt: Attempt): CMap {
  const cmap = attempt("its CMap", () => {
    const found = loadCMap(dict.get("Encoding"));
    if (!found) throw new Error(`${dict.name("Encoding") ?? "it"} is not a predefined CMap`);
    return found;
  });
  return cmap ?? (predefinedCMap("Identity-H") as CMap);
}

function hasInk(source: GlyphSource): boolean {
  for (let glyph = 1; glyph < source.glyphCount; glyph++) {
    if (glyph > INK_SAMPLE || source.outline(glyph)?.length) return true;
  }
  return !!source.outline(0)?.length && !source.trueType;
}

/** Some converters give the space a contour round a single point. */
function leavesNoInk(outline: Outline): boolean {
  const box = outline.length < 20 ? inkBox(outline) : undefined;
  return outline.length === 0 || (box !== undefined && Math.max(box.x1 - box.x0, box.y1 - box.y0) < 0.005);
}

/** Ink as the embedded program has it. */
function readProgramGlyphs(
  reader: CodeReader,
  source: () => GlyphSource | undefined,
  textOf: (code: number) => string | undefined,
  attempt: Attempt,
): FontInk {
  const inked = once(() => hasInk(source() as GlyphSource));
  const claimsSpace = (code: number): boolean => /^[\s\u200B]+$/.test(textOf(code) ?? "");
  const outline = memoize((code: number) =>
    attempt("a glyph", () => {
      const program = source();
      if (!program) return undefined;
      const glyph = reader.glyphIndex(code);
      // A subset may leave out the space. Nothing is drawn for a name that a Type 1 or CFF program lacks.
      if (glyph === undefined || (glyph === 0 && program.trueType && claimsSpace(code))) {
        return claimsSpace(code) || !textOf(code) ? BLANK : undefined;
      }
      const drawn = program.outline(glyph);
      // Text that is hidden behind a scan may be set in a font with no ink at all.
      return drawn?.length === 0 && /[\p{L}\p{N}\p{P}]/u.test(textOf(code) ?? "") && !inked() ? undefined : drawn;
    }),
  );
  return {
    isBlank(code) {
      const drawn = outline(code);
      // A control code that has no name, no width and no program to draw it shows nothing.
      const isNothing = code < 32 && reader.codeBytes === 1 && reader.width(code) === 0 && !reader.glyphName(code);
      return drawn ? leavesNoInk(drawn) : claimsSpace(code) || (isNothing && !source() && textOf(code) === undefined);
    },
    inkBounds: (code) => inkBox(outline(code)),
    async outlines(codes) {
      const outlines = codes.map(outline);
      source()?.release?.();
      return outlines;
    },
  };
}

/** Reads a font dictionary (§9.5). Its streams are opened only when they are needed. */
export function loadFont(dict: PdfDict): PdfFont {
  const problems: string[] = [];
  const attempt: Attempt = (part, read) => {
    try {
      return read();
    } catch (error) {
      const problem = `${part} cannot be read: ${messageOf(error)}`;
      if (!problems.includes(problem)) problems.push(problem);
      return undefined;
    }
  };

  const composite = dict.name("Subtype") === "Type0";
  const owner = (composite && asDict(dict.list("DescendantFonts")[0])) || dict;
  const baseFont = readBaseFont(dict, owner);
  const subtype = readSubtype(owner, composite);
  const cidToGid = once(() => attempt("its CIDToGIDMap", () => owner.stream("CIDToGIDMap")?.decode()));
  const program = once(() =>
    isPlaceholder(cidToGid()) ? undefined : attempt("its program", () => readProgram(owner.dict("FontDescriptor"))),
  );
  const source = once(() => {
    const embedded = program();
    return embedded && attempt("its program", () => openProgram(embedded));
  });
  const doubleByte = composite || dict.get("ToUnicode") ? undefined : readDoubleByteFont(baseFont);
  const reader = composite
    ? readCompositeFont(owner, readEncodingCMap(dict, attempt), cidToGid, source)
    : doubleByte && !program()
      ? doubleByte
      : readSimpleFont(dict, baseFont, source);

  const toUnicode = once(() => attempt("its ToUnicode", () => loadCMap(dict.get("ToUnicode"))));
  const claims = (code: number): Claim[] => {
    const text = toUnicode()?.text(code);
    const symbol = text && textOfSymbolCode(baseFont, text);
    const other: Claim | undefined = symbol
      ? { text: symbol, source: "encoding" }
      : attempt("its encoding", () => reader.claim(code, text !== undefined));
    const found: Claim[] = text === undefined ? [] : [{ text, source: "to-unicode" }];
    if (other) found.push(other);
    return found;
  };
  const em = subtype === "Type3" ? estimateEm(dict) : 1;
  const glyphs =
    subtype === "Type3"
      ? readType3Glyphs(dict, em, reader.glyphName, problems)
      : readProgramGlyphs(reader, source, (code) => claims(code)[0]?.text, attempt);
  const { bold, italic, monospaced, ascent, descent } = readStyle(owner, baseFont);
  return {
    dict,
    problems,
    baseFont,
    subtype,
    em,
    bold,
    italic,
    monospaced,
    ascent,
    descent,
    codeBytes: reader.codeBytes,
    vertical: reader.vertical,
    codeLength: reader.codeLength,
    width: reader.width,
    verticalMetrics: reader.verticalMetrics ?? (() => ({ advance: 0, x: 0, y: 0 })),
    claims,
    glyphName: reader.glyphName,
    glyphIndex: reader.glyphIndex,
    program,
    isBlank: glyphs.isBlank,
    inkBounds: glyphs.inkBounds,
    outlines: glyphs.outlines,
  };
}
