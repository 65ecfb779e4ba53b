// The tokens of ISO 32000-2 §7.2, shared by files, content streams and CMaps. Reading one allocates nothing.

export const END = 0;
export const NUMBER = 1;
export const NAME = 2;
export const STRING = 3;
export const KEYWORD = 4;
export const ARRAY_OPEN = 5;
export const ARRAY_CLOSE = 6;
export const DICT_OPEN = 7;
export const DICT_CLOSE = 8;

const REGULAR = 0;
const SPACE = 1;
const DELIMITER = 2;
const CLASS = new Uint8Array(256);
for (const byte of [0, 9, 10, 12, 13, 32]) CLASS[byte] = SPACE;
for (const byte of Buffer.from("()<>[]{}/%")) CLASS[byte] = DELIMITER;

/** 1 for the bytes that a literal string does not simply hold. */
const IN_STRING = new Uint8Array(256);
for (const byte of Buffer.from("()\\")) IN_STRING[byte] = 1;
const LONGEST_PLAIN = 250;

const HEX = new Int8Array(256).fill(-1);
for (let digit = 0; digit < 16; digit++) {
  HEX["0123456789abcdef".charCodeAt(digit)] = HEX["0123456789ABCDEF".charCodeAt(digit)] = digit;
}

const ESCAPED: Record<number, number> = { 110: 10, 114: 13, 116: 9, 98: 8, 102: 12 };

/** Far above the 127 bytes that ISO 32000-1 Annex C allows. The rest of a longer name is passed over. */
const LONGEST_NAME = 4096;

const NO_STRINGS = new Uint8Array(0);

/** Names read lately, by a hash of their bytes. A string that is used again is not built, flattened or hashed again. */
const RECENT_WORDS: string[] = Array.from({ length: 1024 }, () => "");

export function isSpace(byte: number): boolean {
  return CLASS[byte] === SPACE;
}

/** A keyword of up to three letters as the number that `Lexer.packed` holds for it. */
export function pack(keyword: string): number {
  return Buffer.from(keyword).readUIntBE(0, keyword.length);
}

/** Numbers and strings side by side. A string has NaN for its number, and a range of `Lexer.strings`. */
export interface Values {
  numbers: Float64Array;
  stringStarts: Int32Array;
  stringEnds: Int32Array;
}

export class Lexer {
  readonly bytes: Uint8Array;
  /** Where the last token starts, and where the next is looked for. */
  start = 0;
  position: number;
  /** The value of a NUMBER. */
  number = 0.5;
  /** A short KEYWORD as `pack` gives it; 0 for a longer one. */
  packed = 0;
  /** Decoded STRING tokens pile up here, the last one from `stringStart`, until `stringEnd` is set back to 0. */
  strings: Uint8Array;
  stringStart = 0;
  stringEnd = 0;
  /** How many values the parser has built from these tokens. */
  values = 0;

  /** Lexers whose strings are each taken at once may share their room for `strings`. */
  constructor(bytes: Uint8Array, position = 0, strings = NO_STRINGS) {
    this.strings = strings;
    this.bytes = bytes;
    this.position = position;
  }

  next(): number {
    const bytes = this.bytes;
    const length = bytes.length;
    let at = this.position;
    let byte = 0;
    for (; ; at++) {
      if (at >= length) {
        this.start = this.position = length;
        return END;
      }
      byte = bytes[at];
      if (byte === 0x25) while (at + 1 < length && bytes[at + 1] !== 10 && bytes[at + 1] !== 13) at++;
      else if (CLASS[byte] !== SPACE) break;
    }
    this.start = at;
    if (byte <= 0x39 && (byte >= 0x30 || byte === 0x2d || byte === 0x2e || byte === 0x2b)) return this.readNumber(at);
    if (CLASS[byte] === REGULAR || byte === 0x2f) {
      let packed = byte;
      while (++at < length && CLASS[bytes[at]] === REGULAR) packed = (packed << 8) | bytes[at];
      this.packed = at - this.start > 3 ? 0 : packed;
      this.position = at;
      return byte === 0x2f ? NAME : KEYWORD;
    }
    if (byte === 0x28) return this.readLiteralString(at + 1);
    this.position = at + 1;
    if (byte === 0x5b) return ARRAY_OPEN;
    if (byte === 0x5d) return ARRAY_CLOSE;
    if ((byte === 0x3c || byte === 0x3e) && bytes[at + 1] === byte) {
      this.position++;
      return byte === 0x3c ? DICT_OPEN : DICT_CLOSE;
    }
    if (byte === 0x3c) return this.readHexString(at + 1);
    this.packed = byte;
    return KEYWORD;
  }

  /** The last NAME, without its slash and with `#xx` undone (§7.3.5), or the last KEYWORD. One character a byte. */
  word(): string {
    const { bytes } = this;
    const position = Math.min(this.position, this.start + LONGEST_NAME);
    const start = bytes[this.start] === 0x2f ? this.start + 1 : this.start;
    let hash = 0;
    for (let at = start; at < position; at++) hash = (hash * 37 + bytes[at]) & 1023;
    const recent = RECENT_WORDS[hash];
    let same = 0;
    while (same < recent.length && start + same < position && recent.charCodeAt(same) === bytes[start + same]) same++;
    if (same === recent.length && start + same === position) return recent;
    let word = "";
    for (let at = start; at < position; at++) {
      let byte = bytes[at];
      if (byte === 0x23 && at + 2 < position && HEX[bytes[at + 1]] >= 0 && HEX[bytes[at + 2]] >= 0) {
        byte = HEX[bytes[++at]] * 16 + HEX[bytes[++at]];
      }
      word += String.fromCharCode(byte);
    }
    if (word.length === position - start) RECENT_WORDS[hash] = word;
    return word;
  }

