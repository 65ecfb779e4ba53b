import type { Survey } from "./types.ts";
import { unpackWords } from "./word-table.ts";

/** A survey without what can be rebuilt from the rest more quickly than it can be read. */
export type StoredSurvey = Omit<Survey, "words">;

export function toStored({ words: _, ...stored }: Survey): StoredSurvey {
  return stored;
}

export function fromStored(stored: StoredSurvey): Survey {
  return { ...stored, words: unpackWords(stored.packedWords) };
}
