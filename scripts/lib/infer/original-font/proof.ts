// Shapes text with the original font and compares the result with what the PDF drew.
import { memoize } from "../../base/memo.ts";
import type { Face, ShapeOptions } from "../../read/opentype/face.ts";
import { readLanguages } from "../../read/opentype/gsub.ts";
import type { GlyphMatches } from "./match.ts";

/** A face, and which of its glyphs each glyph of the survey may be. */
export interface MatchedFace {
  face: Face;
  matches: GlyphMatches;
  /** The survey's words leave out blank glyphs, so shaped text must too. */
  isBlank(glyph: number): boolean;
  language: string | undefined;
}

const LANGUAGE_SAMPLE = 150;
const MOST_LANGUAGES = 16;
const FAILURES_RETRIED = 10;

export function matchedFaceOf(face: Face, matches: GlyphMatches, language: string | undefined): MatchedFace {
  return { face, matches, language, isBlank: memoize((glyph: number) => face.outline(glyph).length === 0) };
}

export function inkOf({ face, isBlank, language }: MatchedFace, text: string, options: ShapeOptions = {}): number[] {
  const glyphs: number[] = [];
  for (const { glyph } of face.shape(text, { language, ...options })) if (!isBlank(glyph)) glyphs.push(glyph);
  return glyphs;
}

/**
 * A PDF seldom says what language it was shaped for, and fonts have other glyphs for Marathi, Sanskrit or Serbian.
 * Returns the matched face with the font's language under which the fewest of a sample of the items fail.
 */
export function inBestLanguage<T>(
  matched: MatchedFace,
  items: readonly T[],
  fails: (matched: MatchedFace, item: T) => boolean,
): MatchedFace {
  const step = Math.ceil(items.length / LANGUAGE_SAMPLE);
  const sample = items.filter((_, i) => i % step === 0);
  const failing = sample.filter((item) => fails(matched, item));
  let best = { matched, failures: failing.length };
  for (const tag of failing.length > 1 ? readLanguages(matched.face.table("GSUB")).slice(0, MOST_LANGUAGES) : []) {
    // HarfBuzz takes this private subtag as the OpenType tag itself.
    const other = { ...matched, language: `x-hbot${tag.trim()}` };
    if (failing.slice(0, FAILURES_RETRIED).every((item) => fails(other, item))) continue;
    const failures = sample.filter((item) => fails(other, item)).length;
    if (failures < best.failures) best = { matched: other, failures };
  }
  return best.matched;
}

/** The places, in what was drawn, where shaping gave something else; one place for each glyph too many or too few. */
export function differences({ matches }: MatchedFace, drawn: readonly number[], shaped: readonly number[]): number[] {
  const same = (at: number, other: number): boolean => !!matches.get(drawn[at])?.includes(shaped[other]);
  let start = 0;
  let end = drawn.length;
  let shapedEnd = shaped.length;
  while (start < end && start < shapedEnd && same(start, start)) start++;
  while (start < end && start < shapedEnd && same(end - 1, shapedEnd - 1)) {
    end--;
    shapedEnd--;
  }
  if (start === end && start === shapedEnd) return [];

  // The longest common subsequence of what is left.
  const width = shapedEnd - start + 1;
  const common = new Uint16Array((end - start + 1) * width);
  const cell = (at: number, other: number): number => (at - start) * width + other - start;
  for (let at = end - 1; at >= start; at--) {
    for (let other = shapedEnd - 1; other >= start; other--) {
      const here = cell(at, other);
      common[here] = same(at, other) ? common[here + width + 1] + 1 : Math.max(common[here + width], common[here + 1]);
    }
  }
  const places: number[] = [];
  for (let at = start, other = start; at < end || other < shapedEnd; ) {
    const both = at < end && other < shapedEnd;
    if (both && same(at, other)) {
      at++;
      other++;
    } else {
      places.push(Math.min(at, drawn.length - 1));
      if (both ? common[cell(at + 1, other)] >= common[cell(at, other + 1)] : at < end) at++;
      else other++;
    }
  }
  return places;
}
