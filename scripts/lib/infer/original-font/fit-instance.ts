// Finds the point in a variable font's design space that a PDF's font was made at, where that is no named instance.

import type { Box } from "../../base/geometry/box.ts";
import { outlineBounds } from "../../base/geometry/outline.ts";
import { Face, type Variations } from "../../read/opentype/face.ts";
import { type Axis, readAxes } from "../../read/opentype/instances.ts";
import { BOX_UNITS } from "./boxes.ts";
import { type IndexedFace, indexFace, openPlace } from "./font-index.ts";
import { probesOf } from "./shortlist.ts";

// Mean distances between the edges of boxes, in ems.
const WORTH_TRYING = 0.012;
const FITS = 0.0012;
/** No one glyph counts as further off, since the font may lack it. */
const FURTHEST = 0.03;

const FEWEST_PROBES = 8;
const GLYPHS_FOR_PROBE = 5;
const MOST_AXES = 5;
/** The search halves its step this many times, from a quarter of each axis. */
const HALVINGS = 9;

function distance(box: Box, x0: number, y0: number, x1: number, y1: number): number {
  return (Math.abs(box.x0 - x0) + Math.abs(box.y0 - y0) + Math.abs(box.x1 - x1) + Math.abs(box.y1 - y1)) / 4;
}

function nearestGlyphs(probe: Box, { boxes }: IndexedFace): { glyph: number; distance: number }[] {
  const near = [];
  for (let at = 0; at < boxes.length; at += 4) {
    const gap = distance(
      probe,
      boxes[at] / BOX_UNITS,
      boxes[at + 1] / BOX_UNITS,
      boxes[at + 2] / BOX_UNITS,
      boxes[at + 3] / BOX_UNITS,
    );
    if (gap < FURTHEST) near.push({ glyph: at / 4, distance: gap });
  }
  return near.sort((a, b) => a.distance - b.distance).slice(0, GLYPHS_FOR_PROBE);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** A pattern search: one step either way along each axis, for as long as that helps. */
function descend(
  start: Variations,
  axes: readonly Axis[],
  misfit: (at: Variations) => number,
): { at: Variations; misfit: number } {
  let best = { at: start, misfit: misfit(start) };
  for (let halving = 0; halving < HALVINGS; halving++) {
    for (const { tag, least, most } of axes) {
      for (const sign of [1, -1]) {
        const value = Math.min(most, Math.max(least, best.at[tag] + (sign * (most - least)) / 2 ** (halving + 2)));
        const at = { ...best.at, [tag]: Math.round(value * 10) / 10 };
        const found = value === best.at[tag] ? Infinity : misfit(at);
        if (found < best.misfit) best = { at, misfit: found };
      }
    }
  }
  return best;
}

/** Starts from the nearest of the indexed instances. Undefined if none is near, or nothing fits. */
export async function fitInstance(
  boxes: readonly Box[],
  faces: readonly IndexedFace[],
): Promise<IndexedFace | undefined> {
  const probes = probesOf(boxes);
  if (probes.length < FEWEST_PROBES) return undefined;
  const [start] = faces
    .filter(({ variable }) => variable)
    .map((face) => ({ face, near: probes.map((probe) => nearestGlyphs(probe, face)) }))
    .map((each) => ({ ...each, misfit: mean(each.near.map((near) => near[0]?.distance ?? FURTHEST)) }))
    .sort((a, b) => a.misfit - b.misfit);
  const tables = start?.misfit < WORTH_TRYING && (await openPlace(start.face).catch(() => undefined))?.tables;
  if (!tables) return undefined;

  const misfit = (variations: Variations): number => {
    using face = new Face(tables, variations);
    const gaps = probes.map((probe, i) => {
      const drawn = start.near[i].map(({ glyph }) => outlineBounds(face.outline(glyph)));
      return Math.min(FURTHEST, ...drawn.map(({ x0, y0, x1, y1 }) => distance(probe, x0, y0, x1, y1)));
    });
    // The worst quarter may have been paired with the wrong glyphs.
    return mean(gaps.sort((a, b) => a - b).slice(0, 0.75 * gaps.length));
  };
  const axes = readAxes(tables);
  const origin = { ...Object.fromEntries(axes.map(({ tag, usual }) => [tag, usual])), ...start.face.variations };
  const best = descend(origin, axes.slice(0, MOST_AXES), misfit);
  if (best.misfit > FITS) return undefined;
  using face = new Face(tables, best.at);
  return indexFace(face, { path: start.face.path, index: start.face.index, variations: best.at });
}