  /** False if what follows is surely not the rest of a reference, such as `0 R` (§7.3.10). */
  mayReadReference(): boolean {
    const { bytes } = this;
    let at = this.position;
    while (bytes[at] === 0x20) at++;
    while (bytes[at] >= 0x30 && bytes[at] <= 0x39) at++;
    if (bytes[at] === 0x20) at++;
    return bytes[at] === 0x52 || bytes[at] <= 0x25;
  }

  /** A copy of the last STRING, which it takes off the pile. */
  takeString(): Uint8Array {
    const string = this.strings.slice(this.stringStart, this.stringEnd);
    this.stringEnd = this.stringStart;
    return string;
  }

  /**
   * Reads on through the commonest tokens of a content stream, in one loop: whole numbers, and strings with nothing to
   * decode. Each goes into `into` from `count` on, and the new count is returned. `next` reads whatever stopped it.
   */
  readPlain(into: Values, first: number): number {
    const { bytes } = this;
    const { numbers, stringStarts, stringEnds } = into;
    const strings =
      this.stringEnd + 2 * LONGEST_PLAIN < this.strings.length ? this.strings : this.widen(4 * LONGEST_PLAIN);
    // No loop below looks for the end of the data.
    const last = bytes.length - LONGEST_PLAIN - 2;
    let count = first;
    let position = this.position;
    let end = this.stringEnd;
    while (position < last && count < numbers.length && end + LONGEST_PLAIN < strings.length) {
      let at = position;
      let byte = bytes[at++];
      const stop = at + LONGEST_PLAIN;
      if (byte === 0x28) {
        let to = end;
        for (byte = bytes[at++]; IN_STRING[byte] === 0 && at < stop; byte = bytes[at++]) strings[to++] = byte;
        if (byte !== 0x29) break;
        numbers[count] = Number.NaN;
        stringStarts[count] = end;
        stringEnds[count++] = end = to;
        position = at;
      } else if (byte === 0x2d || (byte >= 0x30 && byte <= 0x39)) {
        const sign = byte === 0x2d ? -1 : 1;
        let value = sign < 0 ? 0 : byte - 0x30;
        for (byte = bytes[at]; byte >= 0x30 && byte <= 0x39 && at < position + 9; byte = bytes[++at]) {
          value = (value * 10 + byte - 0x30) | 0;
        }
        if (CLASS[byte] === REGULAR) break;
        numbers[count++] = Math.imul(sign, value);
        position = at;
      } else if (byte === 0x20) position = at;
      else break;
    }
    this.position = position;
    this.stringEnd = end;
    return count;
  }

  private readNumber(start: number): number {
    const bytes = this.bytes;
    const length = bytes.length;
    let at = start;
    let value = 0;
    let divisor = 1;
    // Some producers double the sign.
    while (at < length && (bytes[at] === 0x2d || bytes[at] === 0x2b)) at++;
    for (; at < length && bytes[at] >= 0x30 && bytes[at] <= 0x39; at++) value = value * 10 + bytes[at] - 0x30;
    if (at < length && bytes[at] === 0x2e) {
      for (at++; at < length && bytes[at] >= 0x30 && bytes[at] <= 0x39; at++) {
        if (divisor > 1e15) continue;
        value = value * 10 + bytes[at] - 0x30;
        divisor *= 10;
      }
    }
    this.number = (bytes[start] === 0x2d ? 0 - value : value) / divisor;
    this.position = at;
    return NUMBER;
  }

  private widen(least = 64): Uint8Array {
    const wider = new Uint8Array(Math.max(least, this.strings.length * 2));
    wider.set(this.strings);
    this.strings = wider;
    return wider;
  }

  /** §7.3.4.2 */
  private readLiteralString(start: number): number {
    const bytes = this.bytes;
    const length = bytes.length;
    let strings: Uint8Array = this.strings;
    let end = this.stringEnd;
    let at = start;
    for (let depth = 1; at < length; ) {
      let byte = bytes[at++];
      if (byte === 0x5c) {
        byte = bytes[at++];
        if (byte >= 0x30 && byte <= 0x37) {
          byte -= 0x30;
          for (let i = 0; i < 2 && bytes[at] >= 0x30 && bytes[at] <= 0x37; i++) byte = byte * 8 + bytes[at++] - 0x30;
        } else if (byte === 13 || byte === 10) {
          if (byte === 13 && bytes[at] === 10) at++;
          continue;
        } else byte = ESCAPED[byte] ?? byte;
      } else if (byte === 0x28) depth++;
      else if (byte === 0x29 && --depth === 0) break;
      // A bare carriage return stays: the clause makes it a line feed, but readers keep it and producers rely on that.
      if (end === strings.length) strings = this.widen();
      strings[end++] = byte;
    }
    return this.endString(at, end);
  }

  /** §7.3.4.3 */
  private readHexString(start: number): number {
    const bytes = this.bytes;
    const length = bytes.length;
    let strings: Uint8Array = this.strings;
    let end = this.stringEnd;
    let at = start;
    for (let high = true; at < length; ) {
      const byte = bytes[at++];
      const digit = HEX[byte];
      if (digit < 0) {
        if (byte === 0x3e) break;
        continue;
      }
      if (end === strings.length) strings = this.widen();
      if (high) strings[end++] = digit << 4;
      else strings[end - 1] |= digit;
      high = !high;
    }
    return this.endString(at, end);
  }

  private endString(position: number, end: number): number {
    this.position = position;
    this.stringStart = this.stringEnd;
    this.stringEnd = end;
    return STRING;
  }
}
