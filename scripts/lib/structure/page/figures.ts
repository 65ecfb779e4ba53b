// Where a page has charts and drawings.

import { area, type Box, grow, intersection } from "../../base/geometry/box.ts";
import type { Drawing } from "../../read/content/types.ts";
import type { FramedPage } from "./framed-page.ts";

/** In points. */
const NEAR = 12;
const LEAST_SIDE = 50;
const MOST_CLUSTERS = 200;

/** A curve or a slant that is more than the rounded corner of a box. */
export function isShape({ irregular, edges, box }: Drawing): boolean {
  const straight = edges.reduce((sum, edge) => sum + edge.x1 - edge.x0 + edge.y1 - edge.y0, 0);
  return irregular && straight < 0.7 * (box.x1 - box.x0 + box.y1 - box.y0);
}

function isNear(a: Box, b: Box, reach: number): boolean {
  return a.x0 < b.x1 + reach && b.x0 < a.x1 + reach && a.y0 < b.y1 + reach && b.y0 < a.y1 + reach;
}

/** Joins boxes until no two lie within `reach` of each other. */
export function mergeNear(boxes: readonly Box[], reach: number): Box[] {
  const apart: Box[] = [];
  for (const box of boxes.map((each) => ({ ...each }))) {
    const nearest = (): number => apart.findIndex((other) => isNear(box, other, reach));
    for (let at = nearest(); at >= 0; at = nearest()) grow(box, apart.splice(at, 1)[0]);
    apart.push(box);
  }
  return apart;
}

/** The boxes around pictures and clusters of shapes, in the frame. A page's background is none. */
export function findFigures(framed: FramedPage): Box[] {
  const { drawings, images } = framed.content;
  const clusters: Box[] = [];
  for (const part of [...images, ...drawings.filter(isShape)]) {
    const box = intersection(framed.toFrame(part.box), framed.box);
    if (area(box) > 0.6 * area(framed.box)) continue;
    const near = clusters.find((other) => isNear(box, other, NEAR));
    if (near) grow(near, box);
    else if (clusters.length < MOST_CLUSTERS) clusters.push(box);
  }
  return mergeNear(clusters, NEAR).filter(({ x0, y0, x1, y1 }) => Math.min(x1 - x0, y1 - y0) >= LEAST_SIDE);
}
