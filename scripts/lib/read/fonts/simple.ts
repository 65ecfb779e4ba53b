// Simple fonts: one byte a code, and a name for each glyph (ISO 32000-2 §9.6).

import { once } from "../../base/memo.ts";
import { readCmap, readUnicodeCmap } from "../opentype/cmap.ts";
import { type PdfDict, resolve } from "../pdf/objects.ts";
import { namesOf, textOfGlyphName } from "./glyph-names.ts";
import { standardWidth, symbolicEncoding } from "./standard-fonts.ts";
import type { CodeReader, GlyphSource } from "./types.ts";

const SYMBOLIC = 1 << 2;
const SPACE = 32;
/** Where a symbolic TrueType font may keep its 256 codes (§9.6.5.4). */
const SYMBOL_PAGES = [0, 0xf000, 0xf100, 0xf200];
/** TeX's text encodings keep these below the space: OT1 from 11, T1 from 27. */
const TEX_LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"];

function readDifferences(encoding: PdfDict | undefined): (string | undefined)[] {
  const names: string[] = [];
  let code = 0;
  for (const item of encoding?.array("Differences") ?? []) {
    if (typeof item === "number") code = item;
    else if (typeof item === "string" && code < 256) names[code++] = item;
  }
  return names;
}

/** pdfTeX's bitmap fonts and some printer drivers name each glyph by its code: `a65`, `C65` or `G41`. */
function textOfNumberedName(name: string, code: number): string | undefined {
  const hex = code.toString(16).toUpperCase().padStart(2, "0");
  if (name === `a${code}` && code < SPACE) return TEX_LIGATURES[(code - 11) % 16];
  const numbered =
    (name === `a${code}` && code < 127) || name === `G${hex}` || new RegExp(`^[Cc]0*${code}$`).test(name);
  return numbered ? textOfGlyphName(namesOf("WinAnsiEncoding")?.[code] ?? "") : undefined;
}

/** The other name that a program may have for a glyph. */
function uniName(name: string): string {
  return `uni${textOfGlyphName(name)?.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** §9.6.5.4, and where that finds nothing, the other subtables, as readers do. */
function trueTypeGlyphs(source: GlyphSource, symbolic: boolean): (code: number, name?: string) => number | undefined {
  const cmap = source.trueType?.cmap;
  const unicode = once(() => readUnicodeCmap(cmap));
  const symbol = readCmap(cmap, 3, 0);
  const macintosh = readCmap(cmap, 1, 0);
  const byCode = (code: number): number | undefined =>
    SYMBOL_PAGES.map((page) => symbol?.get(page + code)).find(Boolean) ?? macintosh?.get(code);
  const byName = (name: string | undefined): number | undefined => {
    if (!name) return undefined;
    const codePoint = textOfGlyphName(name)?.codePointAt(0) ?? -1;
    return unicode().get(codePoint) ?? macintosh?.get(namesOf("MacRomanEncoding")?.indexOf(name) ?? -1);
  };
  return (code, name) =>
    (symbolic ? (byCode(code) ?? byName(name)) : byName(name)) ??
    ((name && source.glyphNamed(name)) || undefined) ??
    byCode(code) ??
    unicode().get(code) ??
    unicode().get(0xf000 + code) ??
    (cmap ? undefined : code);
}

export function readSimpleFont(dict: PdfDict, baseFont: string, source: () => GlyphSource | undefined): CodeReader {
  const descriptor = dict.dict("FontDescriptor");
  const isType3 = dict.name("Subtype") === "Type3";
  const symbolic = ((descriptor?.number("Flags") ?? 0) & SYMBOLIC) !== 0;
  const ownEncoding = symbolicEncoding(baseFont);
  const differences = readDifferences(dict.dict("Encoding"));
  const named = dict.name("Encoding") ?? dict.dict("Encoding")?.name("BaseEncoding") ?? "";
  const declared = named.endsWith("Encoding") ? namesOf(named) : undefined;

  const trueTypeGlyph = once(() => {
    const program = source();
    return (
      program?.trueType && trueTypeGlyphs(program, symbolic && !(declared && readCmap(program.trueType.cmap, 3, 1)))
    );
  });

  const widths = dict.get("Widths");
  const firstChar = dict.number("FirstChar") ?? 0;
  const listed = (): unknown[] => (Array.isArray(widths) ? widths.map(resolve) : []);

  /**
   * A subset that numbers its glyphs as they come has no space at 32, and its codes say nothing. A bar code's space has
   * ink, but its codes have gaps.
   */
  const keepsCodes = (): boolean => {
    const space = trueTypeGlyph()?.(SPACE);
    if (!space || trueTypeGlyph()?.(2)) return false;
    const unused = (): number => listed().filter((width) => width === 0).length;
    return source()?.outline(space)?.length === 0 || (firstChar === SPACE && unused() > listed().length / 2);
  };

  /** A TrueType font with neither program nor encoding is Windows's as a rule, but its widths may show otherwise. */
  const encodingByWidths = (): string => {
    const fits = (encoding: string): number =>
      listed().filter((width, at) => width === standardWidth(baseFont, namesOf(encoding)?.[firstChar + at] ?? ""))
        .length;
    return fits("StandardEncoding") > fits("WinAnsiEncoding") + 1 ? "StandardEncoding" : "WinAnsiEncoding";
  };

  /** §9.6.5.1 and Table 112. */
  const base = once((): readonly (string | undefined)[] | undefined => {
    if (isType3) return declared;
    const program = source();
    if (ownEncoding && !program?.encoding && (!program || keepsCodes())) return namesOf(ownEncoding);
    if (declared) return declared;
    if (program?.encoding) return program.encoding;
    if (!program) return namesOf(dict.name("Subtype") === "TrueType" ? encodingByWidths() : "StandardEncoding");
    if (symbolic && !keepsCodes()) return undefined;
    return namesOf(readCmap(program.trueType?.cmap, 3, symbolic ? 0 : 1) ? "WinAnsiEncoding" : "MacRomanEncoding");
  });

  const glyphName = (code: number): string | undefined => {
    const name = differences[code] ?? base()?.[code];
    return name && name !== ".notdef" ? name : undefined;
  };

  const scale = isType3 ? (dict.numbers("FontMatrix", 6)?.[0] ?? 0.001) : 0.001;
  return {
    codeBytes: 1,
    vertical: false,
    codeLength: () => 1,
    glyphName,
    width(code) {
      const width = Array.isArray(widths)
        ? resolve(widths[code - firstChar])
        : standardWidth(baseFont, glyphName(code) ?? "");
      return (typeof width === "number" ? width : (descriptor?.number("MissingWidth") ?? 0)) * scale;
    },
    glyphIndex(code) {
      const program = source();
      const name = glyphName(code);
      if (program?.trueType) return trueTypeGlyph()?.(code, name);
      if (program?.glyphOfCid) return program.glyphOfCid(code);
      return name ? (program?.glyphNamed(name) ?? program?.glyphNamed(uniName(name))) : undefined;
    },
    claim(code, mapped) {
      const name = glyphName(code);
      const text = name && textOfGlyphName(name, ownEncoding === "ZapfDingbats");
      const read = text ?? (name && !mapped ? textOfNumberedName(name, code) : undefined);
      return read ? { text: read, source: "encoding" } : undefined;
    },
  };
}
