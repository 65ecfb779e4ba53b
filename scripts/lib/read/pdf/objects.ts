import { decodeStream, type OnDamage } from "./filters.ts";
import { decodeTextString } from "./text-string.ts";

/** A PDF object (ISO 32000-2 §7.3). A JavaScript string is a name; a PDF string is bytes. */
export type PdfValue = null | boolean | number | string | Uint8Array | PdfValue[] | PdfDict | PdfRef;

export interface ObjectStore {
  object(number: number): PdfValue;
  /** False only if the object surely holds none of these names. It is far quicker than parsing it. */
  mayHave(number: number, names: readonly string[]): boolean;
}

export class PdfRef {
  readonly number: number;
  readonly store: ObjectStore;

  constructor(number: number, store: ObjectStore) {
    this.number = number;
    this.store = store;
  }
}

/** Follows an indirect reference; one that leads nowhere is null (§7.3.10). */
export function resolve(value: PdfValue | undefined): PdfValue {
  return value instanceof PdfRef ? value.store.object(value.number) : (value ?? null);
}

export function asDict(value: PdfValue | undefined): PdfDict | undefined {
  const object = resolve(value);
  return object instanceof PdfDict ? object : undefined;
}

/** Each typed getter follows references, and gives undefined for an entry that is absent or of another type. */
export class PdfDict {
  /** The object number, or 0 for a direct object. */
  object = 0;
  readonly entries: Map<string, PdfValue>;

  constructor(entries: Map<string, PdfValue>) {
    this.entries = entries;
  }

  get(key: string): PdfValue {
    return resolve(this.entries.get(key));
  }

  dict(key: string): PdfDict | undefined {
    return asDict(this.entries.get(key));
  }

  stream(key: string): PdfStream | undefined {
    const value = this.get(key);
    return value instanceof PdfStream ? value : undefined;
  }

  name(key: string): string | undefined {
    const value = this.get(key);
    return typeof value === "string" ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.get(key);
    return typeof value === "number" ? value : undefined;
  }

  bytes(key: string): Uint8Array | undefined {
    const value = this.get(key);
    return value instanceof Uint8Array ? value : undefined;
  }

  /** A text string (§7.9.2.2). */
  text(key: string): string | undefined {
    const bytes = this.bytes(key);
    return bytes && decodeTextString(bytes);
  }

  array(key: string): PdfValue[] | undefined {
    const value = this.get(key);
    return Array.isArray(value) ? value.map(resolve) : undefined;
  }

  /** For entries that hold one value or an array of them. */
  list(key: string): PdfValue[] {
    const value = this.get(key);
    if (value === null) return [];
    return Array.isArray(value) ? value.map(resolve) : [value];
  }

  /** An array of numbers only, and of just that length if one is given. */
  numbers(key: string, length?: number): number[] | undefined {
    const values = this.array(key);
    const fits = length === undefined || values?.length === length;
    return fits && values?.every((value) => typeof value === "number") ? values : undefined;
  }
}

export class PdfStream extends PdfDict {
  /** The bytes as stored. */
  readonly raw: Uint8Array;

  constructor(entries: Map<string, PdfValue>, raw: Uint8Array) {
    super(entries);
    this.raw = raw;
  }

  /** Undoes the filters. It throws for an image codec, and past the limit on decoded bytes. */
  decode(onDamage?: OnDamage): Uint8Array {
    const parameters = this.list(this.entries.has("DP") ? "DP" : "DecodeParms").map(asDict);
    const filters = this.list(this.entries.has("Filter") ? "Filter" : "F").filter((name) => typeof name === "string");
    return decodeStream(this.raw, filters, parameters, onDamage);
  }
}
