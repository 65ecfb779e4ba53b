// ActualText is taken or left for a whole syllable. Producers cut their spans where their own ToUnicode goes wrong, so
// a span that covers part of a syllable completes their names for the other glyphs, and not ours.

import { type Entry, SURE } from "../maps/types.ts";
import type { TextSpan } from "../read/words/actual-text.ts";
import { split } from "../unicode/atoms.ts";
import { hasRightToLeft } from "../unicode/bidi.ts";
import { decodeWord, readWord, syllablesOf } from "../unicode/decode.ts";
import { faults } from "../unicode/grammar.ts";

/** Glyphs that spans and syllables bind together. */
interface Stretch {
  start: number;
  end: number;
  spans: TextSpan[];
}

function stretchesOf(pieces: string[], spans: readonly TextSpan[]): Stretch[] {
  const syllables = pieces.some(hasRightToLeft) ? decodeWord(pieces) : syllablesOf(pieces);
  const stretches: Stretch[] = [];
  for (const span of spans) {
    const touched = syllables.filter(({ start, end }) => start < span.end && span.start < end);
    const [start, end] = [touched[0].start, touched[touched.length - 1].end];
    const last = stretches.at(-1);
    if (last && start < last.end) Object.assign(last, { end, spans: [...last.spans, span] });
    else stretches.push({ start, end, spans: [span] });
  }
  return stretches;
}

/** Whether a text has every character of another, as many times. */
function holds(whole: string, part: string): boolean {
  let rest = whole.normalize("NFKD");
  for (const letter of part.normalize("NFKD")) {
    if (!rest.includes(letter)) return false;
    rest = rest.replace(letter, "");
  }
  return true;
}

function covers({ start, end, spans }: Stretch): boolean {
  return spans.reduce((sum, span) => sum + span.end - span.start, 0) === end - start;
}

function chooseFor(stretch: Stretch, entries: readonly Entry[]): TextSpan[] {
  if (covers(stretch)) return stretch.spans;
  const { start, end, spans } = stretch;
  const own = entries.slice(start, end);
  const spanAt = own.map((_, at) => spans.find((span) => span.start <= start + at && start + at < span.end));
  const written = spans.map(({ text }) => text).join("");
  const spelt = readWord(own.map(({ text }) => text));
  const outside = readWord(own.flatMap(({ text }, at) => (spanAt[at] ? [] : text)));
  const patched = readWord(
    own.map(({ text }, at) => (spanAt[at] ? (spanAt[at].start === start + at ? spanAt[at].text : "") : text)),
    spanAt.map(Boolean),
  );
  // Distiller puts a whole syllable in a span round its letter alone.
  const isWhole =
    split(outside).every(({ kind }) => kind === "sign") && holds(written, outside) && !holds(outside, written);
  if (isWhole) return [{ start, end, text: written }];
  const isBetter = own.every(({ confidence }) => confidence >= SURE) || faults(spelt) < faults(patched);
  return isBetter && holds(spelt, written) ? [] : spans;
}

/** The spans of a word that are to replace the entries of their glyphs. */
export function chooseSpans(entries: readonly Entry[], spans: readonly TextSpan[]): readonly TextSpan[] {
  if (covers({ start: 0, end: entries.length, spans: [...spans] })) return spans;
  const pieces = entries.map(({ text }) => text);
  return stretchesOf(pieces, spans).flatMap((stretch) => chooseFor(stretch, entries));
}
