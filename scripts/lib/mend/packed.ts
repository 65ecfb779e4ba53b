// A document in typed arrays by glyph id: small enough to hold for a whole corpus, and enough to write its fonts' maps.

import { remember } from "../base/memo.ts";
import type { Verdict } from "../infer/types.ts";
import type { MappedFont } from "../maps/manual.ts";
import { type Entry, keyOf, SOURCES, UNKNOWN } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

/** The fonts and glyphs of a document. The glyphs of each font lie together. */
export interface Inventory {
  fonts: (Pick<MappedFont, "id" | "baseFont" | "keys" | "blanks"> & { glyphCount: number })[];
  codes: Uint32Array;
  shapes: Float64Array;
  /** Times drawn. */
  counts: Uint32Array;
  /** It is short and its claims need checking, so it may follow other documents (leaders.ts). */
  mayFollow?: boolean;
}

export interface PackedVerdict {
  /** Of all the evidence. */
  hash: string;
  /** Joined by U+0000. */
  texts: string;
  sources: Uint8Array;
  /** In thousandths. */
  confidences: Uint16Array;
  /** The entries that are no one drawn glyph's, such as those of several codes. */
  others: [font: number, key: string, entry: Entry][];
  alternatives: Verdict["alternatives"];
}

export interface PackedDocument {
  inventory: Inventory;
  verdict: PackedVerdict;
}

export function inventoryOf({ fonts, glyphs }: Survey): Inventory {
  return {
    fonts: fonts.map(({ id, baseFont, keys, glyphs: ids }) => ({
      id,
      baseFont,
      keys,
      blanks: ids.flatMap((glyph) => (glyphs[glyph].blank ? glyphs[glyph].code : [])),
      glyphCount: ids.length,
    })),
    codes: new Uint32Array(glyphs.map(({ code }) => code)),
    shapes: new Float64Array(glyphs.map(({ shape }) => shape)),
    counts: new Uint32Array(glyphs.map(({ count }) => count)),
  };
}

export function packVerdict({ fonts, glyphs }: Survey, { maps, alternatives }: Verdict, hash = ""): PackedVerdict {
  const entries = glyphs.map(({ font, code }) => maps[font].get(keyOf(code)) ?? UNKNOWN);
  const others = fonts.flatMap(({ glyphs: ids }, font): PackedVerdict["others"] => {
    if (maps[font].size === ids.length) return [];
    const drawn = new Set(ids.map((id) => keyOf(glyphs[id].code)));
    return [...maps[font]].flatMap(([key, entry]) =>
      drawn.has(key) ? [] : [[font, key, { ...entry, confidence: thousandths(entry) / 1000 }]],
    );
  });
  return {
    hash,
    texts: entries.map(({ text }) => (text.includes("\0") ? text.replaceAll("\0", "") : text)).join("\0"),
    sources: new Uint8Array(entries.map((entry) => SOURCES.indexOf(entry.source))),
    confidences: new Uint16Array(entries.map(thousandths)),
    others,
    alternatives,
  };
}

/** As a map file holds it, so that text is the same whether or not the map went through one. A doubt never rounds up to sure. */
function thousandths({ confidence }: Entry): number {
  return Math.floor(confidence * 1000 + 1e-6);
}

export const textsOf = remember(({ texts }: PackedVerdict) => texts.split("\0"));

export function entryOf(verdict: PackedVerdict, id: number): Entry {
  return {
    text: textsOf(verdict)[id],
    source: SOURCES[verdict.sources[id]],
    confidence: verdict.confidences[id] / 1000,
  };
}

/** Each font with its glyphs, of which `first` is the lowest id. */
export const fontsOf = remember(({ fonts, codes, shapes }: Inventory): (MappedFont & { first: number })[] => {
  let end = 0;
  return fonts.map(({ glyphCount, ...font }) => {
    const first = end;
    end += glyphCount;
    return { ...font, first, codes: codes.subarray(first, end), shapes: shapes.subarray(first, end) };
  });
});
