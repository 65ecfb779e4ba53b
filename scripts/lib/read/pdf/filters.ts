import { machine } from "#machine";
import { codeOf, InputError, LimitError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { PdfDict } from "./objects.ts";
import { undoPredictor } from "./predictor.ts";

function tooLarge(): LimitError {
  return new LimitError(
    `a stream decodes to more than the limit of ${LIMITS.decodedStreamBytes} bytes. Export the PDF again from its source.`,
  );
}

/** A buffer that grows up to the limit on decoded bytes. */
class Sink {
  bytes = new Uint8Array(4096);
  length = 0;

  /** Makes room for `count` more bytes and returns where they start. */
  claim(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > LIMITS.decodedStreamBytes) throw tooLarge();
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(this.length * 2);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return start;
  }

  push(byte: number): void {
    const at = this.claim(1);
    this.bytes[at] = byte;
  }

  done(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

/** Is told that a stream is damaged, and so accepts what can be read of it. */
export type OnDamage = (problem: string) => void;

const DAMAGED = "a compressed stream is damaged";
/** Ends the data of a producer that flushes its compressor and never closes it. */
const FLUSH_MARK = Buffer.of(0, 0, 0xff, 0xff);

/** Undefined for bad data. Skipping zlib's header also skips its checksum, which producers get wrong. */
function inflate(data: Uint8Array, partial: boolean): Uint8Array | undefined {
  try {
    return machine.inflateRaw(data.subarray(2), { partial, maxBytes: LIMITS.decodedStreamBytes });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    return undefined;
  }
}

/** The PDF Association's extension to PDF 2.0. */
function brotli(data: Uint8Array): Uint8Array {
  try {
    return machine.inflateBrotli(data, LIMITS.decodedStreamBytes);
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : new InputError(DAMAGED);
  }
}

/** zlib gives nothing of data with a fault in it, so the longest start that has none is searched for. */
function inflateUpToFault(data: Uint8Array): Uint8Array {
  let best = data.subarray(0, 0);
  for (let good = 2, bad = data.length; bad - good > 1; ) {
    const middle = (good + bad) >> 1;
    const bytes = inflate(data.subarray(0, middle), true);
    if (bytes) [good, best] = [middle, bytes];
    else bad = middle;
  }
  return best;
}

function flate(data: Uint8Array, onDamage: OnDamage | undefined): Uint8Array {
  if (data.length < 3) return data.subarray(0, 0);
  const whole = inflate(data, false);
  if (whole) return whole;
  const cut = inflate(data, true);
  if (!cut && !onDamage) throw new InputError(DAMAGED);
  if (!cut || !Buffer.from(data.subarray(-6)).includes(FLUSH_MARK)) onDamage?.(DAMAGED);
  return cut ?? inflateUpToFault(data);
}

/** ISO 32000-2 §7.4.4.2. Every table entry is a stretch of what has been written already. */
function lzw(data: Uint8Array, earlyChange: number): Uint8Array {
  const sink = new Sink();
  const starts = new Int32Array(4097);
  const lengths = new Int32Array(4097);
  let next = 258;
  let bits = 0;
  let held = 0;
  for (const byte of data) {
    bits = (bits << 8) | byte;
    held += 8;
    const width = Math.min(12, 32 - Math.clz32(next - 1 + earlyChange));
    if (held < width) continue;
    held -= width;
    const code = (bits >>> held) & ((1 << width) - 1);
    if (code === 257 || code >= next) break;
    if (code === 256) {
      next = 258;
      continue;
    }
    const length = code < 256 ? 1 : lengths[code];
    const at = sink.claim(length);
    for (let i = 0; i < length; i++) sink.bytes[at + i] = code < 256 ? code : sink.bytes[starts[code] + i];
    if (next > 4095) continue;
    starts[next] = at;
    lengths[next++] = length + 1;
  }
  return sink.done();
}

/** §7.4.3 */
function ascii85(data: Uint8Array): Uint8Array {
  const sink = new Sink();
  let value = 0;
  let digits = 0;
  const flush = (count: number): void => {
    for (let i = 0; i < count; i++) sink.push(value >>> (24 - 8 * i));
    value = digits = 0;
  };
  for (const byte of data) {
    if (byte === 0x7e) break;
    if (byte === 0x7a) flush(4);
    if (byte < 0x21 || byte > 0x75) continue;
    value = value * 85 + byte - 0x21;
    if (++digits === 5) flush(4);
  }
  for (let i = digits; i < 5; i++) value = value * 85 + 84;
  flush(digits - 1);
  return sink.done();
}

/** §7.4.2 */
function asciiHex(data: Uint8Array): Uint8Array {
  const digits = Buffer.from(data)
    .toString("latin1")
    .split(">", 1)[0]
    .replace(/[^\da-f]/gi, "");
  return Buffer.from(digits.length % 2 ? `${digits}0` : digits, "hex");
}

/** §7.4.5 */
function runLength(data: Uint8Array): Uint8Array {
  const sink = new Sink();
  for (let at = 0; at < data.length && data[at] !== 128; ) {
    const count = data[at++];
    if (count < 128) for (let i = 0; i <= count && at < data.length; i++) sink.push(data[at++]);
    else for (let i = count, byte = data[at++]; i < 257; i++) sink.push(byte);
  }
  return sink.done();
}

function applyFilter(
  data: Uint8Array,
  filter: string,
  parameters: PdfDict | undefined,
  onDamage?: OnDamage,
): Uint8Array {
  switch (filter) {
    case "FlateDecode":
    case "Fl":
      return undoPredictor(flate(data, onDamage), parameters);
    case "BrotliDecode":
      return undoPredictor(brotli(data), parameters);
    case "LZWDecode":
    case "LZW":
      return undoPredictor(lzw(data, parameters?.number("EarlyChange") ?? 1), parameters);
    case "ASCII85Decode":
    case "A85":
      return ascii85(data);
    case "ASCIIHexDecode":
    case "AHx":
      return asciiHex(data);
    case "RunLengthDecode":
    case "RL":
      return runLength(data);
    case "Crypt":
      return data;
    default:
      throw new InputError(`a stream has the filter ${filter}, which is for images`);
  }
}

export function decodeStream(
  raw: Uint8Array,
  filters: string[],
  parameters: (PdfDict | undefined)[],
  onDamage?: OnDamage,
): Uint8Array {
  const bytes = filters.reduce((data, filter, index) => applyFilter(data, filter, parameters[index], onDamage), raw);
  // One class of array for every caller keeps the lexer's reads monomorphic.
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}
