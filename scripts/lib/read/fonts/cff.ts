// The Compact Font Format (Adobe Technical Note 5176). HarfBuzz runs the charstrings; names and matrices are read here.
import { InputError } from "../../base/errors.ts";
import { IDENTITY, type Matrix, multiply } from "../../base/geometry/matrix.ts";
import { type Outline, OutlineBuilder, transformOutline } from "../../base/geometry/outline.ts";
import { memoize, once } from "../../base/memo.ts";
import { Face } from "../opentype/face.ts";
import { i16, minimalTables, u16, u32 } from "../opentype/sfnt.ts";
import { namesOf } from "./glyph-names.ts";
import type { GlyphSource } from "./types.ts";

type Dict = Map<number, number[]>;

// Operators of the Top DICT (Tables 9 and 10); those after the escape byte 12 count from 1200.
const CHARSET = 15;
const ENCODING = 16;
const CHAR_STRINGS = 17;
const FONT_MATRIX = 1207;
const ROS = 1230;
const FD_ARRAY = 1236;
const FD_SELECT = 1237;

/** An operator of charstrings, whose whole numbers are written as in a DICT. */
const END_CHAR = 14;

const UNITS = 1000;
const DEFAULT_MATRIX: Matrix = [1 / UNITS, 0, 0, 1 / UNITS, 0, 0];
const NIBBLES = [..."0123456789.E", "E-", "", "-", ""];

/** Section 5. */
function readIndex(bytes: Uint8Array, at: number): { count: number; end: number; item(index: number): Uint8Array } {
  const count = u16(bytes, at);
  const size = Math.min(bytes[at + 2], 4);
  const offset = (index: number): number => {
    let value = 0;
    for (let i = 0; i < size; i++) value = value * 256 + bytes[at + 3 + index * size + i];
    return at + 2 + (count + 1) * size + value;
  };
  return { count, end: count ? offset(count) : at + 2, item: (i) => bytes.subarray(offset(i), offset(i + 1)) };
}

/** Section 4. */
function readDict(bytes: Uint8Array): Dict {
  const dict: Dict = new Map();
  let operands: number[] = [];
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at++];
    if (byte <= 21) {
      dict.set(byte === 12 ? 1200 + bytes[at++] : byte, operands);
      operands = [];
    } else if (byte === 28 || byte === 29) {
      operands.push(byte === 28 ? i16(bytes, at) : u32(bytes, at) | 0);
      at += byte === 28 ? 2 : 4;
    } else if (byte === 30) {
      let real = "";
      do real += NIBBLES[bytes[at] >> 4] + NIBBLES[bytes[at] & 15];
      while ((bytes[at++] & 15) !== 15 && at < bytes.length);
      operands.push(Number(real) || 0);
    } else if (byte <= 246) operands.push(byte - 139);
    else if (byte <= 250) operands.push((byte - 247) * 256 + bytes[at++] + 108);
    else operands.push((251 - byte) * 256 - bytes[at++] - 108);
  }
  return dict;
}

/** The SID or CID of each glyph (section 13). The predefined ISOAdobe charset is the identity. */
function readCharset(bytes: Uint8Array, offset: number, glyphCount: number): number[] {
  if (offset <= 2) return Array.from({ length: glyphCount }, (_, glyph) => glyph);
  const format = bytes[offset];
  const ids = [0];
  for (let at = offset + 1; ids.length < glyphCount && at < bytes.length; at += 2 + format) {
    const more = format === 0 ? 0 : format === 1 ? bytes[at + 2] : u16(bytes, at + 2);
    for (let step = 0; step <= more && ids.length < glyphCount; step++) ids.push(u16(bytes, at) + step);
  }
  return ids;
}

/** Section 12. */
function readEncoding(
  bytes: Uint8Array,
  offset: number,
  names: readonly string[],
  string: (sid: number) => string,
): GlyphSource["encoding"] {
  if (offset <= 1) return namesOf(offset ? "ExpertEncoding" : "StandardEncoding");
  const encoding: string[] = [];
  const ranges = bytes[offset] & 1;
  let at = offset + 2;
  for (let i = 0, glyph = 1; i < bytes[offset + 1]; i++, at += 1 + ranges) {
    for (let step = 0; step <= (ranges ? bytes[at + 1] : 0); step++) encoding[bytes[at] + step] = names[glyph++];
  }
  for (let i = 0; bytes[offset] & 0x80 && i < bytes[at]; i++) {
    encoding[bytes[at + 1 + 3 * i]] = string(u16(bytes, at + 2 + 3 * i));
  }
  return encoding;
}

/** Which Font DICT a glyph of a CID-keyed font belongs to (section 19). */
function selectDict(bytes: Uint8Array, offset: number, glyph: number): number {
  if (bytes[offset] === 0) return bytes[offset + 1 + glyph];
  let at = offset + 3;
  for (let left = u16(bytes, offset + 1); left > 1 && u16(bytes, at + 3) <= glyph; left--) at += 3;
  return bytes[at + 2];
}

