import type { Entry } from "../maps/types.ts";
import type { GlyphCluster } from "../unicode/decode.ts";
import type { DecodedWord } from "./decoder.ts";

/**
 * A word in which each glyph is a cluster and no rule applies, as nearly all in a sound document are. A long book has a
 * hundred thousand, and few are ever asked for their clusters, so those are made only then.
 */
export class SimpleWord implements DecodedWord {
  readonly text: string;
  readonly confidence: number;
  readonly balance: number;
  readonly rightToLeft = false;
  readonly parted = false;
  readonly mayContinue = false;
  readonly #entries: Entry[];
  #clusters: GlyphCluster[] | undefined;

  /** `entries` and `balances` are by glyph id. */
  constructor(glyphs: readonly number[], entries: readonly Entry[], balances: readonly number[]) {
    this.#entries = glyphs.map((glyph) => entries[glyph]);
    this.text = this.pieces.join("");
    this.confidence = this.#entries.reduce((lowest, entry) => Math.min(lowest, entry.confidence), 1);
    this.balance = glyphs.reduce((sum, glyph) => sum + balances[glyph], 0);
  }

  get pieces(): string[] {
    return this.#entries.map((entry) => entry.text);
  }

  get clusters(): GlyphCluster[] {
    this.#clusters ??= this.#entries.map(({ text }, start) => ({ text, start, end: start + 1 }));
    return this.#clusters;
  }
}
