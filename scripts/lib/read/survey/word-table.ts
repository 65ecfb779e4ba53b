import { once } from "../../base/memo.ts";
import type { SurveyWord } from "./types.ts";

/** What sets a word apart from another of the same glyphs. */
export type Annotation = Pick<SurveyWord, "spans" | "joiners" | "doubts">;

/** Distinct words as flat arrays, which cost next to nothing to build, send or store. */
export interface PackedWords {
  /** Word `n` has the glyphs from `starts[n]` up to `starts[n + 1]`, each with two offsets. */
  starts: Int32Array;
  glyphs: Int32Array;
  offsets: Float32Array;
  counts: Int32Array;
  pages: Int32Array;
  annotations: Map<number, Annotation>;
}

function widened<T extends Int32Array | Float32Array>(array: T, length: number): T {
  const wider = new (array.constructor as new (length: number) => T)(length);
  wider.set(array);
  return wider;
}

const SLOT = 4;

/** The slot that holds this hash, or else the free one where it belongs. */
function slotFor(slots: Int32Array, low: number, high: number): number {
  const mask = slots.length - SLOT;
  let slot = low & mask;
  while (slots[slot] !== 0 && (slots[slot + 1] !== low || slots[slot + 2] !== high)) slot = (slot + SLOT) & mask;
  return slot;
}

/** Numbers distinct sequences of glyphs. A book has few, so each is decoded and judged once. */
export class WordTable implements PackedWords {
  size = 0;
  starts = new Int32Array(257);
  glyphs = new Int32Array(1024);
  offsets = new Float32Array(2048);
  counts = new Int32Array(256);
  pages = new Int32Array(256);
  readonly annotations = new Map<number, Annotation>();
  /** Open addressing: a word's id plus one, then the two halves of its hash. */
  private slots = new Int32Array(SLOT * 512);
  private readonly annotated = new Map<string, number>();

  /**
   * The id of the word whose glyphs are `ids[order[start]]` up to `ids[order[end]]`. A new word has a count of 0, and the
   * caller gives it its offsets and page. Its hash of 64 bits stands for it: among a million words, two share one in one
   * document of 30 million.
   */
  intern(ids: Int32Array, order: Int32Array, start: number, end: number, annotation?: Annotation): number {
    if (annotation) return this.internAnnotated(ids, order, start, end, annotation);
    let low = 0x2545f491;
    let high = end - start;
    for (let at = start; at < end; at++) {
      const glyph = ids[order[at]];
      low = Math.imul(low ^ glyph, 0x2c1b3c6d);
      low ^= low >>> 15;
      high = Math.imul(high + glyph + 1, 0x85ebca6b);
      high ^= high >>> 13;
    }
    const { slots } = this;
    const slot = slotFor(slots, low, high);
    if (slots[slot] !== 0) return slots[slot] - 1;
    slots[slot] = this.size + 1;
    slots[slot + 1] = low;
    slots[slot + 2] = high;
    return this.append(ids, order, start, end);
  }

  pack(): PackedWords {
    const { size, annotations } = this;
    const end = this.starts[size];
    return {
      starts: this.starts.slice(0, size + 1),
      glyphs: this.glyphs.slice(0, end),
      offsets: this.offsets.slice(0, 2 * end),
      counts: this.counts.slice(0, size),
      pages: this.pages.slice(0, size),
      annotations,
    };
  }

  private internAnnotated(
    ids: Int32Array,
    order: Int32Array,
    start: number,
    end: number,
    annotation: Annotation,
  ): number {
    let key = JSON.stringify(annotation);
    for (let at = start; at < end; at++) key += ` ${ids[order[at]]}`;
    const id = this.annotated.get(key) ?? this.append(ids, order, start, end);
    this.annotated.set(key, id);
    this.annotations.set(id, annotation);
    return id;
  }

  private append(ids: Int32Array, order: Int32Array, start: number, end: number): number {
    const id = this.size++;
    let to = this.starts[id];
    if (to + end - start > this.glyphs.length) {
      this.glyphs = widened(this.glyphs, 2 * (to + end - start));
      this.offsets = widened(this.offsets, 2 * this.glyphs.length);
    }
    const { glyphs } = this;
    for (let at = start; at < end; at++) glyphs[to++] = ids[order[at]];
    this.starts[id + 1] = to;
    if (this.size === this.counts.length) this.grow();
    return id;
  }

  private grow(): void {
    const room = 2 * this.size;
    this.starts = widened(this.starts, room + 1);
    this.counts = widened(this.counts, room);
    this.pages = widened(this.pages, room);
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] === 0) continue;
      const slot = slotFor(slots, old[from + 1], old[from + 2]);
      for (let field = 0; field < SLOT; field++) slots[slot + field] = old[from + field];
    }
    this.slots = slots;
  }
}

/** One word of a table. Few are ever asked for their offsets, so those stay where they are until then. */
export class TableWord implements SurveyWord {
  readonly glyphs: number[];
  readonly spans: SurveyWord["spans"];
  readonly joiners: SurveyWord["joiners"];
  readonly doubts: SurveyWord["doubts"];
  readonly count: number;
  readonly page: number;
  readonly #table: PackedWords;
  readonly #start: number;
  #offsets: number[] | undefined;

  /** `ids`, where given, renumbers the glyphs. */
  constructor(table: PackedWords, id: number, ids?: readonly number[]) {
    const start = table.starts[id];
    const glyphs = new Array<number>(table.starts[id + 1] - start);
    for (let at = 0; at < glyphs.length; at++)
      glyphs[at] = ids ? ids[table.glyphs[start + at]] : table.glyphs[start + at];
    const annotation = table.annotations.size > 0 ? table.annotations.get(id) : undefined;
    this.glyphs = glyphs;
    this.spans = annotation?.spans;
    this.joiners = ids && annotation ? renumbered(annotation, ids).joiners : annotation?.joiners;
    this.doubts = annotation?.doubts;
    this.count = table.counts[id];
    this.page = table.pages[id];
    this.#table = table;
    this.#start = start;
  }

  get offsets(): number[] {
    this.#offsets ??= Array.from(this.#table.offsets.subarray(2 * this.#start, 2 * (this.#start + this.glyphs.length)));
    return this.#offsets;
  }
}

export function renumbered({ spans, joiners, doubts }: Annotation, ids: ArrayLike<number>): Annotation {
  return { spans, doubts, joiners: joiners?.map(({ at, glyph }) => ({ at, glyph: ids[glyph] })) };
}

/** Gives a survey its `words`, which are built when first asked for: a sound document never needs them all. */
export function withWords<T extends { packedWords: PackedWords }>(survey: T): T & { readonly words: SurveyWord[] } {
  const { packedWords } = survey;
  const words = once(() => Array.from(packedWords.counts, (_, id): SurveyWord => new TableWord(packedWords, id)));
  return {
    ...survey,
    get words() {
      return words();
    },
  };
}
