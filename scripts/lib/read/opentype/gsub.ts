// The substitutions of a GSUB table (OpenType 1.9, "GSUB" and "Common table formats"), without their contexts.
import { i16, tagAt, u16, u16Array, u32 } from "./sfnt.ts";

export interface Substitution {
  /** In logical order. */
  from: number[];
  to: number[];
  /** The features that call for it, directly or through a contextual lookup. Those of one lookup share one set. */
  features: ReadonlySet<string>;
  /** Only contextual lookups call for it. */
  contextual: boolean;
}

const SINGLE = 1;
const MULTIPLE = 2;
const ALTERNATE = 3;
const LIGATURE = 4;
const CONTEXT = 5;
const CHAINED_CONTEXT = 6;
const EXTENSION = 7;
const REVERSE_CHAINED = 8;

/** Offsets may all lead to one large list, so reading stops after this many numbers. Real fonts need under a million. */
const MOST_NUMBERS_READ = 2_000_000;

/** Of scripts, and of the languages of each. */
const MOST_RECORDS = 32;
/** Of the features that call for one lookup. */
const MOST_FEATURES = 100;

class Reader {
  private readonly table: Uint8Array;
  private budget = MOST_NUMBERS_READ;

  constructor(table: Uint8Array) {
    this.table = table;
  }

  /** An array that follows its count, less `fewer` elements. */
  list(at: number, fewer = 0): number[] {
    const values = this.budget > 0 ? u16Array(this.table, at + 2, u16(this.table, at) - fewer) : [];
    this.budget -= values.length + 1;
    return values;
  }

  /** Where an offset from `base` leads. A null one leads past the end, where every count is 0. */
  place(base: number, offset: number): number {
    return offset ? base + offset : this.table.length;
  }

  /** The places that a counted array of offsets from `base` leads to. */
  places(base: number, at: number): number[] {
    return this.list(at).map((offset) => this.place(base, offset));
  }

  /** The tag and the lookups of each feature, then those that a variable font has in their stead at some instances. */
  *features(): Generator<[string, number[]]> {
    const { table } = this;
    const list = this.place(0, u16(table, 6));
    const feature = (index: number, at: number): [string, number[]] => [
      tagAt(table, list + 2 + 6 * index),
      this.list(at + 2),
    ];
    for (let i = 0; i < u16(table, list); i++) yield feature(i, this.place(list, u16(table, list + 6 + 6 * i)));
    const variations = this.place(0, u16(table, 2) >= 1 ? u32(table, 10) : 0);
    for (let i = 0; i < u32(table, variations + 4) && this.budget-- > 0; i++) {
      const at = this.place(variations, u32(table, variations + 12 + 8 * i));
      for (let left = u16(table, at + 4), record = at + 6; left > 0 && this.budget > 0; left--, record += 6) {
        yield feature(u16(table, record), this.place(at, u32(table, record + 2)));
      }
    }
  }

  /** The glyphs of the Coverage table of a subtable. */
  covered(subtable: number): number[] {
    const { table } = this;
    const at = this.place(subtable, u16(table, subtable + 2));
    if (u16(table, at) === 1) return this.list(at + 2);
    const glyphs: number[] = [];
    for (let range = at + 4, left = u16(table, at + 2); left > 0 && this.budget-- > 0; left--, range += 6) {
      for (let glyph = u16(table, range); glyph <= u16(table, range + 2) && this.budget-- > 0; glyph++)
        glyphs.push(glyph);
    }
    return glyphs;
  }

  subtables(lookup: number): { type: number; at: number }[] {
    const { table } = this;
    const type = u16(table, lookup);
    return this.places(lookup, lookup + 4).map((at) =>
      type === EXTENSION ? { type: u16(table, at + 2), at: at + u32(table, at + 4) } : { type, at },
    );
  }

