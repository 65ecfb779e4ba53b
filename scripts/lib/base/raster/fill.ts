// Exact-area scan conversion. Each edge adds the signed area that it sweeps to the cells it crosses, and a running
// sum along each row then gives the winding number, with its fraction at the edges.

/** Ink from 0 to 1, row after row from the top. */
export interface Coverage {
  width: number;
  height: number;
  ink: Float32Array;
}

/** Deposits the part of an edge that lies within one row. `rise` is its signed height. */
function sweep(cells: Float32Array, row: number, from: number, to: number, rise: number): void {
  const left = Math.min(from, to);
  const right = Math.max(from, to);
  const first = Math.floor(left);
  if (right <= first + 1) {
    const beyond = (left + right) / 2 - first;
    cells[row + first] += rise * (1 - beyond);
    cells[row + first + 1] += rise * beyond;
    return;
  }
  const slope = rise / (right - left);
  for (let column = first, x = left; x < right; column++) {
    const next = Math.min(column + 1, right);
    const part = slope * (next - x);
    const beyond = (x + next) / 2 - column;
    cells[row + column] += part * (1 - beyond);
    cells[row + column + 1] += part * beyond;
    x = next;
  }
}

let scratch = new Float32Array(0);

/**
 * Adds one shape to `target`. Its polygons hold x and y in turn, and a point goes to the pixel
 * `(x * scaleX + shiftX, y * scaleY + shiftY)`. What falls outside is cut off.
 */
export function fillPolygons(
  target: Coverage,
  polygons: readonly number[][],
  [scaleX, scaleY, shiftX, shiftY]: readonly [number, number, number, number],
): void {
  const { width, height, ink } = target;
  const stride = width + 2;
  if (scratch.length < stride * height) scratch = new Float32Array(stride * height);
  const cells = scratch;
  let [minX, minY, maxX, maxY] = [width, height, 0, 0];
  for (const points of polygons) {
    let x0 = points[points.length - 2] * scaleX + shiftX;
    let y0 = points[points.length - 1] * scaleY + shiftY;
    for (let at = 0; at < points.length; at += 2) {
      const x1 = points[at] * scaleX + shiftX;
      const y1 = points[at + 1] * scaleY + shiftY;
      const top = Math.max(0, Math.min(y0, y1));
      const bottom = Math.min(height, Math.max(y0, y1));
      const run = (x1 - x0) / (y1 - y0);
      for (let y = top, row = Math.floor(top); y < bottom; row++) {
        const next = Math.min(row + 1, bottom);
        const from = Math.min(width, Math.max(0, x0 + (y - y0) * run));
        const to = Math.min(width, Math.max(0, x0 + (next - y0) * run));
        sweep(cells, row * stride, from, to, y1 > y0 ? next - y : y - next);
        y = next;
      }
      if (x1 < minX) minX = x1;
      if (x1 > maxX) maxX = x1;
      if (y1 < minY) minY = y1;
      if (y1 > maxY) maxY = y1;
      x0 = x1;
      y0 = y1;
    }
  }
  const first = Math.max(0, Math.floor(minX) - 1);
  const last = Math.min(width, Math.ceil(maxX) + 1);
  for (let row = Math.max(0, Math.floor(minY)); row < Math.min(height, maxY); row++) {
    let winding = 0;
    for (let column = first; column < last; column++) {
      winding += cells[row * stride + column];
      ink[row * width + column] = Math.min(1, ink[row * width + column] + Math.abs(winding));
    }
    cells.fill(0, row * stride + first, row * stride + last + 2);
  }
}
