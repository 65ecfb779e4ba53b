// Which fonts have glyphs with the same boxes as a PDF's font, all at one scale.
import type { Box } from "../../base/geometry/box.ts";
import { BOX_UNITS } from "./boxes.ts";
import type { IndexedFace } from "./font-index.ts";

export interface Lead {
  face: IndexedFace;
  /** What the PDF's outlines must be multiplied by. */
  scale: number;
  /** The share of the probes that found a box. */
  share: number;
}

/** A box with its size, width plus height, divided out. */
interface Probe {
  font: number;
  bit: number;
  size: number;
  left: number;
  bottom: number;
  slack: number;
}

const MOST_PROBES = 24;
/** Rounding to another grid moves an edge this far, in ems. */
const ROUNDING = 0.0016;
const WIDTH_CELLS = 512;
const SCALE_STEP = 0.006;
/** Fewer probes than this find some scale by chance. */
const PROBES_TO_SCALE = 6;
const LEAST_SHARE = 0.25;

function sizeOf({ x0, y0, x1, y1 }: Box): number {
  return x1 - x0 + y1 - y0;
}

/** Large boxes tell most. They are taken at even steps, so that the capitals or one script do not speak for all. */
export function probesOf(boxes: readonly Box[]): Box[] {
  const sorted = boxes.filter((box) => sizeOf(box) > 0).sort((a, b) => sizeOf(b) - sizeOf(a));
  const step = Math.max(1, (0.8 * sorted.length) / MOST_PROBES);
  return Array.from({ length: Math.min(sorted.length, MOST_PROBES) }, (_, i) => sorted[Math.floor(i * step)]);
}

function countBits(mask: number): number {
  return mask.toString(2).replaceAll("0", "").length;
}

/** For each PDF font: by step of scale, which probes found a box in this face, and the scales that they found. */
function vote({ boxes }: IndexedFace, cells: Probe[][]): Map<number, Map<number, { found: number; scales: number[] }>> {
  const votes: ReturnType<typeof vote> = new Map();
  for (let at = 0; at < boxes.length; at += 4) {
    const width = boxes[at + 2] - boxes[at];
    const size = width + boxes[at + 3] - boxes[at + 1];
    if (width <= 0 || size < width) continue;
    const probes = cells[Math.floor((width / size) * WIDTH_CELLS)];
    for (let i = 0; i < probes.length; i++) {
      const { font, bit, left, bottom, slack } = probes[i];
      if (Math.abs(boxes[at] / size - left) > slack || Math.abs(boxes[at + 1] / size - bottom) > slack) continue;
      const scale = size / BOX_UNITS / probes[i].size;
      const steps = votes.get(font) ?? new Map();
      votes.set(font, steps);
      const below = Math.floor(Math.log(scale) / SCALE_STEP);
      for (const step of [below, below + 1]) {
        const tally = steps.get(step) ?? { found: 0, scales: [] };
        steps.set(step, tally);
        tally.found |= bit;
        tally.scales.push(scale);
      }
    }
  }
  return votes;
}

/** For each list of glyph boxes, the likely faces, likeliest first. */
export function shortlist(fonts: readonly (readonly Box[])[], faces: readonly IndexedFace[]): Lead[][] {
  const cells = Array.from({ length: WIDTH_CELLS + 1 }, (): Probe[] => []);
  const counts = fonts.map((boxes, font) => {
    const probes = probesOf(boxes);
    for (const [i, box] of probes.entries()) {
      const size = sizeOf(box);
      const slack = Math.min(ROUNDING / size, 0.02);
      const probe = { font, bit: 1 << i, size, left: box.x0 / size, bottom: box.y0 / size, slack };
      const cellOf = (offset: number): number => Math.floor(((box.x1 - box.x0) / size + offset) * WIDTH_CELLS);
      for (let cell = cellOf(-slack); cell <= cellOf(slack); cell++) cells[cell]?.push(probe);
    }
    return probes.length;
  });

  const leads = fonts.map((): Lead[] => []);
  for (const face of faces) {
    for (const [font, steps] of vote(face, cells)) {
      let best = { share: countBits(steps.get(0)?.found ?? 0) / counts[font], scale: 1 };
      for (const [step, { found, scales }] of steps) {
        if (scales.length < PROBES_TO_SCALE || Math.abs(step) <= 1) continue;
        const share = countBits(found) / counts[font];
        if (share > best.share && countBits(found) >= PROBES_TO_SCALE) {
          best = { share, scale: scales.sort((a, b) => a - b)[scales.length >> 1] };
        }
      }
      if (best.share >= LEAST_SHARE) leads[font].push({ face, ...best });
    }
  }
  return leads.map((list) => list.sort((a, b) => b.share - a.share));
}
