import { fold, LETTER, SIGN, SILENT, SPACE } from "./fold.ts";

/** How strongly a text is divided before a key. */
export const IN_TOKEN = 0;
export const TOKEN = 1;
export const WORD = 2;
/** Another text node in the source; another font or size in print. */
export const RUN = 3;
/** Another block in the source; another line in print. */
export const BLOCK = 4;

/** A text as it is compared: folded, and without white space. */
export interface Keys {
  keys: Uint16Array;
  /** The division before each key, and one more after the last. */
  breaks: Uint8Array;
}

/** `array` if it has room for `length` elements, or else a larger copy. */
export function withRoom<T extends Uint8Array | Uint16Array | Float64Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length * 2);
  larger.set(array);
  return larger;
}

/** The offset of the character that each of a text's `count` keys came from. It is quicker to find than to keep. */
export function originsOf(text: string, count: number): Int32Array {
  const origins = new Int32Array(count);
  for (let i = 0, at = 0; at < count && i < text.length; i++) {
    const codePoint = text.codePointAt(i) as number;
    for (let left = fold(codePoint).keys.length; left > 0; left--) origins[at++] = i;
    if (codePoint > 0xffff) i++;
  }
  return origins;
}

export class KeyWriter {
  length = 0;
  private keys: Uint16Array;
  private breaks: Uint8Array;
  private pending = BLOCK;
  private kind = LETTER;

  /** Room that is never written takes no memory, so `room` may well be too much. */
  constructor(room = 0) {
    this.keys = new Uint16Array(room + 1);
    this.breaks = new Uint8Array(room + 1);
  }

  divide(strength: number): void {
    if (strength > this.pending) this.pending = strength;
  }

  write(text: string): void {
    for (let i = 0; i < text.length; i++) {
      const codePoint = text.codePointAt(i) as number;
      const { keys, kind } = fold(codePoint);
      if (kind === SPACE) this.divide(WORD);
      else if (kind !== SILENT) {
        if (kind !== this.kind || kind >= SIGN) this.divide(TOKEN);
        if (this.length + keys.length >= this.keys.length) this.grow(this.length + keys.length + 1);
        this.kind = kind;
        this.breaks[this.length] = this.pending;
        this.pending = IN_TOKEN;
        for (let k = 0; k < keys.length; k++) this.keys[this.length++] = keys[k];
      }
      if (codePoint > 0xffff) i++;
    }
  }

  private grow(length: number): void {
    this.keys = withRoom(this.keys, length);
    this.breaks = withRoom(this.breaks, length);
  }

  finish(): Keys {
    const { length } = this;
    this.breaks[length] = BLOCK;
    return { keys: this.keys.subarray(0, length), breaks: this.breaks.subarray(0, length + 1) };
  }
}
