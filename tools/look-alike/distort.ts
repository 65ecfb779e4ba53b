// Redraws a picture as another designer might have.
import { mapPicture, type Picture, pictureBounds } from "../../scripts/lib/infer/look-alike/features.ts";
import { sum } from "../../scripts/lib/infer/look-alike/statistics.ts";
import { jitter, random } from "./random.ts";

function signedArea(points: number[]): number {
  let area = 0;
  for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2) {
    area += points[from] * points[at + 1] - points[at] * points[from + 1];
  }
  return area / 2;
}

/** Moves every edge outwards, by `dx` for upright edges and `dy` for level ones. */
function embolden(polygons: number[][], dx: number, dy: number): number[][] {
  const outwards = Math.sign(sum(polygons.map(signedArea)));
  return polygons.map((points) => {
    const normal = (at: number): [number, number] => {
      const [from, to] = [(at + points.length) % points.length, (at + 2) % points.length];
      const [x, y] = [points[to + 1] - points[from + 1], points[from] - points[to]];
      const length = Math.hypot(x, y) || 1;
      return [x / length, y / length];
    };
    const moved: number[] = [];
    for (let at = 0; at < points.length; at += 2) {
      const [[x0, y0], [x1, y1]] = [normal(at - 2), normal(at)];
      const mitre = outwards / Math.max(0.6, 1 + x0 * x1 + y0 * y1);
      moved.push(points[at] + (x0 + x1) * mitre * dx, points[at + 1] + (y0 + y1) * mitre * dy);
    }
    return moved;
  });
}

/** Splits long edges, so that a warp can bend them. */
function subdivide(points: number[]): number[] {
  const result: number[] = [];
  for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2) {
    const [dx, dy] = [points[at] - points[from], points[at + 1] - points[from + 1]];
    const steps = Math.ceil(Math.hypot(dx, dy) / 0.1);
    for (let step = 1; step <= steps; step++) {
      result.push(points[from] + (dx * step) / steps, points[from + 1] + (dy * step) / steps);
    }
  }
  return result;
}

/** A smooth wave over the range 0 to 1. */
function wave(reach: number): (t: number) => number {
  const [size, pace, phase] = [jitter(reach), 3 + 5 * random(), 7 * random()];
  return (t) => (size * 5 * Math.sin(pace * t + phase)) / pace;
}

export function distort(picture: Picture): Picture {
  const weight = jitter(0.018);
  const [dx, dy] = [weight + jitter(0.012), weight + jitter(0.012)];
  const parts = picture.flatMap((polygons) => {
    const [x, y] = [jitter(0.05), jitter(0.03)];
    return mapPicture([embolden(polygons.map(subdivide), dx, dy)], (u, v) => [u + x, v + y]);
  });
  const { x0, y0, x1, y1 } = pictureBounds(parts);
  const [width, height] = [x1 - x0 || 1, y1 - y0 || 1];
  const [xx, yy, xy, yx, xd, yd] = [0.11, 0.11, 0.04, 0.04, 0.05, 0.05].map(wave);
  const [stretch, shear, tilt] = [Math.exp(jitter(0.35)), jitter(0.16), jitter(0.07)];
  return mapPicture(parts, (x, y) => {
    const [u, v] = [(x - x0) / width, (y - y0) / height];
    return [
      stretch * (x + width * (xx(u) + xd(u + v)) + Math.min(width, height) * xy(v)) + shear * y,
      y + height * (yy(v) + yd(u - v)) + Math.min(width, height) * yx(u) + tilt * (x - x0 - width / 2),
    ];
  });
}
