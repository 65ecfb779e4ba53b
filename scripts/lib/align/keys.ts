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
  /** The offset of the character that each key came from. */
  origins: Int32Array;
}

/** `array` if it has room for `length` elements, or else a larger copy. */
export function withRoom<T extends Uint8Array | Uint16Array | Int32Array | Float32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length * 2);
  larger.set(array);
  return larger;
}

export class KeyWriter {
  length = 0;
  private keys = new Uint16Array(1024);
  private breaks = new Uint8Array(1024);
  private origins = new Int32Array(1024);
  private pending = BLOCK;
  private kind = LETTER;

  divide(strength: number): void {
    if (strength > this.pending) this.pending = strength;
  }

  /** The keys of the code unit at `i` get the origin `origin + i`. */
  write(text: string, origin: number): void {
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
        for (let k = 0; k < keys.length; k++) {
          this.keys[this.length] = keys[k];
          this.origins[this.length++] = origin + i;
        }
      }
      if (codePoint > 0xffff) i++;
    }
  }

  private grow(length: number): void {
    this.keys = withRoom(this.keys, length);
    this.breaks = withRoom(this.breaks, length);
    this.origins = withRoom(this.origins, length);
  }

  finish(): Keys {
    const { length } = this;
    this.breaks[length] = BLOCK;
    return {
      keys: this.keys.subarray(0, length),
      breaks: this.breaks.subarray(0, length + 1),
      origins: this.origins.subarray(0, length),
    };
  }
}
