import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { i16, packTable, u16, writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { long, tag } from "../../../scripts/lib/read/opentype/ttx/pack.ts";

/** A TrueType collection. */
export function collectionOf(...fonts: Uint8Array[]) {
  const files = fonts.map((font) => Buffer.from(openFace(font).sfnt));
  const starts = files.map((_, i) =>
    files.slice(0, i).reduce((sum, { length }) => sum + length, 12 + 4 * files.length),
  );
  for (const [i, file] of files.entries()) {
    for (let table = 0; table < u16(file, 4); table++) {
      file.writeUInt32BE(file.readUInt32BE(20 + 16 * table) + starts[i], 20 + 16 * table);
    }
  }
  return Buffer.concat([packTable([...tag("ttcf"), 1, 0, 0, files.length, ...starts.flatMap(long)]), ...files]);
}

/** The font with a weight axis from 400 to 900, named at 900, along which every other point of a glyph moves. */
export function variableFont(font: Uint8Array) {
  const face = openFace(font);
  const [glyf, loca] = [face.table("glyf"), face.table("loca")];
  const variations = Array.from({ length: face.glyphCount }, (_, glyph) => {
    const start = 2 * u16(loca, 2 * glyph);
    const contours = u16(loca, 2 * glyph) === u16(loca, 2 * glyph + 2) ? 0 : i16(glyf, start);
    if (contours <= 0) return [];
    const points = u16(glyf, start + 8 + 2 * contours) + 1;
    // Each delta is a run of one byte; the four phantom points stay.
    const deltas = (size) => Array.from({ length: points + 4 }, (_, i) => [0, i < points && i % 2 ? size : 0]).flat();
    const data = [0, ...deltas(40), ...deltas(20), 0];
    return [...packTable([1, 10, data.length, 0xa000, 0x4000]), ...data];
  });
  const offsets = [0];
  for (const { length } of variations) offsets.push(offsets.at(-1) + length);
  const header = [1, 0, 1, 0, 0, 0, face.glyphCount, 1, ...long(20 + 4 * offsets.length), ...offsets.flatMap(long)];
  const fvar = packTable([1, 0, 16, 2, 1, 20, 1, 8, ...tag("wght"), 400, 0, 400, 0, 900, 0, 0, 256, 257, 0, 900, 0]);
  const gvar = Uint8Array.from([...packTable(header), ...variations.flat()]);
  return writeSfnt(new Map(face.tables).set("fvar", fvar).set("gvar", gvar));
}
