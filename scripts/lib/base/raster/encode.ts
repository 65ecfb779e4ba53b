import type { Bitmap } from "./bitmap.ts";

/** Netpbm's binary grey format. */
export function encodePgm({ width, height, pixels }: Bitmap): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}

/** An 8-bit greyscale PNG. */
export async function encodePng({ width, height, pixels }: Bitmap): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const raw = { width, height, channels: 1 } as const;
  return sharp(pixels, { raw, limitInputPixels: false }).toColourspace("b-w").png().toBuffer();
}
