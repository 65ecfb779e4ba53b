// The containers of OpenType tables: a plain font, a collection (OpenType 1.9, "Font file") and WOFF 1.0.
import { machine } from "#machine";
import { InputError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";

export type Tables = Map<string, Uint8Array>;

// Reading past the end gives 0, which makes a damaged table an empty one.
export function u16(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 8) | bytes[at + 1];
}

export function i16(bytes: Uint8Array, at: number): number {
  return (u16(bytes, at) << 16) >> 16;
}

export function u32(bytes: Uint8Array, at: number): number {
  return u16(bytes, at) * 0x10000 + u16(bytes, at + 2);
}

export function tagAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
}

/** An array of 16-bit numbers, cut short where the table ends. */
export function u16Array(bytes: Uint8Array, at: number, count: number): number[] {
  const values: number[] = [];
  for (const end = Math.min(at + count * 2, bytes.length - 1); at < end; at += 2) values.push(u16(bytes, at));
  return values;
}

export function isSfnt(bytes: Uint8Array): boolean {
  return ["\0\x01\0\0", "true", "OTTO", "ttcf", "wOFF"].includes(tagAt(bytes, 0));
}

/** How many fonts a file holds. */
export function faceCount(bytes: Uint8Array): number {
  return tagAt(bytes, 0) === "ttcf" ? Math.min(u32(bytes, 8), bytes.length >> 6) : 1;
}

function readWoffTables(bytes: Uint8Array): Tables {
  const tables: Tables = new Map();
  let room = LIMITS.decodedStreamBytes;
  for (let i = 0, at = 44; i < u16(bytes, 12) && at + 20 <= bytes.length; i++, at += 20) {
    const stored = bytes.subarray(u32(bytes, at + 4), u32(bytes, at + 4) + u32(bytes, at + 8));
    const table =
      stored.length < u32(bytes, at + 12) ? machine.inflateRaw(stored.subarray(2), { maxBytes: room }) : stored;
    room -= table.length;
    tables.set(tagAt(bytes, at), new Uint8Array(table.buffer, table.byteOffset, table.length));
  }
  return tables;
}

export function readTables(file: Uint8Array, index = 0): Tables {
  const bytes = new Uint8Array(file.buffer, file.byteOffset, file.length);
  if (!isSfnt(bytes)) throw new InputError("it is not a TrueType, OpenType or WOFF font");
  if (tagAt(bytes, 0) === "wOFF") return readWoffTables(bytes);
  const start = tagAt(bytes, 0) === "ttcf" ? u32(bytes, 12 + 4 * index) : 0;
  const tables: Tables = new Map();
  for (let i = 0, at = start + 12; i < u16(bytes, start + 4) && at + 16 <= bytes.length; i++, at += 16) {
    const table = bytes.subarray(u32(bytes, at + 8), u32(bytes, at + 8) + u32(bytes, at + 12));
    if (table.length > 0) tables.set(tagAt(bytes, at), table);
  }
  return tables;
}

/** A plain font file. Checksums stay 0, since HarfBuzz checks none; see `withChecksums`. */
export function writeSfnt(tables: Tables): Uint8Array {
  const padded = (table: Uint8Array): number => (table.length + 3) & ~3;
  let offset = 12 + 16 * tables.size;
  const size = [...tables.values()].reduce((sum, table) => sum + padded(table), offset);
  if (size > LIMITS.decodedStreamBytes) throw new InputError("its tables are too large");
  const file = Buffer.alloc(size);
  file.write(tables.has("glyf") ? "\0\x01\0\0" : "OTTO", "latin1");
  const levels = 31 - Math.clz32(tables.size);
  file.set(packTable([tables.size, 16 << levels, levels, 16 * tables.size - (16 << levels)]), 4);
  for (const [i, [tag, table]] of [...tables].sort(([a], [b]) => (a < b ? -1 : 1)).entries()) {
    file.write(tag, 12 + 16 * i, "latin1");
    file.writeUInt32BE(offset, 20 + 16 * i);
    file.writeUInt32BE(table.length, 24 + 16 * i);
    file.set(table, offset);
    offset += padded(table);
  }
  return file;
}

/** Fills in the checksums of what `writeSfnt` wrote, for a font that other programs will read. */
export function withChecksums(font: Uint8Array): Uint8Array {
  const file = Buffer.from(font);
  const sum = (start: number, length: number): number => {
    let total = 0;
    for (let at = start; at < start + length; at += 4) total = (total + u32(file, at)) >>> 0;
    return total;
  };
  let adjustmentAt = 0;
  for (let at = 12; at < 12 + 16 * u16(file, 4); at += 16) {
    if (tagAt(file, at) === "head") {
      adjustmentAt = u32(file, at + 8) + 8;
      file.writeUInt32BE(0, adjustmentAt);
    }
    file.writeUInt32BE(sum(u32(file, at + 8), u32(file, at + 12)), at + 4);
  }
  file.writeUInt32BE((0xb1b0afba - sum(0, file.length)) >>> 0, adjustmentAt);
  return file;
}

/** A table of 16-bit numbers. */
export function packTable(values: readonly number[]): Uint8Array {
  const table = new Uint8Array(values.length * 2);
  for (let i = 0; i < values.length; i++) {
    table[2 * i] = values[i] >> 8;
    table[2 * i + 1] = values[i];
  }
  return table;
}

/** The least that HarfBuzz needs beside a table of outlines. */
export function minimalTables(glyphCount: number, unitsPerEm: number, longOffsets = false): Tables {
  return new Map([
    [
      "head",
      packTable([1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, unitsPerEm, ...new Array(15).fill(0), Number(longOffsets), 0]),
    ],
    ["maxp", packTable([0, 0x5000, glyphCount])],
  ]);
}