  /** The lookups that a contextual subtable calls. */
  called(type: number, at: number): number[] {
    const { table } = this;
    const format = u16(table, at);
    const setsAt = format === 1 ? 4 : type === CONTEXT ? 6 : 10;
    const sets = format === 3 ? [] : this.places(at, at + setsAt);
    const rules = format === 3 ? [at + 2] : sets.flatMap((set) => this.places(set, set));
    // A rule of formats 1 and 2 does not list its first glyph.
    const unlisted = format === 3 ? 0 : 1;
    const skip = (from: number, fewer = 0): number => from + 2 + 2 * (u16(table, from) - fewer);
    return rules.flatMap((rule) => {
      const countAt = type === CONTEXT ? rule + 2 : skip(skip(skip(rule), unlisted));
      const records = type === CONTEXT ? skip(rule, unlisted) + 2 : countAt + 2;
      const numbers = this.budget > 0 ? u16Array(table, records, 2 * u16(table, countAt)) : [];
      this.budget -= numbers.length;
      return numbers.filter((_, i) => i % 2 === 1);
    });
  }

  read(type: number, at: number, add: (from: number[], to: number[]) => void): void {
    const { table } = this;
    const glyphs = this.covered(at);
    if (type === SINGLE && u16(table, at) === 1) {
      for (const glyph of glyphs) add([glyph], [(glyph + i16(table, at + 4)) & 0xffff]);
      return;
    }
    let listAt = at + 4;
    if (type === REVERSE_CHAINED) for (let i = 0; i < 2; i++) listAt += 2 + 2 * u16(table, listAt);
    for (const [i, value] of this.list(listAt).slice(0, glyphs.length).entries()) {
      const glyph = glyphs[i];
      const set = this.place(at, value);
      if (type === SINGLE || type === REVERSE_CHAINED) add([glyph], [value]);
      else if (type === MULTIPLE) add([glyph], this.list(set));
      else if (type === ALTERNATE) for (const other of this.list(set)) add([glyph], [other]);
      else if (type === LIGATURE) {
        for (const rule of this.places(set, set)) {
          if (rule < table.length) add([glyph, ...this.list(rule + 2, 1)], [u16(table, rule)]);
        }
      }
    }
  }
}

/** The tags of the languages that have rules of their own. */
export function readLanguages(table: Uint8Array | undefined): string[] {
  if (!table || !u16(table, 4)) return [];
  const records = (at: number): number[] =>
    Array.from({ length: Math.min(u16(table, at), MOST_RECORDS) }, (_, i) => at + 2 + 6 * i);
  const scripts = records(u16(table, 4)).map((record) => u16(table, 4) + u16(table, record + 4));
  return [...new Set(scripts.flatMap((script) => records(script + 2).map((record) => tagAt(table, record))))];
}

/** Every substitution that some feature can reach, in the order of the lookups. */
export function readSubstitutions(table: Uint8Array | undefined): Substitution[] {
  if (!table) return [];
  const reader = new Reader(table);
  const isContextual = ({ type }: { type: number }): boolean => type === CONTEXT || type === CHAINED_CONTEXT;
  const lookupList = reader.place(0, u16(table, 8));
  const lookups = reader.places(lookupList, lookupList).map((at) => {
    const subtables = reader.subtables(at);
    const calls = new Set(subtables.filter(isContextual).flatMap(({ type, at }) => reader.called(type, at)));
    return { subtables, calls, features: new Set<string>(), contextual: true };
  });

  for (const [tag, reached] of reader.features()) {
    for (const index of reached) if (lookups[index]) lookups[index].contextual = false;
    for (const index of reached) {
      const lookup = lookups[index];
      if (!lookup || lookup.features.has(tag) || lookup.features.size > MOST_FEATURES) continue;
      lookup.features.add(tag);
      for (const called of lookup.calls) reached.push(called);
    }
  }

  const substitutions: Substitution[] = [];
  for (const { subtables, features, contextual } of lookups) {
    for (const subtable of features.size > 0 ? subtables : []) {
      if (isContextual(subtable)) continue;
      reader.read(subtable.type, subtable.at, (from, to) => substitutions.push({ from, to, features, contextual }));
    }
  }
  return substitutions;
}
