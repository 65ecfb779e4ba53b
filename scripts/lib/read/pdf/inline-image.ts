import { isSpace, type Lexer } from "./lexer.ts";
import { PdfStream } from "./objects.ts";
import { parseEntries } from "./parser.ts";

// ISO 32000-2 §8.9.7, tables 91 and 92.
const FULL_KEYS: Record<string, string> = {
  BPC: "BitsPerComponent",
  CS: "ColorSpace",
  D: "Decode",
  DP: "DecodeParms",
  F: "Filter",
  H: "Height",
  IM: "ImageMask",
  L: "Length",
  W: "Width",
};
const COMPONENTS: Record<string, number> = { RGB: 3, DeviceRGB: 3, CMYK: 4, DeviceCMYK: 4 };

/** How many bytes are surely data, however much they look like `EI`. */
function leastLength(image: PdfStream): number {
  const [filter] = image.list("Filter");
  if (filter === "A85" || filter === "ASCII85Decode") return image.raw.indexOf(0x7e);
  if (filter) return image.number("Length") ?? 0;
  const bits = (image.number("BitsPerComponent") ?? 1) * (COMPONENTS[image.name("ColorSpace") ?? ""] ?? 1);
  return Math.ceil(((image.number("Width") ?? 0) * bits) / 8) * (image.number("Height") ?? 0);
}

function isEndKeyword(bytes: Uint8Array, at: number): boolean {
  return bytes[at + 1] === 0x49 && (at + 2 >= bytes.length || isSpace(bytes[at + 2]));
}

/** `EI` ends the image only where white space and then plain operators, a string or a comment follow. */
function endsImage(bytes: Uint8Array, at: number): boolean {
  if (!isEndKeyword(bytes, at)) return false;
  for (const byte of bytes.subarray(at + 2, at + 12)) {
    if (byte === 0x28 || (byte === 0x25 && isSpace(bytes[at - 1]))) break;
    if (byte > 0x7e || (byte < 0x20 && (byte === 0 || !isSpace(byte)))) return false;
  }
  return true;
}

/** Reads an inline image whose `BI` has just been read, and leaves the lexer after its `EI`. */
export function readInlineImage(lexer: Lexer): PdfStream {
  const entries = new Map([...parseEntries(lexer)].map(([key, value]) => [FULL_KEYS[key] ?? key, value]));
  const { bytes } = lexer;
  const start = lexer.start + "ID ".length;
  const least = start + Math.max(0, leastLength(new PdfStream(entries, bytes.subarray(start))));
  let end = bytes.indexOf(0x45, least);
  // Where the data has a known length and `EI` comes straight after it, anything may follow.
  const isDue = least > start && bytes.subarray(least, end).every(isSpace) && isEndKeyword(bytes, end);
  while (!isDue && end >= 0 && !endsImage(bytes, end)) end = bytes.indexOf(0x45, end + 1);
  if (end < 0) end = bytes.length;
  lexer.position = end + "EI".length;
  return new PdfStream(entries, bytes.subarray(start, end));
}
