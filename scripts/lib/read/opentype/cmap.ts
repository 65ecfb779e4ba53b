// The character-to-glyph table (OpenType 1.9, "cmap").
import { u16, u32 } from "./sfnt.ts";

export type CharacterMap = Map<number, number>;

const LAST_CODE_POINT = 0x10ffff;

/** Platform and encoding of the subtables that hold Unicode, fullest first. */
const UNICODE = [
  [3, 10],
  [0, 4],
  [3, 1],
  [0, 3],
  [0, 2],
  [0, 1],
  [0, 0],
];

export function holdsUnicode(platform: number, encoding: number): boolean {
  return UNICODE.some((each) => each[0] === platform && each[1] === encoding);
}

function readSubtable(table: Uint8Array): CharacterMap {
  const map: CharacterMap = new Map();
  // Sound segments never overlap, so the work is bounded whatever their number.
  let budget = LAST_CODE_POINT;
  const fill = (first: number, last: number, glyphAt: (step: number) => number): void => {
    for (let code = first; code <= Math.min(last, LAST_CODE_POINT) && budget-- > 0; code++) {
      const glyph = glyphAt(code - first);
      if (glyph) map.set(code, glyph);
    }
  };
  const format = u16(table, 0);
  if (format === 0) fill(0, 255, (step) => table[6 + step]);
  if (format === 6) fill(u16(table, 6), u16(table, 6) + u16(table, 8) - 1, (step) => u16(table, 10 + 2 * step));
  if (format === 4) {
    const size = u16(table, 6) & ~1;
    for (let at = 16; at < 16 + size; at += 2) {
      const first = u16(table, at + size);
      const delta = u16(table, at + 2 * size);
      const offset = u16(table, at + 3 * size);
      fill(first, Math.min(u16(table, at - 2), 0xfffe), (step) => {
        const glyph = offset ? u16(table, at + 3 * size + offset + 2 * step) : first + step;
        return offset && !glyph ? 0 : (glyph + delta) & 0xffff;
      });
    }
  }
  if (format === 10) fill(u32(table, 12), u32(table, 12) + u32(table, 16) - 1, (step) => u16(table, 20 + 2 * step));
  if (format === 12) {
    for (let at = 16; at < Math.min(table.length, 16 + 12 * u32(table, 12)); at += 12) {
      fill(u32(table, at), u32(table, at + 4), (step) => u32(table, at + 8) + step);
    }
  }
  return map;
}

export function readCmap(cmap: Uint8Array | undefined, platform: number, encoding: number): CharacterMap | undefined {
  for (let i = 0; cmap && i < u16(cmap, 2) && 12 + 8 * i <= cmap.length; i++) {
    if (u16(cmap, 4 + 8 * i) === platform && u16(cmap, 6 + 8 * i) === encoding) {
      return readSubtable(cmap.subarray(u32(cmap, 8 + 8 * i)));
    }
  }
  return undefined;
}

/** From code point to glyph; empty for a symbolic font. */
export function readUnicodeCmap(cmap: Uint8Array | undefined): CharacterMap {
  for (const [platform, encoding] of UNICODE) {
    const map = readCmap(cmap, platform, encoding);
    if (map?.size) return map;
  }
  return new Map();
}
