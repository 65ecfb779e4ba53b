import type { PdfDict } from "./objects.ts";

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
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
  for (let at = 0; at < data.length; ) {
    const type = predictor === 2 ? 1 : data[at++];
    for (let column = 0; column < row && at < data.length; column++, length++) {
      const left = column < pixel ? 0 : out[length - pixel];
      const up = length < row ? 0 : out[length - row];
      let guess = 0;
      if (type === 1) guess = left;
      else if (type === 2) guess = up;
      else if (type === 3) guess = (left + up) >> 1;
      else if (type === 4) guess = paeth(left, up, column < pixel || length < row ? 0 : out[length - row - pixel]);
      out[length] = data[at++] + guess;
    }
  }
  return out.subarray(0, length);
}
