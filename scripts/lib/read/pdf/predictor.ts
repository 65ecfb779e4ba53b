import type { PdfDict } from "./objects.ts";

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}

// Each of these restores the row from `start` to `end` in place.

function addLeft(bytes: Uint8Array, start: number, end: number, pixel: number): void {
  for (let at = start + pixel; at < end; at++) bytes[at] += bytes[at - pixel];
}

function addUp(bytes: Uint8Array, start: number, end: number, row: number): void {
  for (let at = Math.max(start, row); at < end; at++) bytes[at] += bytes[at - row];
}

function addBoth(bytes: Uint8Array, start: number, end: number, pixel: number, row: number, isPaeth: boolean): void {
  for (let at = start; at < end; at++) {
    const hasLeft = at - start >= pixel;
    const left = hasLeft ? bytes[at - pixel] : 0;
    const up = start < row ? 0 : bytes[at - row];
    bytes[at] += isPaeth ? paeth(left, up, hasLeft && start >= row ? bytes[at - row - pixel] : 0) : (left + up) >> 1;
  }
}

/** Undoes the PNG predictors, and TIFF's for whole bytes (ISO 32000-2 §7.4.4.4). */
export function undoPredictor(data: Uint8Array, parameters: PdfDict | undefined): Uint8Array {
  const predictor = parameters?.number("Predictor") ?? 1;
  if (!parameters || predictor < 2) return data;
  const pixelBits = (parameters.number("Colors") ?? 1) * (parameters.number("BitsPerComponent") ?? 8);
  const pixel = Math.ceil(pixelBits / 8);
  const row = Math.max(1, Math.ceil((pixelBits * (parameters.number("Columns") ?? 1)) / 8));
  const out = new Uint8Array(data.length);
  let length = 0;
  for (let at = 0; at < data.length; at += row) {
    const type = predictor === 2 ? 1 : data[at++];
    const end = length + Math.min(row, data.length - at);
    out.set(data.subarray(at, at + row), length);
    if (type === 1) addLeft(out, length, end, pixel);
    else if (type === 2) addUp(out, length, end, row);
    else if (type === 3 || type === 4) addBoth(out, length, end, pixel, row, type === 4);
    length = end;
  }
  return out.subarray(0, length);
}
