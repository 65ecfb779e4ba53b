import { codesOf, type Entry, type FontMap, isClaim, isSequenceKey, isWordKey, keyOf, SURE } from "./types.ts";

/** Entries that are laid over inference: what a person wrote, and unedited copies of earlier inferences. */
export interface Corrections {
  authored: FontMap;
  copied: FontMap;
}

export function noCorrections(): Corrections {
  return { authored: new Map(), copied: new Map() };
}

/** A copy stands, with its doubt, until a person or evidence from outside the PDF's own mapping settles the glyph. */
function yields(copy: Entry, fresh: Entry | undefined): boolean {
  if (!fresh || isClaim(fresh.source)) return false;
  return fresh.source === "manual" || (copy.confidence < SURE && fresh.confidence >= SURE && fresh.text !== copy.text);
}

export function overlay(inferred: FontMap, { authored, copied }: Corrections): FontMap {
  if (authored.size === 0 && copied.size === 0) return inferred;
  const merged = new Map(inferred);
  const isCorrected = (key: string): boolean =>
    isWordKey(key) && codesOf(key).some((code) => authored.has(keyOf(code)));
  for (const [key, copy] of copied) if (!yields(copy, inferred.get(key)) && !isCorrected(key)) merged.set(key, copy);
  for (const [key, entry] of authored) merged.set(key, entry);
  // A guess that several glyphs make one letter must not override what is written about those glyphs.
  for (const [key, { source }] of merged) {
    if (!isSequenceKey(key) || source === "manual" || source === "typed-word" || authored.has(key)) continue;
    const parts = key.split(" ");
    const contradicted = parts.some((part) => authored.has(part) && !copied.has(key));
    const unlisted =
      !copied.has(key) && parts.every((part) => copied.has(part) && merged.get(part) === copied.get(part));
    if (contradicted || unlisted) merged.delete(key);
  }
  return merged;
}
