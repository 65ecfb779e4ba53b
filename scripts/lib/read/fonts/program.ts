// An embedded font program (ISO 32000-2 §9.9), whatever its format.
import { InputError } from "../../base/errors.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { once, remember } from "../../base/memo.ts";
import { Face } from "../opentype/face.ts";
import { isSfnt, minimalTables, readTables, type Tables, tagAt, u16, u32 } from "../opentype/sfnt.ts";
import type { PdfDict } from "../pdf/objects.ts";
import { openCff } from "./cff.ts";
import { recalling } from "./recent-streams.ts";
import { openType1 } from "./type1.ts";
import type { FontProgram, GlyphSource } from "./types.ts";

/** All that drawing and naming a TrueType glyph needs. */
const GLYPH_TABLES = ["glyf", "loca", "hhea", "hmtx", "post"];

/** The format is told from the bytes, since producers file programs under the wrong key. */
const readProgramStream = recalling((stream): FontProgram | undefined => {
  const bytes = stream.decode();
  if (bytes.length === 0) return undefined;
  if (isSfnt(bytes)) return { format: tagAt(bytes, 0) === "OTTO" ? "opentype" : "truetype", bytes };
  return { format: bytes[0] === 1 ? "cff" : "type1", bytes };
});

export function readProgram(descriptor: PdfDict | undefined): FontProgram | undefined {
  const stream = descriptor?.stream("FontFile2") ?? descriptor?.stream("FontFile3") ?? descriptor?.stream("FontFile");
  return stream && readProgramStream(stream);
}

/** A Type 1 program is slow to open and holds nothing that must be released, so it stays open while it is recalled. */
const keptOpen = remember(openType1);

/** By glyph index. Documents that embed the same program share its outlines, and all that is remembered of those. */
const outlinesIn = remember((_: Uint8Array) => new Map<number, Outline | undefined>());

/**
 * `loca` should rise, and HarfBuzz draws nothing where it falls. Other readers take each glyph from its own start, so this
 * puts them in order. Offsets that are shared cannot make the table more than twice as long.
 */
function inOrder(glyf: Uint8Array, offsets: readonly number[]): Tables {
  const rising = [...new Set([...offsets, glyf.length])].sort((a, b) => a - b);
  const ends = new Map(rising.map((start, at) => [start, rising[at + 1] ?? start]));
  const loca = Buffer.alloc(4 * offsets.length);
  const parts: Uint8Array[] = [];
  let length = 0;
  for (const [glyph, start] of offsets.slice(0, -1).entries()) {
    const isEmpty = start === offsets[glyph + 1] || length > 2 * glyf.length;
    parts.push(glyf.subarray(start, isEmpty ? start : ends.get(start)));
    length += parts[glyph].length;
    loca.writeUInt32BE(length, 4 * glyph + 4);
  }
  return new Map([
    ["glyf", Buffer.concat(parts)],
    ["loca", loca],
  ]);
}

function openTrueType(tables: Tables): GlyphSource {
  const head = tables.get("head");
  const loca = tables.get("loca");
  if (!head || !loca) throw new InputError("it has no outlines");
  // Subsetters leave head and maxp in states that HarfBuzz refuses, so both are made anew.
  const longOffsets = u16(head, 50) !== 0;
  const glyphCount = Math.min(Math.floor(loca.length / (longOffsets ? 4 : 2)) - 1, 0xffff);
  const glyf = tables.get("glyf") ?? new Uint8Array(0);
  const offset = (glyph: number): number => (longOffsets ? u32(loca, 4 * glyph) : 2 * u16(loca, 2 * glyph));
  let rises = true;
  for (let glyph = 0; glyph < glyphCount && rises; glyph++) rises = offset(glyph) <= offset(glyph + 1);
  const ordered = rises
    ? undefined
    : inOrder(
        glyf,
        Array.from({ length: glyphCount + 1 }, (_, glyph) => offset(glyph)),
      );
  const needed = minimalTables(glyphCount, u16(head, 18), longOffsets || !rises);
  for (const tag of GLYPH_TABLES) needed.set(tag, ordered?.get(tag) ?? tables.get(tag) ?? new Uint8Array(4));
  // A glyph that lies beyond the table is not blank: it was not found.
  const isLost = (glyph: number): boolean =>
    glyf.length > 0 && Math.max(offset(glyph), offset(glyph + 1)) > glyf.length + 3;
  const face = new Face(needed);
  const hasNames = u16(needed.get("post") as Uint8Array, 0) === 2;
  const byName = once(() => new Map(Array.from({ length: glyphCount }, (_, glyph) => [face.glyphName(glyph), glyph])));
  return {
    glyphCount,
    trueType: { cmap: tables.get("cmap") },
    outline(glyph) {
      const outline = face.readOutline(glyph);
      return outline?.length === 0 && isLost(glyph) ? undefined : outline;
    },
    glyphNamed: (name) => byName().get(name),
    nameOf: hasNames ? (glyph) => face.glyphName(glyph) : undefined,
    release: () => face.destroy(),
  };
}

function openByFormat({ format, bytes }: FontProgram): GlyphSource {
  if (format === "type1") return keptOpen(bytes);
  if (format === "cff") return openCff(bytes);
  const tables = readTables(bytes);
  const cff = tables.get("CFF ");
  return cff ? openCff(cff) : openTrueType(tables);
}

export function openProgram(program: FontProgram): GlyphSource {
  const source = openByFormat(program);
  const outlines = outlinesIn(program.bytes);
  return { ...source, outline: (glyph) => outlines.getOrInsertComputed(glyph, source.outline) };
}
