// How sure each key is, once the search has ended.

import { SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { readWord } from "../../unicode/decode.ts";
import type { Proposal } from "../types.ts";
import type { Option } from "./jury.ts";
import type { Segment } from "./key-table.ts";
import type { KeySearch } from "./search.ts";

/** Readings, pictures and earlier evidence all look at the same ink, so their odds are raised to this power. */
const SAME_INK = 0.8;
/** Readers that often disagree with the map are less right where they agree: the power falls with their agreement to this power. */
const DISTRUST = 1.5;
/** For a key that may have taken a piece of its neighbour's text, or left one to it. */
const UNSPLIT = 0.6;
/** Where the map explains fewer of the readings, the font is barely legible, and none of its keys is sure. */
const [LEAST_AGREEMENT, ILLEGIBLE] = [0.65, 0.85];
const SETTLED = 0.95;
const HIGHEST = 0.999;

function probabilityOf(search: KeySearch, key: string, text: Option): number {
  const scores = search.scores(key);
  const own = scores.get(text) ?? -Infinity;
  return Math.min(
    HIGHEST,
    1 /
      scores
        .values()
        .reduce((sum, score) => sum + Math.exp(search.agreement ** DISTRUST * SAME_INK * (score - own)), 0),
  );
}

/** The keys, held or asked for, on which more readings could change the outcome. */
export function unsettledKeys(search: KeySearch): string[] {
  const { table, readings } = search;
  const used = readings.flatMap(({ glyphs }) => table.cut(glyphs).map(({ key }) => key));
  return [...new Set([...used, ...search.wanted])].filter(
    (key) => search.isOpen(key) && probabilityOf(search, key, table.texts.get(key)) < SETTLED,
  );
}

/**
 * The keys whose share of the text is known. A word tells what its glyphs read together, but not where the text parts
 * between two of them, unless one of the two is known already or has been read beside a different neighbour.
 */
function pinnedKeys({ table, readings, entries }: KeySearch): Set<string> {
  const pinned = new Set([""]);
  for (const [id, { text, confidence }] of entries.entries())
    if (confidence >= SURE && table.texts.get(table.keyOf([id])) === text) pinned.add(table.keyOf([id]));
  const [lefts, rights] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  for (const { glyphs } of readings) {
    const keys = ["", ...table.cut(glyphs).map(({ key }) => key), ""];
    for (let at = 1; at < keys.length; at++) {
      lefts.getOrInsert(keys[at], new Set()).add(keys[at - 1]);
      rights.getOrInsert(keys[at - 1], new Set()).add(keys[at]);
    }
  }
  const isBounded = (neighbours: ReadonlySet<string> = new Set()): boolean =>
    neighbours.size > 1 || !neighbours.isDisjointFrom(pinned);
  for (let size = 0; size < pinned.size; ) {
    size = pinned.size;
    for (const key of lefts.keys()) if (isBounded(lefts.get(key)) && isBounded(rights.get(key))) pinned.add(key);
  }
  return pinned;
}

/** The text of one key for several segments, if they read the same through it. */
function joined({ jury }: KeySearch, key: string, segments: readonly Segment[]): string | undefined {
  const pieces = segments.map(({ text }) => text);
  return [readWord(pieces), pieces.join("")].find(
    (text) => readWord([text]) === readWord(pieces) && jury.gain(key, text) === 0,
  );
}

/**
 * Where readers ask for a key and do not quite get it, the glyphs keep their text, but as a key of their own that is in
 * doubt. The words with that run are then flagged, and no others.
 */
function addDoubts(search: KeySearch, confidences: Map<string, number>): void {
  const { table, jury } = search;
  const disputed = search.wanted.filter((key) => key.length > 1 && !table.texts.has(key));
  const doubts: [key: string, text: string][] = [];
  for (const key of disputed.sort((a, b) => a.length - b.length)) {
    const [witness] = jury.witnesses(key);
    if (!witness || doubts.some(([other]) => key.includes(other))) continue;
    const start = table.keyOf(witness.glyphs).indexOf(key);
    const segments = table.cut(witness.glyphs.slice(start, start + key.length));
    const text = joined(search, key, segments);
    const confidence = probabilityOf(search, key, undefined);
    const isFlagged = segments.some((segment) => (confidences.get(segment.key) ?? 1) < SURE);
    if (text === undefined || isFlagged || confidence >= SURE) continue;
    doubts.push([key, text]);
    confidences.set(key, confidence);
  }
  for (const [key, text] of doubts) table.set(key, text);
}

/** The entries that the readings speak of, for every run of glyphs that the document draws. It ends the search. */
export function conclude(survey: Survey, search: KeySearch): Proposal[] {
  const { table, readings, entries } = search;
  const pinned = pinnedKeys(search);
  const ceiling = search.agreement < LEAST_AGREEMENT ? ILLEGIBLE : HIGHEST;
  const confidences = new Map<string, number>();
  for (const key of new Set(readings.flatMap(({ glyphs }) => table.cut(glyphs).map(({ key }) => key)))) {
    const text = table.texts.get(key);
    const confidence = text === UNKNOWN_TEXT ? 0 : probabilityOf(search, key, text);
    confidences.set(key, Math.min(confidence, pinned.has(key) ? ceiling : UNSPLIT));
  }
  addDoubts(search, confidences);
  const proposals = new Map<string, Proposal>();
  const [alone, inKeys] = [new Set<number>(), new Map<number, number>()];
  for (const word of survey.words) {
    for (const { key, text, start, end } of table.cut(word.glyphs)) {
      const glyphs = word.glyphs.slice(start, end);
      const confidence = confidences.get(key);
      if (glyphs.length === 1) alone.add(glyphs[0]);
      else for (const id of glyphs) inKeys.set(id, Math.min(confidence ?? 0, inKeys.get(id) ?? 1));
      if (confidence !== undefined) proposals.set(`${glyphs}`, { glyphs, text, confidence });
      else if (glyphs.length > 1) proposals.set(`${glyphs}`, { glyphs, text, confidence: UNSPLIT });
    }
  }
  // A glyph that is only ever part of longer keys adds nothing by itself.
  for (const [id, confidence] of inKeys)
    if (!alone.has(id) && entries[id].confidence < SURE) proposals.set(`${id}`, { glyphs: [id], text: "", confidence });
  return [...proposals.values()];
}
