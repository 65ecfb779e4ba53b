// Bold and shadows are faked by printing a text again a hair away.
import type { PageContent, RemovedGlyph } from "../content/types.ts";
import { type Placement, sizeOf } from "./placement.ts";

// In ems.
/** How far the copy of a single glyph may lie from it. */
const GLYPH_REACH = 0.12;
/** The same for a string of at least STRING_LENGTH glyphs, which no chance repeats. */
const STRING_REACH = 0.3;
const STRING_LENGTH = 4;
const ROUNDING = 0.03;
/** In `overprinted`: dropped for a glyph that may be drawn later, which must not be dropped for it in turn. */
const REMNANT = 2;

/**
 * If the glyph `copy` repeats the glyph `original`, the whole string that is repeated with it at the same offset, within
 * `first` to `end`. So marks, which may land on themselves anyway, go the way of the letters round them.
 */
export function copiedString(
  placement: Placement,
  copy: number,
  original: number,
  first: number,
  end: number,
): { first: number; end: number } | undefined {
  const { content, u, v, width, overprinted } = placement;
  const { glyph } = content;
  if (glyph[copy] !== glyph[original] || overprinted[original] === REMNANT) return undefined;
  const em = sizeOf(placement, copy);
  const du = u[copy] - u[original];
  const dv = v[copy] - v[original];
  const reach = GLYPH_REACH * em;
  if (Math.max(Math.abs(du), Math.abs(dv)) > STRING_REACH * em || Math.abs(em - sizeOf(placement, original)) >= reach)
    return undefined;
  const shift = original - copy;
  const repeats = (at: number): boolean =>
    glyph[at] === glyph[at + shift] &&
    overprinted[at + shift] !== REMNANT &&
    Math.abs(u[at] - u[at + shift] - du) + Math.abs(v[at] - v[at + shift] - dv) < ROUNDING * em;
  // A string cannot be the copy of a part of itself, as a row of dots would be.
  const string = { first: copy, end: copy + 1 };
  while (string.end < end && string.end - string.first < Math.abs(shift) && repeats(string.end)) string.end++;
  while (string.first > first && string.end - string.first < Math.abs(shift) && repeats(string.first - 1))
    string.first--;
  const isNear = Math.abs(dv) < reach && Math.abs(du) < Math.min(reach, 0.4 * width[copy] || reach);
  const isLong = (): boolean => new Set(glyph.subarray(string.first, string.end)).size >= STRING_LENGTH;
  return isNear || isLong() ? string : undefined;
}

/** Tells whether a glyph lies where the same glyph is among these of a page. */
export function liesOnAnyOf(
  { glyph, x, y, styles }: PageContent,
  glyphs: Iterable<number>,
): (drawn: Pick<RemovedGlyph, "glyph" | "x" | "y" | "style">) => boolean {
  const byRow = Map.groupBy(glyphs, (at) => `${glyph[at]} ${Math.round(y[at])}`);
  return (drawn) => {
    const alike = byRow.get(`${drawn.glyph} ${Math.round(drawn.y)}`) ?? [];
    return alike.some((at) => Math.abs(x[at] - drawn.x) < ROUNDING * styles[drawn.style].size);
  };
}

/**
 * Text is also drawn again within a clip, as for each part of a flattened transparency. What the clip leaves of an
 * operator is no whole string, and is dropped if it all lies on the same glyphs of operators that are whole.
 */
export function dropRemnants({ content, table, overprinted }: Placement): void {
  const { glyph, x, y, style, showStart, removed } = content;
  const cut = new Set(removed.map((each) => each.showStart));
  const inked = [...glyph.keys()].filter((at) => !table.blank[glyph[at]]);
  const { whole = [], remnant = [] } = Object.groupBy(inked, (at) => (cut.has(showStart[at]) ? "remnant" : "whole"));
  const isCopy = liesOnAnyOf(content, remnant.length > 0 ? whole : []);
  for (const glyphs of Map.groupBy(remnant, (at) => showStart[at]).values()) {
    if (!glyphs.every((at) => isCopy({ glyph: glyph[at], x: x[at], y: y[at], style: style[at] }))) continue;
    for (const at of glyphs) overprinted[at] = REMNANT;
  }
}
