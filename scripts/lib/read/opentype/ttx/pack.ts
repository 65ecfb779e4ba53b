// Lays out OpenType's trees of tables and offsets.

/** 16-bit numbers and offsets to other tables. */
export type Table = (number | Offset)[];

export interface Offset {
  to: Table;
  long?: boolean;
}

/** An array after its count. */
export function counted(items: Table): Table {
  return [items.length, ...items];
}

export function long(value: number): number[] {
  return [value >>> 16, value & 0xffff];
}

export function tag(name: string): number[] {
  return long(Buffer.from(name.padEnd(4), "latin1").readUInt32BE());
}

/** A table's children follow it, each once. Those behind a long offset go to the end, so that short offsets reach. */
export function pack(root: Table): number[] {
  const words: number[] = [];
  const far: { at: number; base: number; to: Table }[] = [];
  const place = (table: Table): number => {
    const base = words.length;
    const near: { at: number; to: Table }[] = [];
    for (const field of table) {
      if (typeof field === "number") words.push(field);
      else if (field.long) far.push({ at: words.push(0, 0) - 2, base, to: field.to });
      else near.push({ at: words.push(0) - 1, to: field.to });
    }
    const placed = new Map<string, number>();
    for (const { at, to } of near) {
      const key = JSON.stringify(to);
      placed.set(key, placed.get(key) ?? place(to));
      words[at] = 2 * ((placed.get(key) ?? 0) - base);
      if (words[at] > 0xffff) throw new Error("a layout table is too large to compile; use the font file itself");
    }
    return base;
  };
  place(root);
  for (const { at, base, to } of far) [words[at], words[at + 1]] = long(2 * (place(to) - base));
  return words;
}
