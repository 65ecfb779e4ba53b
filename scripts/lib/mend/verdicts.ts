import type { Verdict } from "../infer/types.ts";
import { type Entry, type FontMap, keyOf, UNKNOWN_TEXT } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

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
  const rows = new Map<string, { key: string; entry: Entry; count: number }>();
  const alternatives = new Map<string, Entry[]>();
  for (const verdict of verdicts) {
    verdict.map.forEach((entry, key) => {
      const held = rows.get(key);
      const count = verdict.counts.get(key) ?? 0;
      if (held) held.count += count;
      if (held && rank(held.entry) >= rank(entry)) return;
      rows.set(key, { key, entry, count: held?.count ?? count });
      if (verdict.alternatives) alternatives.set(key, verdict.alternatives.get(key) ?? []);
    });
  }
  const map: FontMap = new Map();
  const counts = new Map<string, number>();
  [...rows.values()]
    .sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1))
    .forEach(({ key, entry, count }) => {
      map.set(key, entry);
      if (count > 0) counts.set(key, count);
    });
  return { map, counts, alternatives };
}
