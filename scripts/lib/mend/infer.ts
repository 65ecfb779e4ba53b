import type { Evidence, Verdict } from "../infer/types.ts";
import { weigh } from "../infer/weigh/weigh.ts";
import type { MappedFont, ShapeCorrection } from "../maps/manual.ts";
import { overlay } from "../maps/overlay.ts";
import { type Entry, type FontMap, keyOf } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";
import { areHomoglyphs } from "../unicode/homoglyphs.ts";

/** A document's own evidence, and what that alone comes to. */
export interface Gathered {
  evidence: Evidence[];
  verdict: Verdict;
}

/** What reaches a document's glyphs from outside it. */
export interface Lessons {
  /** By FONT, what a person wrote for that very font. */
  authored: Map<string, FontMap>;
  /** What a person wrote for the same outlines, in any font. */
  corrections: ShapeCorrection[];
  /** By shape, what other documents are sure of. */
  pooled: Map<number, Entry[]>;
}

const NO_LESSONS: Lessons = { authored: new Map(), corrections: [], pooled: new Map() };

export function mappedFonts({ fonts, glyphs }: Pick<Survey, "fonts" | "glyphs">): MappedFont[] {
  return fonts.map((font) => ({
    id: font.id,
    baseFont: font.baseFont,
    keys: font.keys,
    codes: Uint32Array.from(font.glyphs, (id) => glyphs[id].code),
    shapes: Float64Array.from(font.glyphs, (id) => glyphs[id].shape),
  }));
}

/** The maps that `fix` left in a PDF, by font. They are copies: a guess stays a guess. */
export async function storedMapsOf(survey: Survey): Promise<FontMap[]> {
  if (Object.keys(survey.storedMaps).length === 0) return [];
  const { readMap } = await import("../maps/read.ts");
  return survey.fonts.map((font) => readMap(survey.storedMaps[font.id] ?? ""));
}

/** By font, every entry that a person's word settles: the font's own, and those that carry over by outline. */
function givenMaps(survey: Survey, own: Verdict, { authored, corrections }: Lessons): FontMap[] {
  return survey.fonts.map((font, index) => {
    const given: FontMap = new Map();
    const codes = new Map<number, number[]>();
    for (const id of corrections.length > 0 ? font.glyphs : []) {
      const { shape, code } = survey.glyphs[id];
      codes.set(shape, [...(codes.get(shape) ?? []), code]);
    }
    for (const { font: written, shapes, text } of corrections) {
      if (written === font.id || !shapes.every((shape) => codes.has(shape))) continue;
      const rest = shapes.slice(1).flatMap((shape) => codes.get(shape)?.[0] ?? []);
      for (const first of codes.get(shapes[0]) ?? []) {
        const key = keyOf(first, ...rest);
        if (!areHomoglyphs(text, own.maps[index].get(key)?.text ?? ""))
          given.set(key, { text, source: "manual", confidence: 1 });
      }
    }
    return new Map([...given, ...(authored.get(font.id) ?? [])]);
  });
}

function pooledEvidence(survey: Survey, pooled: Lessons["pooled"]): Evidence[] {
  const bySource = new Map<Entry["source"], Evidence>();
  for (const [id, { shape }] of survey.glyphs.entries()) {
    for (const { text, source, confidence } of pooled.get(shape) ?? []) {
      const evidence = bySource.get(source) ?? { source, proposals: [], readings: [], notes: [], pooled: true };
      bySource.set(source, evidence);
      evidence.proposals.push({ glyphs: [id], text, confidence });
    }
  }
  return [...bySource.values()];
}

/** Weighs a document's evidence again with what it has learnt from outside. Quick: nothing is gathered. */
export async function inferMaps(survey: Survey, own: Gathered, lessons: Lessons = NO_LESSONS): Promise<Verdict> {
  const given = givenMaps(survey, own.verdict, lessons);
  const pooled = lessons.pooled.size > 0 ? pooledEvidence(survey, lessons.pooled) : [];
  const learnt = pooled.length > 0 || given.some((map) => map.size > 0);
  const { maps, alternatives } = learnt ? weigh(survey, [...own.evidence, ...pooled], given) : own.verdict;
  const stored = await storedMapsOf(survey);
  const settled = maps.map((map, font) => overlay(map, { authored: given[font], copied: stored[font] ?? new Map() }));
  return { maps: settled.map(rounded), alternatives };
}

/** Confidences as a map file holds them, so that text is the same whether or not the map went through one. */
function rounded(map: FontMap): FontMap {
  const kept: FontMap = new Map();
  map.forEach(({ text, source, confidence }, key) => {
    kept.set(key, { text, source, confidence: Math.floor(confidence * 1000 + 1e-6) / 1000 });
  });
  return kept;
}
