// How well a template explains a glyph: by shape, and by size and place once the font's own scale is known.
import { cosine } from "./embedding.ts";
import { nearestItems } from "./nearest.ts";
import { median } from "./statistics.ts";
import type { Look } from "./templates.ts";

/** The log likelihood of one unit of cosine, and the cosine of the nearest template to a glyph that has no label. */
const SHARPNESS = 22;
const UNRELATED_COSINE = 0.5;
/** The measures of size and place depend on one another, so each counts for less than its own. */
const PLACE_WEIGHT = 0.75;
/** How far designs differ: in the height of an edge, in the logarithm of a size, and in advance over width. */
const EDGE_SPREAD = 0.07;
const SIZE_SPREAD = 0.2;
const SPACING_SPREAD = 0.3;

/** Takes a template's lengths to a font's: fonts fill their ems differently, and a Type 3 font has no em. */
export interface Frame {
  scale: number;
  /** Of the baseline, in the font's ems. */
  shift: number;
  /** Of widths, beyond `scale`. */
  stretch: number;
}

export interface Pairing {
  glyph: Look;
  template: Look;
  weight: number;
}

export const PLAIN_FRAME: Frame = { scale: 1, shift: 0, stretch: 1 };

/** The frame that most pairings agree on. `fallback` counts as one more pairing of weight `trust`. */
export function fitFrame(pairings: readonly Pairing[], fallback: Frame, trust: number): Frame {
  const large = pairings.filter(({ template }) => template.top - template.bottom > 0.3);
  const weights = [...large.map(({ weight }) => weight), trust];
  const middle = (measure: (glyph: Look, template: Look) => number, otherwise: number): number =>
    median([...large.map(({ glyph, template }) => measure(glyph, template)), otherwise], weights);
  const scale = middle((a, b) => (a.top - a.bottom + 1e-3) / (b.top - b.bottom), fallback.scale);
  return {
    scale,
    shift: middle((a, b) => (a.top + a.bottom - scale * (b.top + b.bottom)) / 2, fallback.shift),
    stretch: middle((a, b) => (a.width / scale + 0.1) / (b.width + 0.1), fallback.stretch),
  };
}

/** The negative log density of Student's t with three degrees of freedom, less its constant. */
export function studentCost(z: number): number {
  return 2 * Math.log1p((z * z) / 3);
}

/** A log likelihood, 0 at best. */
export function placeScore(glyph: Look, template: Look, { scale, shift, stretch }: Frame): number {
  const [bottom, top] = [(glyph.bottom - shift) / scale, (glyph.top - shift) / scale];
  const width = glyph.width / scale / stretch;
  const spacing = (advance: number, ink: number): number => Math.max(0, Math.min(1, advance / (ink + 1e-3)));
  // Designs agree on the baseline and the body more than on what hangs above and below them.
  const spread = (y: number): number => EDGE_SPREAD * (1 + 2 * Math.max(0, -y, y - 0.7));
  const height = Math.log((top - bottom + 0.12) / (template.top - template.bottom + 0.12));
  return (
    -PLACE_WEIGHT *
    (studentCost((bottom - template.bottom) / spread(template.bottom)) +
      studentCost((top - template.top) / spread(template.top)) +
      0.5 * studentCost(height / SIZE_SPREAD) +
      studentCost(Math.log((width + 0.12) / (template.width + 0.12)) / SIZE_SPREAD) +
      studentCost((spacing(glyph.advance, glyph.width) - spacing(template.advance, template.width)) / SPACING_SPREAD))
  );
}

/** The `most` templates that are nearest in shape among those that score over `least`, and a few that come close. */
export function nearestShapes<T extends Look>(
  vector: Float32Array,
  templates: readonly T[],
  least: number,
  most: number,
): T[] {
  return nearestItems(vector, templates, UNRELATED_COSINE + least / SHARPNESS, most);
}

/** A log likelihood ratio against an unrelated glyph. */
export function shapeScore(vector: Float32Array, template: Look): number {
  return SHARPNESS * (cosine(vector, template.vector) - UNRELATED_COSINE);
}
