// Composite fonts: a CMap from codes to CIDs, and a CIDFont from CIDs to glyphs (ISO 32000-2 §9.7).

import { once } from "../../base/memo.ts";
import { u16 } from "../opentype/sfnt.ts";
import { type PdfDict, type PdfValue, resolve } from "../pdf/objects.ts";
import { type CMap, predefinedCMap } from "./cmap.ts";
import type { CodeReader, GlyphSource } from "./types.ts";

/** Reads W, with one number for each CID, or W2, with three (§9.7.4.3). A later entry wins. */
function readMetrics(items: PdfValue[], size: number): (cid: number) => number[] | undefined {
  const runs: { first: number; last: number; values: PdfValue[]; step: number }[] = [];
  for (let at = 0; at + 1 < items.length; ) {
    const first = Number(items[at++]);
    const next = items[at++];
    if (Array.isArray(next)) runs.push({ first, last: first + next.length / size - 1, values: next, step: size });
    else {
      runs.push({ first, last: Number(next), values: items.slice(at, at + size), step: 0 });
      at += size;
    }
  }
  return (cid) => {
    const run = runs.findLast(({ first, last }) => first <= cid && cid <= last);
    const at = run ? (cid - run.first) * run.step : 0;
    const values = run?.values.slice(at, at + size).map(resolve);
    return values?.length === size && values.every((value) => typeof value === "number") ? values : undefined;
  };
}

/** The codes of the Uni CMaps are UTF-16 already, and keep distinctions that the collection does not. */
function textOfUnicodeCode(code: number): string | undefined {
  const text = code > 0xffff ? String.fromCharCode(code >>> 16, code & 0xffff) : String.fromCharCode(code);
  return text.isWellFormed() ? text : undefined;
}

/** OCR programs hide text behind a scan in a font whose CIDs all lead to one glyph. That glyph tells nothing. */
export function isPlaceholder(cidToGid: Uint8Array | undefined): boolean {
  const glyph = cidToGid && u16(cidToGid, 2);
  return !!glyph && [2, 3, 65, 66].every((cid) => u16(cidToGid, 2 * cid) === glyph);
}

export function readCompositeFont(
  descendant: PdfDict,
  cmap: CMap,
  cidToGid: () => Uint8Array | undefined,
  source: () => GlyphSource | undefined,
): CodeReader {
  const lengths = new Set(cmap.codeSpaces.map(({ low }) => low.length));
  const codeBytes = lengths.size > 1 ? 0 : ([...lengths][0] ?? 2);
  const cidOf = (code: number): number => {
    const cid = cmap.lookup(code) ?? 0;
    return typeof cid === "number" ? cid : cid.charCodeAt(0) || 0;
  };
  const widths = once(() => readMetrics(descendant.array("W") ?? [], 1));
  const heights = once(() => readMetrics(descendant.array("W2") ?? [], 3));
  const width = (code: number): number => (widths()(cidOf(code))?.[0] ?? descendant.number("DW") ?? 1000) / 1000;
  const orderings = [cmap.ordering, descendant.dict("CIDSystemInfo")?.text("Ordering")];
  const collection = once(() => orderings.map((ordering) => predefinedCMap(`Adobe-${ordering}-UCS2`)).find(Boolean));
  const glyphIndex = (code: number): number | undefined => {
    const program = source();
    const map = cidToGid();
    const cid = cidOf(code);
    if (program?.glyphOfCid) return program.glyphOfCid(cid);
    return program && (map ? u16(map, 2 * cid) : cid);
  };
  return {
    codeBytes,
    vertical: cmap.vertical,
    codeLength: (bytes, at) => codeBytes || cmap.codeLength(bytes, at),
    width,
    verticalMetrics(code) {
      const [y, advance] = descendant.numbers("DW2", 2) ?? [880, -1000];
      const own = heights()(cidOf(code));
      if (own) return { advance: own[0] / 1000, x: own[1] / 1000, y: own[2] / 1000 };
      return { advance: advance / 1000, x: width(code) / 2, y: y / 1000 };
    },
    glyphName(code) {
      const glyph = glyphIndex(code);
      return glyph ? source()?.nameOf?.(glyph) : undefined;
    },
    glyphIndex,
    claim(code) {
      const text = /^Uni.*-(UCS2|UTF16)-/.test(cmap.name) ? textOfUnicodeCode(code) : collection()?.text(cidOf(code));
      return text ? { text, source: "collection" } : undefined;
    },
  };
}
