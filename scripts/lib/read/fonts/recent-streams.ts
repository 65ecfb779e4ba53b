import type { PdfStream } from "../pdf/objects.ts";
import { latin1 } from "../pdf/text-string.ts";

const MOST_STREAMS = 128;
const LARGEST_STREAM = 2 ** 18;
/** Enough of its end, where zlib puts a checksum, to find a stream by. All of it is then compared. */
const TELLING_BYTES = 256;

/**
 * A function that reads a stream, or recalls what it read lately from the same bytes in any document:
 * the parts of one book, and the papers of one journal, embed the same fonts.
 */
export function recalling<T>(read: (stream: PdfStream) => T): (stream: PdfStream) => T {
  const recent = new Map<string, { raw: Buffer; value: T }>();
  return (stream) => {
    if (stream.raw.length > LARGEST_STREAM || stream.entries.has("DecodeParms")) return read(stream);
    const key = `${stream.raw.length} ${latin1(stream.raw.subarray(-TELLING_BYTES))} ${stream.list("Filter")}`;
    const held = recent.get(key);
    if (held?.raw.equals(stream.raw)) return held.value;
    const entry = { raw: Buffer.from(stream.raw), value: read(stream) };
    recent.set(key, entry);
    if (recent.size > MOST_STREAMS) recent.delete(recent.keys().next().value as string);
    return entry.value;
  };
}
