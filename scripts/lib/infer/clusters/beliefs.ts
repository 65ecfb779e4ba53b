// What a verdict holds of each key, which is where the search starts from.

import { wordsOfKey } from "../../decode/word-keys.ts";
import { type Entry, isSequenceKey } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { entriesOf } from "../entries.ts";
import type { Verdict } from "../types.ts";
import type { KeyTable } from "./key-table.ts";

/** By key of the table, the verdict's entry and then its runners-up. */
export function beliefsOf(survey: Survey, verdict: Verdict, table: KeyTable): Map<string, Entry[]> {
  const beliefs = new Map<string, Entry[]>();
  for (const [id, entry] of entriesOf(survey, verdict).entries())
    beliefs.getOrInsert(table.keyOf([id]), [entry, ...(verdict.alternatives.get(id) ?? [])]);
  for (const [font, map] of verdict.maps.entries()) {
    for (const [key, entry] of map) {
      const glyphs = isSequenceKey(key) && wordsOfKey(survey, font, key)[0];
      if (glyphs) beliefs.getOrInsert(table.keyOf(glyphs), [entry]);
    }
  }
  return beliefs;
}
