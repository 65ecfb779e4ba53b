import type { SurveyWord } from "./types.ts";

/** What sets a word apart from another of the same glyphs. */
export type Annotation = Pick<SurveyWord, "spans" | "joiners">;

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

/** Numbers distinct sequences of glyphs. A book has few, so each is decoded and judged once. */
export class WordTable implements PackedWords {
  size = 0;
  starts = new Int32Array(257);
  glyphs = new Int32Array(1024);
  offsets = new Float32Array(2048);
  counts = new Int32Array(256);
  pages = new Int32Array(256);
  readonly annotations = new Map<number, Annotation>();
  /** Open addressing: a word's id plus one, then its hash. */
  private slots = new Int32Array(1024);
  private readonly annotated = new Map<string, number>();

  /** Makes room for a word of this length, and returns where in `glyphs` the caller writes it before `intern`. */
  reserve(length: number): number {
    const start = this.starts[this.size];
    if (start + length > this.glyphs.length) {
      this.glyphs = widened(this.glyphs, 2 * (start + length));
      this.offsets = widened(this.offsets, 2 * this.glyphs.length);
    }
    return start;
  }

  /** The id of the word just written. A new word has a count of 0, and the caller gives it its offsets and page. */
  intern(length: number, annotation?: Annotation): number {
    const { glyphs, starts, slots } = this;
    const start = starts[this.size];
    if (annotation) return this.internAnnotated(length, annotation);
    let hash = length;
    for (let at = start; at < start + length; at++) hash = Math.imul(hash ^ glyphs[at], 0x2c1b3c6d) ^ (hash >>> 13);
    const mask = slots.length - 2;
    let slot = (hash >>> 6) & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const id = slots[slot] - 1;
      const known = starts[id];
      if (starts[id + 1] - known !== length) continue;
      let same = 0;
      while (same < length && glyphs[known + same] === glyphs[start + same]) same++;
      if (same === length) return id;
    }
    slots[slot] = this.size + 1;
    slots[slot + 1] = hash;
    return this.append(length);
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

  private internAnnotated(length: number, annotation: Annotation): number {
    const start = this.starts[this.size];
    const key = this.glyphs.subarray(start, start + length).join() + JSON.stringify(annotation);
    const id = this.annotated.get(key) ?? this.append(length);
    this.annotated.set(key, id);
    this.annotations.set(id, annotation);
    return id;
  }

  private append(length: number): number {
    const id = this.size++;
    this.starts[id + 1] = this.starts[id] + length;
    if (this.size === this.counts.length) this.grow();
    return id;
  }

  private grow(): void {
    const room = 4 * this.size;
    this.starts = widened(this.starts, room + 1);
    this.counts = widened(this.counts, room);
    this.pages = widened(this.pages, room);
    const old = this.slots;
    const slots = new Int32Array(4 * room);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] >>> 6) & mask;
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

/** One word of a table. Few are ever asked for their offsets, so those stay where they are until then. */
export class TableWord implements SurveyWord {
  readonly glyphs: number[];
  readonly spans: SurveyWord["spans"];
  readonly joiners: SurveyWord["joiners"];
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

export function renumbered({ spans, joiners }: Annotation, ids: readonly number[]): Annotation {
  return { spans, joiners: joiners?.map(({ at, glyph }) => ({ at, glyph: ids[glyph] })) };
}

export function unpackWords(table: PackedWords): SurveyWord[] {
  const words = new Array<SurveyWord>(table.counts.length);
  for (let id = 0; id < words.length; id++) words[id] = new TableWord(table, id);
  return words;
}
