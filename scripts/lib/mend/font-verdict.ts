// One map for a font, from all the documents that draw it.

import { remember } from "../base/memo.ts";
import { type Entry, type FontMap, isSameMap, keyOf, UNKNOWN_TEXT } from "../maps/types.ts";
import { entryOf, fontsOf, type PackedDocument } from "./packed.ts";

export interface FontVerdict {
  /** In the order of its keys. */
  map: FontMap;
  /** By key: times drawn, and the runners-up of a doubtful glyph. */
  counts: Map<string, number>;
  alternatives: Map<string, Entry[]>;
}

function rank({ text, confidence }: Entry): number {
  return text === UNKNOWN_TEXT ? -1 : confidence;
}

/** The decoder breaks ties by the order of a map, which must not depend on where the map came from. */
export function inKeyOrder(map: FontMap): FontMap {
  const keys = [...map.keys()];
  if (keys.every((key, at) => at === 0 || keys[at - 1] < key)) return map;
  return new Map([...map].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The surest entry for each key. Ties go to the earlier document. */
export function fontVerdict(font: string, users: readonly PackedDocument[]): FontVerdict {
  const { map, counts, alternatives }: FontVerdict = { map: new Map(), counts: new Map(), alternatives: new Map() };
  const offer = (key: string, entry: Entry, runnersUp?: Entry[]): void => {
    const held = map.get(key);
    if (held && rank(held) >= rank(entry)) return;
    map.set(key, entry);
    if (runnersUp) alternatives.set(key, runnersUp);
    else alternatives.delete(key);
  };
  for (const { inventory, verdict } of users) {
    const index = inventory.fonts.findIndex(({ id }) => id === font);
    const { first, codes } = fontsOf(inventory)[index];
    codes.forEach((code, at) => {
      const key = keyOf(code);
      offer(key, entryOf(verdict, first + at), verdict.alternatives.get(first + at));
      counts.set(key, (counts.get(key) ?? 0) + inventory.counts[first + at]);
    });
    for (const [owner, key, entry] of verdict.others) if (owner === index) offer(key, entry);
  }
  return { map: inKeyOrder(map), counts, alternatives };
}

/** The users whose own map of the font is not the one that they come to together. */
export function overruledUsers<User extends PackedDocument>(font: string, users: readonly User[]): User[] {
  if (users.length < 2) return [];
  const { map } = fontVerdict(font, users);
  return users.filter((user) => !isSameMap(fontVerdict(font, [user]).map, map));
}

/** The order of a map file. */
export const mostDrawnFirst: (verdict: FontVerdict) => FontMap = remember(
  ({ map, counts }) => new Map([...map].sort(([a], [b]) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))),
);
