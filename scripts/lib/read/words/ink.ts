// Where a font's advances do not say how much room its glyphs take, their ink does.
import { median } from "../../base/statistics.ts";
import { WIDE_GAP } from "./fragments.ts";
import { fontOf, inkOf, MARK_ADVANCE, type Placement, sizeOf, stringEnd } from "./placement.ts";
import { SPACE } from "./spacing.ts";

// In ems.
/** No kerning pulls a glyph this far into its neighbour. */
const OVERLAP = 0.2;
/** The white that parts two words is taken to lie between these. */
const [LEAST_PARTING, MOST_PARTING] = [0.1, 0.3];
/** Less white than this between the ink of two glyphs is no space. */
const LEAST_WHITE = 0.12;
const LEAST_SPACER = 0.05;

/** Occurrences of a blank glyph that decide what it is. */
const SAMPLE = 16;
/** The pieces of a letter that may be drawn after the one that reaches furthest. */
const PIECES = 3;

/**
 * The fonts in which most glyphs stand side by side, but not by their advances: Ghostscript's old bitmap fonts have
 * none and move the pen with blanks, and Founder's Latin letters sit in the middle of a whole em.
 */
function fontsWithFalseAdvances(placement: Placement): Set<number> {
  const fonts = new Set<number>();
  const { content, table, u, v, advance } = placement;
  const { glyph } = content;
  const lead = new Int32Array(table.fonts.length);
  for (let i = 0, last = 0; i < glyph.length; i = stringEnd(placement, i)) {
    if (table.blank[glyph[i]]) continue;
    const em = sizeOf(placement, i);
    const step = u[i] - u[last];
    const isBeside = step > OVERLAP * em && step < 1.5 * em && Math.abs(v[i] - v[last]) < OVERLAP * em;
    const isFalse =
      isBeside && (step < advance[last] - OVERLAP * em || Math.max(advance[i], advance[last]) <= MARK_ADVANCE * em);
    if (isFalse) lead[table.font[glyph[last]]] += 2;
    lead[table.font[glyph[i]]] -= stringEnd(placement, i) - i;
    last = stringEnd(placement, i) - 1;
  }
  for (let font = 0; font < lead.length; font++) if (lead[font] > 0) fonts.add(font);
  return fonts;
}

/** The width of white that parts the gaps within words from those between them: 2-means, on a scale of square roots. */
function partingOf(whites: number[]): number {
  const roots = whites.map((white) => Math.sqrt(Math.max(0, white)));
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  let parting = Math.sqrt((LEAST_PARTING + MOST_PARTING) / 2);
  for (let round = 0; round < 5; round++) {
    const { narrow, wide } = Object.groupBy(roots, (root) => (root < parting ? "narrow" : "wide"));
    if (narrow && wide) parting = (mean(narrow) + mean(wide)) / 2;
  }
  // Most gaps are within words, even where there is no space to find.
  return Math.min(MOST_PARTING, Math.max(LEAST_PARTING, parting ** 2, 3 * (median(whites) || 0)));
}

/** Gives each glyph of a font with false advances the room of its ink, with bearings that leave a gap where a word ends. */
export function fitToInk(placement: Placement): void {
  const fonts = fontsWithFalseAdvances(placement);
  if (fonts.size === 0) return;
  const { content, table, u, advance, stringEnds } = placement;
  const inked = Array.from(u.keys()).flatMap((glyph) => {
    const font = fontOf(placement, glyph);
    const ink = fonts.has(font) && !table.blank[content.glyph[glyph]] && inkOf(placement, glyph);
    return ink ? { glyph, font, start: ink[0], end: ink[1], em: sizeOf(placement, glyph) } : [];
  });
  const [left, width] = [u.slice(), advance.slice()];
  for (const glyphs of Map.groupBy(inked, ({ font }) => font).values()) {
    const whites = glyphs.slice(1).map(({ start, em }, at) => (start - glyphs[at].end) / em);
    const bearing = (partingOf(whites.filter((white) => white > -OVERLAP && white < WIDE_GAP)) - SPACE / 1000) / 2;
    for (const { glyph, start, end, em } of glyphs) {
      left[glyph] = start - bearing * em;
      width[glyph] = Math.max(end - start + 2 * bearing * em, 2 * MARK_ADVANCE * em);
      stringEnds[glyph] = glyph + 1;
      if (advance[glyph] > MARK_ADVANCE * em) continue;
      for (let next = glyph + 1; table.blank[content.glyph[next]]; next++) left[next] = -Infinity;
    }
  }
  Object.assign(placement, { left, width });
}

/** Whether ink leaves no white where a blank glyph stands. Undefined where there is no ink on both sides to tell by. */
function isCovered(placement: Placement, blank: number): boolean | undefined {
  const { u, v, advance } = placement;
  const em = sizeOf(placement, blank);
  const next = blank + 1 < u.length && inkOf(placement, blank + 1);
  if (!next || Math.abs(v[blank + 1] - v[blank]) > em || u[blank + 1] - u[blank] < LEAST_SPACER * em) return undefined;
  let right = -Infinity;
  for (let glyph = Math.max(0, blank - PIECES); glyph < blank; glyph++) {
    if (u[glyph] <= u[blank]) right = Math.max(right, inkOf(placement, glyph)?.[1] ?? -Infinity);
  }
  return right === -Infinity ? undefined : next[0] - right < Math.min(LEAST_WHITE * em, 0.6 * advance[blank]);
}

/** The ids of the blank glyphs that fonts built from pieces set within words, to make room under an overhang. */
export function findSpacers(placement: Placement): Set<number> {
  const { content, table } = placement;
  const { glyph } = content;
  if (placement.blanks === 0) return new Set();
  const votes = new Map<number, boolean[]>();
  for (let i = 0; i < glyph.length; i = stringEnd(placement, i)) {
    if (!table.blank[glyph[i]] || table.space[glyph[i]]) continue;
    const cast = votes.getOrInsert(glyph[i], []);
    const covered = cast.length < SAMPLE ? isCovered(placement, i) : undefined;
    if (covered !== undefined) cast.push(covered);
  }
  return new Set([...votes].flatMap(([id, cast]) => (2 * cast.filter(Boolean).length > cast.length ? id : [])));
}
