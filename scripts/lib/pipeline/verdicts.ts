import type { Verdict } from "../evidence/types.ts";
import { type Entry, type FontMap, keyOf, UNKNOWN_TEXT } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";

/** What is concluded about one font. */
export interface FontVerdict {
  map: FontMap;
  /** By key: times drawn, and the runners-up of a doubtful glyph. */
  counts: Map<string, number>;
  alternatives: Map<string, Entry[]>;
}

/** A document's verdict, by FONT. */
export function byFont({ fonts, glyphs }: Survey, { maps, alternatives }: Verdict): Map<string, FontVerdict> {
  const verdicts = fonts.map(
    (_, font): FontVerdict => ({ map: maps[font], counts: new Map(), alternatives: new Map() }),
  );
  for (const [id, { font, code, count }] of glyphs.entries()) {
    verdicts[font].counts.set(keyOf(code), count);
    const others = alternatives.get(id);
    if (others) verdicts[font].alternatives.set(keyOf(code), others);
  }
  return new Map(fonts.map((font, index) => [font.id, verdicts[index]]));
}

function rank({ text, confidence }: Entry): number {
  return text === UNKNOWN_TEXT ? -1 : confidence;
}

/** One verdict from those of all the documents that draw a font: the surest entry for each key, the most drawn first. */
export function combine(
  verdicts: readonly (Pick<FontVerdict, "map" | "counts"> & Partial<FontVerdict>)[],
): FontVerdict {
  const best: FontMap = new Map();
  const counts = new Map<string, number>();
  const alternatives = new Map<string, Entry[]>();
  for (const verdict of verdicts) {
    for (const [key, count] of verdict.counts) counts.set(key, (counts.get(key) ?? 0) + count);
    for (const [key, entry] of verdict.map) {
      const held = best.get(key);
      if (held && rank(held) >= rank(entry)) continue;
      best.set(key, entry);
      if (verdict.alternatives) alternatives.set(key, verdict.alternatives.get(key) ?? []);
    }
  }
  const rows = [...best.keys()].map((key) => ({ key, count: counts.get(key) ?? 0 }));
  const map: FontMap = new Map();
  for (const { key } of rows.sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1)))
    map.set(key, best.get(key) as Entry);
  return { map, counts, alternatives };
}