function matrixOf(dict: Dict): Matrix | undefined {
  const values = dict.get(FONT_MATRIX);
  return values?.length === 6 && (values[0] || values[1]) ? (values as unknown as Matrix) : undefined;
}

/** Both matrices apply. Where each already scales to the em, as some producers write them, the scale counts once. */
function combine(inner: Matrix | undefined, outer: Matrix | undefined): Matrix {
  if (!inner || !outer) return inner ?? outer ?? DEFAULT_MATRIX;
  const both = multiply(inner, outer);
  return Math.hypot(both[0], both[1]) < 1e-5 ? multiply(both, [UNITS, 0, 0, UNITS, 0, 0]) : both;
}

/** Where a name or CID comes twice its first glyph counts, as in FreeType. */
function glyphsBy<Key>(keys: readonly Key[]): Map<Key, number> {
  const glyphs = new Map<Key, number>();
  for (let glyph = keys.length - 1; glyph >= 0; glyph--) glyphs.set(keys[glyph], glyph);
  return glyphs;
}

/**
 * An `endchar` that puts an accent on a letter, both given by their codes in StandardEncoding (Technical Note 5177,
 * Appendix C). Under the predefined charset HarfBuzz finds no part whose code is above 228, such as the dotless i.
 */
function drawAccented(charstring: Uint8Array, partNamed: (name: string) => Outline | undefined): Outline | undefined {
  const [dx, dy, ...codes] = readDict(charstring).get(END_CHAR)?.slice(-4) ?? [];
  const [letter, accent] = codes.map((code) => partNamed(namesOf("StandardEncoding")?.[code] ?? ""));
  if (!letter || !accent) return undefined;
  const builder = new OutlineBuilder();
  builder.append(letter);
  builder.append(transformOutline(accent, [1, 0, 0, 1, dx / UNITS, dy / UNITS]));
  return builder.finish();
}

export function openCff(bytes: Uint8Array): GlyphSource {
  const tops = readIndex(bytes, readIndex(bytes, bytes[2]).end);
  const top = readDict(tops.item(0));
  const offsetOf = (operator: number): number => top.get(operator)?.[0] ?? 0;
  const glyphCount = u16(bytes, offsetOf(CHAR_STRINGS));
  if (!top.has(CHAR_STRINGS) || !glyphCount) throw new InputError("it has no charstrings");
  const face = new Face(minimalTables(glyphCount, UNITS).set("CFF ", bytes));
  const charset = readCharset(bytes, offsetOf(CHARSET), glyphCount);
  const keyedByCid = top.has(ROS);

  const matrixFor = memoize((dict: number): Matrix => {
    const inner = keyedByCid ? matrixOf(readDict(readIndex(bytes, offsetOf(FD_ARRAY)).item(dict))) : undefined;
    const matrix = combine(inner, matrixOf(top));
    return matrix.every((value, i) => value === DEFAULT_MATRIX[i])
      ? IDENTITY
      : multiply([UNITS, 0, 0, UNITS, 0, 0], matrix);
  });
  const inEms = (glyph: number, outline: Outline | undefined): Outline | undefined => {
    const matrix = matrixFor(top.has(FD_SELECT) ? selectDict(bytes, offsetOf(FD_SELECT), glyph) : 0);
    return outline && matrix !== IDENTITY ? transformOutline(outline, matrix) : outline;
  };
  const release = (): void => face.destroy();
  if (keyedByCid) {
    const byCid = once(() => glyphsBy(charset));
    return {
      glyphCount,
      outline: (glyph) => inEms(glyph, face.readOutline(glyph)),
      glyphNamed: () => undefined,
      glyphOfCid: (cid) => byCid().get(cid),
      release,
    };
  }

  const standard = namesOf("cffStrings") ?? [];
  const strings = readIndex(bytes, tops.end);
  const string = (sid: number): string =>
    standard[sid] ?? Buffer.from(strings.item(sid - standard.length).subarray(0, 127)).toString("latin1");
  const names = namesOf(["", "ExpertCharset", "ExpertSubsetCharset"][offsetOf(CHARSET)] ?? "") ?? charset.map(string);
  const byName = glyphsBy(names);
  const accented = (glyph: number): Outline | undefined =>
    glyph < glyphCount && offsetOf(CHARSET) === 0
      ? drawAccented(readIndex(bytes, offsetOf(CHAR_STRINGS)).item(glyph), (name) =>
          face.readOutline(byName.get(name) ?? glyphCount),
        )
      : undefined;
  return {
    glyphCount,
    outline: (glyph) => inEms(glyph, face.readOutline(glyph) ?? accented(glyph)),
    glyphNamed: (name) => byName.get(name),
    nameOf: (glyph) => names[glyph],
    encoding: readEncoding(bytes, offsetOf(ENCODING), names, string),
    release,
  };
}
