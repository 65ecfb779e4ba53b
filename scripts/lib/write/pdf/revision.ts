import { machine } from "#machine";
import type { PdfFile } from "../../read/pdf/file.ts";
import { asDict, type ObjectStore, PdfDict, PdfRef, PdfStream, type PdfValue } from "../../read/pdf/objects.ts";

/** Entries to set; undefined takes one out. */
export type Entries = Record<string, PdfValue | undefined>;

/** A new dictionary, or a copy of `base`, with these entries. */
export function dictOf(entries: Entries, base?: PdfDict): PdfDict {
  const all = new Map(base?.entries);
  for (const [key, value] of Object.entries(entries)) {
    if (value === undefined) all.delete(key);
    else all.set(key, value);
  }
  return new PdfDict(all);
}

export function deflated(data: Uint8Array | string, level = 6): Uint8Array {
  // A small result is a view of a much larger buffer.
  return new Uint8Array(machine.deflate(data, level));
}

/** A stream of bytes that are deflated already. */
export function deflatedStream(raw: Uint8Array, dict?: PdfDict): PdfStream {
  const stale = { DecodeParms: undefined, DP: undefined, DL: undefined };
  return new PdfStream(dictOf({ ...stale, Filter: "FlateDecode", Length: raw.length }, dict).entries, raw);
}

export function streamOf(data: Uint8Array | string, entries: Entries = {}): PdfStream {
  return deflatedStream(deflated(data), dictOf(entries));
}

/** Changes to a PDF's objects. A new object has a negative number until the file is written. */
export class Revision implements ObjectStore {
  readonly file: PdfFile;
  readonly changed = new Map<number, PdfValue>();
  private added = 0;

  constructor(file: PdfFile) {
    this.file = file;
  }

  object(number: number): PdfValue {
    return this.changed.get(number) ?? this.file.object(number);
  }

  mayHave(number: number, names: readonly string[]): boolean {
    return this.changed.has(number) || this.file.mayHave(number, names);
  }

  add(value: PdfValue): PdfRef {
    this.changed.set(--this.added, value);
    return new PdfRef(this.added, this);
  }

  /** Adds what `make` gives, unless `made` has an object for that key. */
  addOnce<Key>(made: Map<Key, PdfRef>, key: Key, make: () => PdfValue): PdfRef {
    const reference = made.get(key) ?? this.add(make());
    made.set(key, reference);
    return reference;
  }

  /** An indirect dictionary of the file, with the changes made to it so far. */
  current(old: PdfDict): PdfDict {
    return asDict(this.changed.get(old.object)) ?? old;
  }

  /** Sets entries of an indirect dictionary. */
  update(old: PdfDict, entries: Entries): void {
    this.replace(old, dictOf(entries, this.current(old)));
  }

  /** Puts `value` in the place of an indirect object. */
  replace(old: PdfDict, value: PdfDict): void {
    this.changed.set(old.object, value);
  }
}
