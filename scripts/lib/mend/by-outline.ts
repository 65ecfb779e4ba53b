// Takes what is known of outlines elsewhere to the glyphs of one document.

import type { Evidence, Verdict } from "../infer/types.ts";
import type { ShapeCorrection } from "../maps/manual.ts";
import { type Entry, type FontMap, keyOf, wordKey } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { areHomoglyphs } from "../unicode/homoglyphs.ts";

/** By font, the corrections that were written for the same outlines in another font. */
export function carriedCorrections(survey: Survey, own: Verdict, corrections: readonly ShapeCorrection[]): FontMap[] {
  return survey.fonts.map((font, index) => {
    const carried: FontMap = new Map();
    const byShape = Map.groupBy(corrections.length > 0 ? font.glyphs : [], (id) => survey.glyphs[id].shape);
    for (const { font: written, shapes, text, isWord } of corrections) {
      if (written === font.id || !shapes.every((shape) => byShape.has(shape))) continue;
      const rest = shapes.slice(1).flatMap((shape) => byShape.get(shape)?.[0] ?? []);
      for (const first of byShape.get(shapes[0]) ?? []) {
        const codes = [first, ...rest].map((id) => survey.glyphs[id].code);
        const key = isWord ? wordKey(codes.map((code) => ({ code }))) : keyOf(...codes);
        if (!areHomoglyphs(text, own.maps[index].get(key)?.text ?? ""))
          carried.set(key, { text, source: "manual", confidence: 1 });
      }
    }
    return carried;
  });
}

export function pooledEvidence(survey: Survey, pooled: ReadonlyMap<number, Entry[]>): Evidence[] {
  const bySource = new Map<Entry["source"], Evidence>();
  for (const [id, { shape }] of survey.glyphs.entries()) {
    for (const { text, source, confidence } of pooled.get(shape) ?? []) {
      const evidence = bySource.getOrInsert(source, { source, proposals: [], readings: [], notes: [], pooled: true });
      evidence.proposals.push({ glyphs: [id], text, confidence });
    }
  }
  return [...bySource.values()];
}
