// Entries that span several drawn words: a person has joined them, or typed them as one stretch.

import type { DecodedWord } from "./decoder.ts";
import type { ClusterRef } from "./printed-lines.ts";

export interface Phrase {
  /** The `identity` of each drawn word, from left to right. */
  words: string[];
  text: string;
  confidence: number;
}

export interface FoundPhrase extends Omit<Phrase, "words"> {
  /** Places among the page's words. */
  places: number[];
}

/** The phrases in a line whose words are at `places`, from left to right. The longest wins. */
export function findPhrases(places: readonly number[], wordAt: (place: number) => DecodedWord): FoundPhrase[] {
  const found: FoundPhrase[] = [];
  for (let at = 0; at < places.length; at++) {
    const fits = ({ words }: Phrase): boolean =>
      words.every((word, offset) => at + offset < places.length && wordAt(places[at + offset]).identity === word);
    const phrase = wordAt(places[at]).phrases?.find(fits);
    if (!phrase) continue;
    found.push({ ...phrase, places: places.slice(at, at + phrase.words.length) });
    at += phrase.words.length - 1;
  }
  return found;
}

/** Puts a phrase's text in the place of its drawn words. Its words share their clusters out by length, which gives them boxes. */
export function withPhrase(words: ClusterRef[][], { places, text, confidence }: FoundPhrase): ClusterRef[][] {
  const isCovered = ({ word }: ClusterRef): boolean => places.includes(word);
  const covered = words.flat().filter(isCovered);
  const first = words.findIndex((word) => word.some(isCovered));
  if (first < 0) return words;
  const share = (offset: number): number => Math.floor((offset * covered.length) / text.length);
  const typed = [...text.matchAll(/(\S+)\s*/g)].map(({ 0: spaced, 1: word, index }) =>
    covered
      .slice(share(index), Math.max(share(index) + 1, share(index + spaced.length)))
      .map((ref, at) => ({ ...ref, text: at === 0 ? word : "", confidence })),
  );
  const rest = words.map((word) => word.filter((ref) => !isCovered(ref)));
  return rest.toSpliced(first, 0, ...typed).filter((word) => word.length > 0);
}
