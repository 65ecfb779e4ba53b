// A look at a picture as the PDF stores it. Rendering even one costs a third of a second, most of it to load mupdf.

import { InputError } from "../base/errors.ts";
import { area, type Box, intersection } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";
import type { PageContent } from "../read/content/types.ts";
import { asDict, type PdfDict, type PdfStream } from "../read/pdf/objects.ts";
import { outlinedLetters } from "./regions.ts";

/** mupdf is quicker with a larger one. */
const MOST_PIXELS = 2e6;
/** These change how the samples look (ISO 32000-2 §8.9.5, table 87). */
const ALTERATIONS = ["Decode", "Mask", "SMask"];

/** 1 for grey and 3 for RGB (§8.6.4, §8.6.5.5); 0 for any other colour space. */
function componentsOf(image: PdfDict): number {
  const [family, profile] = image.list("ColorSpace");
  const count = family === "ICCBased" ? asDict(profile)?.number("N") : undefined;
  if (family === "DeviceGray" || count === 1) return 1;
  return family === "DeviceRGB" || count === 3 ? 3 : 0;
}

function greyOf(image: PdfStream): Bitmap | undefined {
  const [width, height] = [image.number("Width") ?? 0, image.number("Height") ?? 0];
  const components = componentsOf(image);
  const isPlain = image.number("BitsPerComponent") === 8 && ALTERATIONS.every((key) => !image.entries.has(key));
  if (!isPlain || components === 0 || width * height > MOST_PIXELS) return undefined;
  const samples = image.decode();
  if (samples.length !== width * height * components) return undefined;
  if (components === 1) return { width, height, pixels: samples };
  const pixels = new Uint8Array(width * height);
  // §10.4.2.2, in 256ths.
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = (77 * samples[3 * at] + 151 * samples[3 * at + 1] + 28 * samples[3 * at + 2]) >> 8;
  return { width, height, pixels };
}

/** The box in grey, if it is all of one plain image with no lettering drawn over it. */
export function storedPicture(
  { images, drawings }: PageContent,
  box: Box,
): { bitmap: Bitmap; dpi: number } | undefined {
  const [only, other] = images.filter((image) => area(intersection(image.box, box)) > 0);
  const letters = outlinedLetters(drawings.filter((drawing) => area(intersection(drawing.box, box)) > 0));
  if (!only || other || letters > 0 || area(only.box) > 1.01 * area(box)) return undefined;
  try {
    const bitmap = greyOf(only.image);
    return bitmap && { bitmap, dpi: 72 * Math.sqrt(bitmap.pixels.length / area(only.box)) };
  } catch (error) {
    // It needs an image codec, or is damaged.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
