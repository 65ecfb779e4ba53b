// Turns a fontTools dump (.ttx) back into as much of a font as matching and shaping need.
import { InputError } from "../../../base/errors.ts";
import { holdsUnicode } from "../cmap.ts";
import { minimalTables, packTable, writeSfnt } from "../sfnt.ts";
import { compileCff } from "./cff.ts";
import { all, child, type Element, type GlyphIndex, numberOf, parseElements } from "./element.ts";
import { compileGlyf } from "./glyf.ts";
import { LayoutCompiler } from "./layout.ts";
import { long, pack } from "./pack.ts";

/** The first standard Macintosh names take up this many indices of `post`. */
const MAC_NAMES = 258;

/** One subtable of format 12, from all those that hold Unicode. */
function compileCmap(cmap: Element, glyph: GlyphIndex): Uint8Array {
  const isUnicode = ({ attributes: { platformID, platEncID } }: Element): boolean =>
    holdsUnicode(Number(platformID), Number(platEncID));
  const entries = cmap.children.filter(isUnicode).flatMap((subtable) => all(subtable, "map"));
  const map = new Map(entries.map(({ attributes }) => [Number(attributes.code), glyph(attributes.name)]));
  const groups = [...map].sort(([a], [b]) => a - b).flatMap(([code, index]) => [code, code, index]);
  return packTable([0, 1, 3, 10, 0, 12, 12, 0, ...[16 + 4 * groups.length, 0, map.size, ...groups].flatMap(long)]);
}

function compilePost(order: string[]): Uint8Array {
  const names = order.map((name) => Buffer.from(name.slice(0, 63), "latin1"));
  const header = packTable([2, ...new Array(15).fill(0), order.length, ...order.map((_, i) => MAC_NAMES + i)]);
  return Buffer.concat([header, ...names.flatMap((name) => [Uint8Array.of(name.length), name])]);
}

export function compileTtx(bytes: Uint8Array): Uint8Array {
  const root = parseElements(bytes);
  const order = all(child(root, "GlyphOrder"), "GlyphID").map(({ attributes }) => attributes.name);
  const [glyf, cff, gsub, gdef] = ["glyf", "CFF", "GSUB", "GDEF"].map((name) => child(root, name));
  if (order.length === 0 || glyf.children.length + cff.children.length === 0) {
    throw new InputError("the dump lacks the glyph order or the outlines: run ttx with no options");
  }
  const indices = new Map(order.map((name, index) => [name, index]));
  const glyph: GlyphIndex = (name) => indices.get(name) ?? 0;
  const metrics = new Map(
    child(root, "hmtx").children.map(({ attributes: { name, width, lsb } }) => [name, [width, lsb]]),
  );
  const tables = minimalTables(order.length, numberOf(child(root, "head"), "unitsPerEm"), true)
    .set("hhea", packTable([1, ...new Array(16).fill(0), order.length]))
    .set("hmtx", packTable(order.flatMap((name) => metrics.get(name)?.map(Number) ?? [0, 0])))
    .set("cmap", compileCmap(child(root, "cmap"), glyph))
    .set("post", compilePost(order));
  if (cff.name) tables.set("CFF ", compileCff(cff, order));
  else for (const [tag, table] of Object.entries(compileGlyf(glyf, order, glyph))) tables.set(tag, table);
  const layout = new LayoutCompiler(glyph);
  if (gsub.name) tables.set("GSUB", packTable(pack(layout.gsub(gsub))));
  if (gdef.name) tables.set("GDEF", packTable(pack(layout.gdef(gdef))));
  return writeSfnt(tables);
}
