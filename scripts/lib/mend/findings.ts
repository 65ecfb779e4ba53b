// What the ledger keeps of each document: small enough to hold for a whole corpus, and enough to write its fonts' maps.

import { remember } from "../base/memo.ts";
import type { Verdict } from "../infer/types.ts";
import type { MappedFont } from "../maps/manual.ts";
import { type Entry, type FontMap, keyOf, SOURCES, UNKNOWN } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import type { FontVerdict } from "./verdicts.ts";

/** The fonts and glyphs of a document. The arrays go by glyph id. */
export interface Inventory {
  fonts: (Pick<MappedFont, "id" | "baseFont" | "keys"> & { glyphCount: number })[];
  codes: Uint32Array;
  shapes: Float64Array;
  /** Times drawn. */
  counts: Uint32Array;
}

/** What a document's evidence comes to, by glyph id. */
export interface Findings {
  /** Of all the evidence. */
  hash: string;
  /** Joined by U+0000. */
  texts: string;
  sources: Uint8Array;
  /** In thousandths. */
  confidences: Uint16Array;
  /** The entries that are no one drawn glyph's, such as those of several codes. */
  others: [font: number, key: string, entry: Entry][];
}

export interface Member {
  inventory: Inventory;
  findings: Findings;
}

export function inventoryOf({ fonts, glyphs }: Survey): Inventory {
  const inventory = {
    fonts: fonts.map(({ id, baseFont, keys, glyphs: ids }) => ({ id, baseFont, keys, glyphCount: ids.length })),
    codes: new Uint32Array(glyphs.length),
    shapes: new Float64Array(glyphs.length),
    counts: new Uint32Array(glyphs.length),
  };
  glyphs.forEach(({ code, shape, count }, id) => {
    inventory.codes[id] = code;
    inventory.shapes[id] = shape;
    inventory.counts[id] = count;
  });
  return inventory;
}

export function findingsOf({ fonts, glyphs }: Survey, { maps }: Verdict, hash = ""): Findings {
  const entries = glyphs.map(({ font, code }) => maps[font].get(keyOf(code)) ?? UNKNOWN);
  const others = fonts.flatMap(({ glyphs: ids }, font): Findings["others"] => {
    if (maps[font].size === ids.length) return [];
    const drawn = new Set(ids.map((id) => keyOf(glyphs[id].code)));
    return [...maps[font]].flatMap(([key, entry]) => (drawn.has(key) ? [] : [[font, key, entry]]));
  });
  return {
    hash,
    texts: entries.map(({ text }) => (text.includes("\0") ? text.replaceAll("\0", "") : text)).join("\0"),
    sources: new Uint8Array(entries.map((entry) => SOURCES.indexOf(entry.source))),
    confidences: new Uint16Array(entries.map((entry) => Math.round(entry.confidence * 1000))),
    others,
  };
}

export function fontsOf({ fonts, codes, shapes }: Inventory): MappedFont[] {
  let end = 0;
  return fonts.map(({ id, baseFont, keys, glyphCount }) => {
    end += glyphCount;
    return {
      id,
      baseFont,
      keys,
      codes: codes.subarray(end - glyphCount, end),
      shapes: shapes.subarray(end - glyphCount, end),
    };
  });
}

export const textsOf = remember(({ texts }: Findings) => texts.split("\0"));

/** What a document concludes about one of its fonts, by rising code. */
export function verdictOn(font: string, { inventory, findings }: Member): Pick<FontVerdict, "map" | "counts"> {
  const { fonts, codes } = inventory;
  const index = fonts.findIndex(({ id }) => id === font);
  const first = fonts.slice(0, index).reduce((sum, { glyphCount }) => sum + glyphCount, 0);
  const end = first + fonts[index].glyphCount;
  const texts = textsOf(findings);
  const map: FontMap = new Map();
  const counts = new Map<string, number>();
  for (let id = first; id < end; id++) {
    const key = keyOf(codes[id]);
    map.set(key, {
      text: texts[id],
      source: SOURCES[findings.sources[id]],
      confidence: findings.confidences[id] / 1000,
    });
    counts.set(key, inventory.counts[id]);
  }
  for (const [owner, key, entry] of findings.others) if (owner === index) map.set(key, entry);
  return { map, counts };
}
