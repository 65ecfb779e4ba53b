// Where PDFDocEncoding differs from Latin-1 (ISO 32000-2 Annex D.3): from 0x18, and from 0x80.
const ACCENTS = "˘ˇˆ˙˝˛˚˜";
const HIGH = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\uFFFD€";

// biome-ignore lint/suspicious/noControlCharactersInRegex: §7.9.2.2.2 sets a language code between two ESC characters
const LANGUAGE_ESCAPE = /\x1b[^\x1b]{1,4}\x1b/g;

const UTF16BE = new TextDecoder("utf-16be");
const UTF16LE = new TextDecoder("utf-16le");
const UTF8 = new TextDecoder();

/** Decodes a text string (§7.9.2.2). Little-endian UTF-16 is not allowed there, but is written and read widely. */
export function decodeTextString(bytes: Uint8Array): string {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return UTF16BE.decode(bytes).replace(LANGUAGE_ESCAPE, "");
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return UTF16LE.decode(bytes);
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf)
    return UTF8.decode(bytes).replace(LANGUAGE_ESCAPE, "");
  let text = "";
  for (const byte of bytes) text += ACCENTS[byte - 0x18] ?? HIGH[byte - 0x80] ?? String.fromCharCode(byte);
  return text;
}

/** One character for each byte. */
export function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}
