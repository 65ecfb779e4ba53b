// Where geometry left a gap in doubt, the decoded text has the last word.
import { COMPLEX_SCRIPT } from "../unicode/characters.ts";
import { type GlyphCluster, readWord } from "../unicode/decode.ts";
import { faults } from "../unicode/grammar.ts";
import type { DecodedWord } from "./decoder.ts";
import type { FoundPhrase } from "./phrases.ts";

/** What ends one word and what starts the next, as typed. No word holds these side by side. */
const BOUNDARIES: [RegExp, RegExp][] = [
  [/[\p{LC}\u0590-\u0DFF][,;:.!?।]$/u, /^\p{L}\p{M}*\p{L}/u],
  [/\p{Ll}{2}$/u, /^\p{Lu}\p{Ll}/u],
  [/[ςךםןףץة]\p{M}*$/u, /^\p{L}/u],
];

/** Ends a cluster with a space where a doubtful gap follows it and the text shows two words. */
export function partGluedWords(clusters: GlyphCluster[], doubts: readonly number[], rightToLeft: boolean): void {
  const typed = rightToLeft ? clusters.toReversed() : clusters;
  const textOf = (from: number, to: number): string =>
    typed.slice(Math.max(0, from), to).reduce((all, { text }) => all + text, "");
  for (let at = 1; at < typed.length; at++) {
    if (!doubts.includes(rightToLeft ? typed[at].end : typed[at].start)) continue;
    const [before, after] = [textOf(at - 2, at), textOf(at, at + 2)];
    if (BOUNDARIES.some(([end, start]) => end.test(before) && start.test(after))) typed[at - 1].text += " ";
  }
}

/** Whether the break before a word is worth a second look: only the syllables of complex scripts can show that it is false. */
export function mayContinue(text: string, doubts: readonly number[] | undefined): boolean {
  return doubts?.[0] === 0 && COMPLEX_SCRIPT.test(text);
}

/** The words of a line, at `places` from left to right, that a doubtful break has cut within a syllable. */
export function findCutWords(places: readonly number[], wordAt: (place: number) => DecodedWord): FoundPhrase[] {
  const found: FoundPhrase[] = [];
  for (const [at, place] of places.entries()) {
    const word = wordAt(place);
    if (at === 0 || !word.mayContinue || word.rightToLeft) continue;
    const before = found.at(-1)?.places.at(-1) === places[at - 1] ? found.at(-1) : undefined;
    const together = [...(before?.places ?? [places[at - 1]]), place];
    const parts = together.map(wordAt);
    if (parts.some(({ pieces, phrases }) => !pieces || phrases)) continue;
    const text = readWord(parts.flatMap(({ pieces }) => pieces ?? []));
    if (faults(text) >= faults(before?.text ?? parts[0].text) + faults(word.text)) continue;
    if (before) found.pop();
    found.push({ places: together, text, confidence: Math.min(...parts.map(({ confidence }) => confidence)) });
  }
  return found;
}
