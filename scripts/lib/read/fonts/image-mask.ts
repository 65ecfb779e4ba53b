// The image masks (ISO 32000-2 §8.9.6.2) that bitmap fonts draw their glyphs with.
import { LimitError } from "../../base/errors.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { OutlineBuilder } from "../../base/geometry/outline.ts";
import { loadMupdf } from "../pdf/mupdf.ts";
import { asDict, type PdfStream } from "../pdf/objects.ts";

type Decode = (image: PdfStream) => Uint8Array;

const MOST_PIXELS = 2 ** 22;

export function isFaxCoded(image: PdfStream): boolean {
  return image.list("Filter").some((filter) => filter === "CCF" || filter === "CCITTFaxDecode");
}

/** Lends `job` a decoder that knows the CCITT filter too. */
export async function withMaskDecoder<T>(job: (decode: Decode) => T): Promise<T> {
  const scratch = new (await loadMupdf()).PDFDocument();
  try {
    return job((image) => {
      if (!isFaxCoded(image)) return image.decode();
      const parameters = image.list("DecodeParms").map((value) => [...(asDict(value)?.entries ?? [])]);
      const stream = scratch.addRawStream(image.raw, {
        Filter: image.list("Filter"),
        DecodeParms: parameters.map((entries) =>
          Object.fromEntries(entries.filter(([, value]) => typeof value !== "object")),
        ),
      });
      const buffer = stream.readStream();
      const bytes = buffer.asUint8Array().slice();
      buffer.destroy();
      return bytes;
    });
  } finally {
    scratch.destroy();
  }
}

/** The painted pixels as rectangles in the unit square. A run of pixels that repeats in the rows below is one. */
export function traceMask(image: PdfStream, decode: Decode): Outline {
  const width = image.number("Width") ?? 0;
  const height = image.number("Height") ?? 0;
  if (Math.max(width, 1) * height > MOST_PIXELS) throw new LimitError(`its bitmap has over ${MOST_PIXELS} pixels`);
  const bits = decode(image);
  const stride = Math.ceil(width / 8);
  const painted = image.numbers("Decode")?.[0] === 1 ? 1 : 0;
  const isInk = (x: number, y: number): boolean =>
    x < width &&
    y * stride + (x >> 3) < bits.length &&
    ((bits[y * stride + (x >> 3)] >> (7 - (x & 7))) & 1) === painted;

  const builder = new OutlineBuilder();
  let open = new Map<number, { left: number; right: number; top: number }>();
  for (let y = 0; y <= height; y++) {
    const continued: typeof open = new Map();
    for (let x = 0; y < height && x < width; x++) {
      if (!isInk(x, y)) continue;
      const left = x;
      while (isInk(x, y)) x++;
      const key = left * (width + 1) + x;
      continued.set(key, open.get(key) ?? { left, right: x, top: y });
      open.delete(key);
    }
    for (const { left, right, top } of open.values()) {
      builder.rectangle(left / width, 1 - y / height, right / width, 1 - top / height);
    }
    open = continued;
  }
  return builder.finish();
}
