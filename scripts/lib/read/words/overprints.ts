// Bold and shadows are faked by printing a text again a hair away.
import { type Placement, sizeOf } from "./placement.ts";

// In ems.
/** How far the copy of a single glyph may lie from it. */
const GLYPH_REACH = 0.12;
/** The same for a string of at least STRING_LENGTH glyphs, which no chance repeats. */
const STRING_REACH = 0.3;
const STRING_LENGTH = 4;
const ROUNDING = 0.03;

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
  const { content, u, v, width } = placement;
  const { glyph } = content;
  if (glyph[copy] !== glyph[original]) return undefined;
  const em = sizeOf(placement, copy);
  const du = u[copy] - u[original];
  const dv = v[copy] - v[original];
  const reach = GLYPH_REACH * em;
  if (Math.max(Math.abs(du), Math.abs(dv)) > STRING_REACH * em || Math.abs(em - sizeOf(placement, original)) >= reach)
    return undefined;
  const shift = original - copy;
  const repeats = (at: number): boolean =>
    glyph[at] === glyph[at + shift] &&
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
