// A TIFF of many pages lets one Tesseract process read many small pictures, each by itself.
import type { Bitmap } from "../../base/raster/bitmap.ts";

const HEADER = Buffer.from("II*\0\x08\0\0\0", "latin1");
const LONG = 4;
const FIELDS = 8;
const DIRECTORY_BYTES = 2 + 12 * FIELDS + 4;

/** TIFF 6.0 §4: uncompressed greyscale, each page a directory followed by one strip. */
export function encodeTiff(pages: readonly Bitmap[]): Buffer {
  let offset = HEADER.length;
  const parts = pages.map(({ width, height, pixels }, index) => {
    // Directories start at even offsets.
    const page = Buffer.alloc(DIRECTORY_BYTES + pixels.length + (pixels.length % 2));
    const fields = {
      256: width,
      257: height,
      258: 8,
      259: 1,
      262: 1,
      273: offset + DIRECTORY_BYTES,
      278: height,
      279: pixels.length,
    };
    page.writeUInt16LE(FIELDS);
    for (const [at, [tag, value]] of Object.entries(fields).entries()) {
      page.writeUInt16LE(Number(tag), 2 + 12 * at);
      page.writeUInt16LE(LONG, 4 + 12 * at);
      page.writeUInt32LE(1, 6 + 12 * at);
      page.writeUInt32LE(value, 10 + 12 * at);
    }
    offset += page.length;
    page.writeUInt32LE(index + 1 < pages.length ? offset : 0, DIRECTORY_BYTES - 4);
    page.set(pixels, DIRECTORY_BYTES);
    return page;
  });
  return Buffer.concat([HEADER, ...parts]);
}
