import { type Entry, UNKNOWN_TEXT } from "../../maps/types.ts";
import { withoutMarkers } from "../../unicode/atoms.ts";
import { readWord } from "../../unicode/decode.ts";
import { drawingOrder, joinPieces } from "../../unicode/visual.ts";

/** New texts for some of a word's glyphs, by the position of each one's first use in the word. */
export type Explanation = Map<number, string>;

/** The most pieces that one glyph draws. */
const LONGEST = 8;
const MOST_CHANGES = 3;
const MOST_TRIES = 60_000;

interface Slot {
  /** Where in the word this entry speaks. */
  places: number[];
  entry: Entry;
}

/** Every text that one glyph could have within the typed word. */
function candidateTexts(typed: string): string[] {
  const pieces = drawingOrder(typed);
  const texts = new Set<string>();
  for (let length = 1; length <= LONGEST; length++) {
    for (let start = 0; start + length <= pieces.length; start++)
      texts.add(joinPieces(pieces.slice(start, start + length)));
  }
  // A vowel sign may share a glyph with a reph or a bindu that is drawn at the syllable's other end.
  for (const [at, first] of pieces.entries()) {
    for (const second of pieces.slice(at + 2, at + 6))
      if (/\p{M}/u.test(first) && /\p{M}/u.test(second)) texts.add(first + second);
  }
  return [...texts];
}

/** What the typed word has beyond the letters of these pieces, or undefined if they have one that it lacks. */
function lettersLeft(typed: string, pieces: readonly string[]): string | undefined {
  let left = typed.normalize("NFD");
  for (const letter of withoutMarkers(pieces.join("")).normalize("NFD")) {
    if (!left.includes(letter)) return undefined;
    left = left.replace(letter, "");
  }
  return left;
}

function* choose<T>(items: T[], count: number): Generator<T[]> {
  if (count === 0) yield [];
  else
    for (const [at, item] of items.entries())
      for (const rest of choose(items.slice(at + 1), count - 1)) yield [item, ...rest];
}

/** Surer entries are dearer to change, and so is a text whose length is unlike what the glyph had. */
function cost(changed: Slot[], texts: string[]): number {
  return changed.reduce((sum, { entry }, at) => {
    const growth =
      entry.text === UNKNOWN_TEXT ? 0 : Math.abs(withoutMarkers(texts[at]).length - withoutMarkers(entry.text).length);
    return sum + 1 + 4 * entry.confidence + 0.1 * growth;
  }, 0);
}

/**
 * The least changes of entries that make a word read as it was typed, likeliest first; none if no glyph explains it.
 * `entries` has the entry that speaks for each glyph, the same object wherever a glyph comes again.
 * `isOpen` tells which glyphs may be changed.
 */
export function explainWord(
  entries: readonly Entry[],
  typed: string,
  isOpen: (at: number) => boolean = () => true,
): Explanation[] {
  const slots: Slot[] = [...new Set(entries)].flatMap((entry) => {
    const places = entries.flatMap((other, at) => (other === entry ? at : []));
    return places.every(isOpen) ? { places, entry } : [];
  });
  const texts = candidateTexts(typed);
  const pieces = entries.map((entry) => entry.text);
  const found: { cost: number; explanation: Explanation }[] = [];
  let tries = 0;
  const fill = (changed: Slot[], chosen: string[], options: string[]): void => {
    if (chosen.length === changed.length) {
      if (readWord(pieces) !== typed) return;
      found.push({
        cost: cost(changed, chosen),
        explanation: new Map(changed.map(({ places }, at) => [places[0], chosen[at]])),
      });
      return;
    }
    const { places, entry } = changed[chosen.length];
    for (const text of options) {
      if (text === entry.text || tries++ > MOST_TRIES) continue;
      for (const place of places) pieces[place] = text;
      fill(changed, [...chosen, text], options);
    }
    for (const place of places) pieces[place] = entry.text;
  };
  const unknown = slots.filter(({ entry }) => entry.text === UNKNOWN_TEXT);
  const known = slots.filter((slot) => !unknown.includes(slot)).sort((a, b) => a.entry.confidence - b.entry.confidence);
  // Unknown glyphs must change; to them add as few of the others as will do.
  for (let count = 0; unknown.length + count <= MOST_CHANGES && found.length === 0; count++) {
    const sets = unknown.length + count > 0 ? [...choose(known, count)].map((some) => [...unknown, ...some]) : [];
    // Most often the other glyphs keep their letters, which leaves few texts to try. Letters built from parts do not.
    const spent = tries;
    tries = 0;
    for (const changed of sets) {
      const left = lettersLeft(
        typed,
        pieces.filter((_, at) => !changed.some(({ places }) => places.includes(at))),
      );
      if (left !== undefined)
        fill(
          changed,
          [],
          texts.filter((text) => lettersLeft(left, [text]) !== undefined),
        );
    }
    tries = spent;
    for (const changed of found.length === 0 ? sets : []) if (tries < MOST_TRIES) fill(changed, [], texts);
  }
  return found.sort((a, b) => a.cost - b.cost).map(({ explanation }) => explanation);
}
