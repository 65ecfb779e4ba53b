// The changes to a map that would each put one misread stretch of a word right.

import { recentResults } from "../../base/memo.ts";
import { UNKNOWN_TEXT } from "../../maps/types.ts";
import { SUCC } from "../../unicode/atoms.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { readWord } from "../../unicode/decode.ts";
import { DOTS_AND_SKELETONS } from "../../unicode/right-to-left.ts";
import { isMark } from "../../unicode/scripts.ts";
import { plainSpelling } from "../../unicode/spelling.ts";
import { piecesOf } from "../known-text/pieces.ts";
import { remainder } from "../known-text/remainder.ts";
import { cutIntoSyllables } from "../known-text/syllables.ts";
import type { KeyTable } from "./key-table.ts";
import type { WordReading } from "./types.ts";

/** The glyphs of a word from `start` up to `end`, and what they are said to read. */
interface Stretch {
  start: number;
  end: number;
  text: string;
  /** The map reads them so too. */
  agrees: boolean;
}

/** In characters. A longer text is what OCR makes of something that is not type. */
const LONGEST_TEXT = 24;

/** A person tells apart what a reader cannot. */
export function spelt(table: KeyTable, { reliability }: WordReading, text: string): string {
  return reliability < 1 ? table.fold(text) : text;
}

/** A sign that a font draws before its letter, against the habit of its script. */
function earlySign(pieces: readonly string[], at: number, wanted: string): string | undefined {
  const sign = at + 1 < pieces.length ? remainder(pieces.toSpliced(at, 2, pieces[at + 1], ""), at + 1, wanted) : "";
  return sign && isMark(sign) && !sign.includes(SUCC) ? sign + SUCC : undefined;
}

/** Half of an Arabic letter, in a font that draws the dots apart. */
function dotsOrSkeleton(pieces: readonly string[], at: number, wanted: string): string | undefined {
  const halves = hasRightToLeft(wanted) ? DOTS_AND_SKELETONS : [];
  return halves.find((half) => plainSpelling(readWord(pieces.with(at, half))) === wanted);
}

const recentTexts = recentResults<string | undefined>(50_000);

/** The text of piece `at` with which all read as wanted. Each round of the search asks much the same. */
function textFor(pieces: readonly string[], at: number, wanted: string): string | undefined {
  return recentTexts(
    `${pieces.with(at, "\x01").join("\0")} ${wanted}`,
    () => remainder(pieces, at, wanted) ?? earlySign(pieces, at, wanted) ?? dotsOrSkeleton(pieces, at, wanted),
  );
}

const recentRenamings = recentResults<boolean>(20_000);

/** True if the parts read as the text once one of them has another. */
export function renamesOnePart(parts: readonly string[], text: string): boolean {
  const renames = (at: number): boolean =>
    parts.every((part, other) => other === at || part !== "") && Boolean(remainder(parts, at, readWord([text])));
  return recentRenamings(`${parts.join("\0")} ${text}`, () => parts.keys().some(renames));
}

/** The syllables on which the map and the reading agree, and the stretches between them. */
function stretchesOf(table: KeyTable, reading: WordReading): Stretch[] {
  const { glyphs, text } = reading;
  const pieces = table.piecesOf(glyphs).map((piece) => spelt(table, reading, piece));
  return cutIntoSyllables({ glyphs: [...glyphs.keys()], pieces: piecesOf(text), weight: 1 }, pieces).map((part) => {
    const [start, end] = [part.glyphs[0], part.glyphs[0] + part.glyphs.length];
    return { start, end, text: part.text, agrees: plainSpelling(readWord(pieces.slice(start, end))) === part.text };
  });
}

/** Each run of whole segments that overlaps a misread stretch, with the text that it must have for the rest to be right. */
export function* candidatesOf(table: KeyTable, reading: WordReading): Generator<{ key: string; text: string }> {
  const { glyphs } = reading;
  const segments = table.cut(glyphs);
  const stretches = stretchesOf(table, reading);
  for (const [at, misread] of stretches.entries()) {
    if (misread.agrees) continue;
    // A piece that looks like a letter by itself may belong to the syllable on either side.
    const window = stretches.slice(Math.max(0, at - 1), at + 2);
    const texts = window.map(({ text }) => text);
    const wanted = (hasRightToLeft(reading.text) ? texts.reverse() : texts).join("");
    const inside = segments.filter(
      ({ start, end }) => start >= window[0].start && end <= window[window.length - 1].end,
    );
    const pieces = inside.map(({ text }) => spelt(table, reading, text));
    for (const [first, { start }] of inside.entries()) {
      for (let last = first; last < inside.length && start < misread.end; last++) {
        const { end } = inside[last];
        if (!table.mayJoin(glyphs, start, end)) break;
        if (end <= misread.start) continue;
        const text = textFor(pieces.toSpliced(first, last - first), first, wanted);
        if (text !== undefined && text.length <= LONGEST_TEXT && !text.includes(UNKNOWN_TEXT))
          yield { key: table.keyOf(glyphs.slice(start, end)), text };
      }
    }
  }
}
