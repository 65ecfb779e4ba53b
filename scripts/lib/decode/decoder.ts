import { codesOf, type Entry, type FontMap, isSequenceKey, keyOf, SURE, UNKNOWN } from "../maps/types.ts";
import type { Survey, SurveyWord } from "../read/survey/types.ts";
import { directionBalance, hasRightToLeft, logicalOrder } from "../unicode/bidi.ts";
import { decodeWord, type GlyphCluster, isPlain } from "../unicode/decode.ts";
import { ZWJ, ZWNJ } from "../unicode/scripts.ts";
import { mayContinue, partGluedWords } from "./breaks.ts";
import { placeLigatureMarks } from "./ligature-marks.ts";
import { putMarksFirst } from "./mark-order.ts";
import type { Phrase } from "./phrases.ts";
import { dropShapingTraces, MAY_BE_ADDED } from "./shaping-traces.ts";
import { SimpleWord } from "./simple-word.ts";
import { chooseSpans } from "./spans.ts";
import { wordEntries } from "./word-keys.ts";

/** A word as drawn: glyph ids of the survey, with whatever else is known of it. */
export type DrawnWord = Pick<SurveyWord, "glyphs"> &
  Partial<Pick<SurveyWord, "spans" | "joiners" | "doubts" | "offsets">>;

export interface DecodedWord {
  /** From left to right. */
  clusters: GlyphCluster[];
  /** The clusters joined, which is the word itself unless it has right-to-left letters. */
  text: string;
  /** The lowest among its glyphs. */
  confidence: number;
  rightToLeft: boolean;
  /** See `directionBalance`. */
  balance: number;
  /** The texts of its glyphs as drawn, unless ActualText or an entry for the whole word speaks for any. */
  pieces?: readonly string[];
  /** One drawn word that is several. */
  parted: boolean;
  /** The break before it is doubtful. */
  mayContinue?: boolean;
  /** Only for a word that may be part of a phrase: its glyph ids, and the phrases that start with it, longest first. */
  identity?: string;
  phrases?: Phrase[];
}

interface Sequence {
  glyphs: number[];
  entry: Entry;
}

const ARABIC_LETTER = /(?=\p{L})\p{Script=Arabic}/u;

/** Turns glyphs and maps into logical text. */
export class Decoder {
  /** By glyph id. */
  readonly entries: Entry[];
  private readonly glyphs: Survey["glyphs"];
  /** By first glyph, the keys of several codes, longest first. */
  private readonly sequences = new Map<number, Sequence[]>();
  /** By a word's glyph ids: the entry for it alone, and the phrases that start with it if it is part of any. */
  private readonly words = new Map<string, { entry?: Entry; phrases?: Phrase[] }>();
  /** The first glyphs of those words. */
  private readonly initials = new Set<number>();
  /** By glyph id: it has no picture, as in an OCR layer, so it was never shaped and stands in logical order. */
  private readonly unshaped: boolean[];
  /** By glyph id: it is sure, and reads the same beside any other plain glyph. */
  readonly plain: boolean[];
  /** By glyph id: it is plain, was shaped, and has no space in its text. */
  private readonly simple: boolean[];
  /** By glyph id; see `directionBalance`. */
  private readonly balances: number[];
  /** By glyph id: a right-to-left letter of a font whose marks follow their letter. */
  private readonly followsRightToLeft: boolean[];

  constructor(survey: Pick<Survey, "fonts" | "glyphs">, maps: readonly FontMap[]) {
    const { fonts, glyphs } = survey;
    this.glyphs = glyphs;
    this.entries = glyphs.map((glyph) => maps[glyph.font].get(keyOf(glyph.code)) ?? UNKNOWN);
    this.followsRightToLeft = glyphs.map(
      ({ font }, id) => fonts[font].marksFollow && hasRightToLeft(this.entries[id].text),
    );
    this.unshaped = glyphs.map((glyph) => glyph.invisible && !glyph.outline);
    fonts.forEach((font, index) => {
      const long = [...maps[index].keys()].filter(isSequenceKey).sort((a, b) => b.length - a.length);
      const ids = new Map(long.length > 0 ? font.glyphs.map((id) => [glyphs[id].code, id]) : []);
      for (const key of long) {
        const sequence = {
          glyphs: codesOf(key).map((code) => ids.get(code) ?? -1),
          entry: maps[index].get(key) as Entry,
        };
        this.sequences.getOrInsert(sequence.glyphs[0], []).push(sequence);
      }
    });
    for (const { words, entry } of wordEntries(survey, maps).sort((a, b) => b.words.length - a.words.length)) {
      const held = words.map((ids) => this.words.getOrInsert(`${ids}`, {}));
      for (const [first] of words) this.initials.add(first);
      if (words.length === 1) held[0].entry = entry;
      else for (const word of held) word.phrases ??= [];
      if (words.length > 1) held[0].phrases?.push({ ...entry, words: words.map(String) });
    }
    this.plain = this.entries.map(
      ({ text, confidence }, id) => confidence >= SURE && isPlain(text) && !this.opensKey(id),
    );
    this.simple = this.entries.map(({ text }, id) => this.plain[id] && !this.unshaped[id] && !text.includes(" "));
    this.balances = this.entries.map(({ text }) => directionBalance(text));
  }

  /** The entry that speaks for each glyph of a word. Where one covers several glyphs, the later ones get no text. */
  entriesOf(glyphs: readonly number[]): Entry[] {
    const entries = glyphs.map((glyph) => this.entries[glyph] ?? UNKNOWN);
    for (let at = 0; at < glyphs.length && this.sequences.size > 0; at++) {
      const found = this.sequences
        .get(glyphs[at])
        ?.find((each) => each.glyphs.every((glyph, i) => glyphs[at + i] === glyph));
      if (!found) continue;
      entries[at] = found.entry;
      entries.fill({ ...found.entry, text: "" }, at + 1, at + found.glyphs.length);
      at += found.glyphs.length - 1;
    }
    return entries;
  }

  /** Whether a key of several codes, or of a word, starts with this glyph. */
  opensKey(glyph: number): boolean {
    return this.sequences.has(glyph) || this.initials.has(glyph);
  }

  /** The entry for exactly this word, if there is one. */
  wordEntry(glyphs: readonly number[]): Entry | undefined {
    return this.initials.has(glyphs[0]) ? this.words.get(`${glyphs}`)?.entry : undefined;
  }

  /** One word alone, in logical order. */
  read(word: DrawnWord): string {
    return logicalText(this.decode(word));
  }

  decode(word: DrawnWord): DecodedWord {
    const spelt = this.decodeGlyphs(word);
    const held = this.initials.has(word.glyphs[0]) ? this.words.get(`${word.glyphs}`) : undefined;
    if (!held) return spelt;
    const decoded = held.entry ? asWhole(spelt, held.entry, word.glyphs.length) : spelt;
    return held.phrases ? { ...decoded, identity: `${word.glyphs}`, phrases: held.phrases } : decoded;
  }

  /** A word as its glyphs spell it, whatever entry there is for the whole. */
  decodeGlyphs(word: DrawnWord): DecodedWord {
    const { glyphs, spans, joiners, doubts } = word;
    if (!spans && !joiners && !doubts && glyphs.every((glyph) => this.simple[glyph]))
      return new SimpleWord(glyphs, this.entries, this.balances);
    const entries = this.entriesOf(glyphs);
    let fixed = this.unshaped[glyphs[0]] ? glyphs.map(() => true) : undefined;
    for (const { start, end, text } of spans ? chooseSpans(entries, spans) : []) {
      if (this.cutsKey(glyphs, start, end)) continue;
      entries.fill({ text: "", source: "actual-text", confidence: 1 }, start, end);
      entries[start] = { text, source: "actual-text", confidence: 1 };
      fixed = (fixed ?? glyphs.map(() => false)).fill(true, start, end);
    }
    const pieces = entries.map((entry) => entry.text);
    const drawn = pieces.join("");
    const rightToLeft = hasRightToLeft(drawn);
    for (const { at, glyph } of joiners ?? [])
      if (!fixed?.[at] && !fixed?.[at - 1]) addJoiner(pieces, at, this.entries[glyph]?.text);
    if (rightToLeft && !fixed) {
      if (glyphs.some((glyph) => this.followsRightToLeft[glyph])) putMarksFirst(pieces, String);
      else placeLigatureMarks(pieces, word, this.glyphs);
    }
    const clusters = decodeWord(pieces, fixed);
    if (MAY_BE_ADDED.test(drawn)) dropShapingTraces(clusters, ({ start }) => fixed?.[start] === true);
    if (doubts) partGluedWords(clusters, doubts, rightToLeft);
    if (drawn.includes(" ")) trimEnd(clusters, rightToLeft);
    let text = "";
    for (const cluster of clusters) text += cluster.text;
    let confidence = 1;
    for (const entry of entries) confidence = Math.min(confidence, entry.confidence);
    const balance = directionBalance(text);
    return {
      clusters,
      text,
      confidence,
      rightToLeft,
      balance,
      pieces: fixed ? undefined : pieces,
      parted: isParted(clusters),
      mayContinue: mayContinue(text, doubts),
    };
  }

  /** A span that starts or ends within a key of several codes would read part of a letter twice. */
  private cutsKey(glyphs: readonly number[], ...ends: number[]): boolean {
    if (this.sequences.size === 0) return false;
    const entries = this.entriesOf(glyphs);
    return ends.some((at) => entries[at]?.text === "" && entries[at] !== this.entries[glyphs[at]]);
  }
}

function isParted(clusters: readonly GlyphCluster[]): boolean {
  return clusters.some((cluster) => cluster.text.endsWith(" "));
}

/** An entry that ends in a space ends its word. The space goes behind any marks, and is needless after the last cluster. */
function trimEnd(clusters: GlyphCluster[], rightToLeft: boolean): void {
  for (const cluster of clusters) cluster.text = cluster.text.replace(/(?<=\S) (\p{M}+)$/u, "$1 ");
  const last = clusters[rightToLeft ? 0 : clusters.length - 1];
  last.text = last.text.replace(/(?<=\S) +$/, "");
}

function asWhole(spelt: DecodedWord, { text: written, confidence }: Entry, length: number): DecodedWord {
  const text = written.normalize();
  const rightToLeft = hasRightToLeft(text);
  // In a right-to-left line, the punctuation around a number or a Latin word changes sides, so it has clusters of its own.
  const [, before = "", core = text, after = ""] =
    (!rightToLeft && /^(\p{P}{0,3})(.+?)(\p{P}{0,3})$/su.exec(text)) || [];
  // Where the glyphs spell the same, their clusters tell which letter lies where.
  const isApart = ({ text: part }: GlyphCluster): boolean => core === text || !/\p{P}.|.\p{P}/su.test(part);
  if (text === logicalText(spelt) && spelt.clusters.every(isApart)) return { ...spelt, confidence };
  const texts = before.length + after.length < length ? [...before, core, ...after] : [text];
  const [middle, spare] = [texts.indexOf(core), length - texts.length];
  const edge = (at: number): number => (at > middle && at > 0 ? at + spare : at);
  const clusters = texts.map((each, at) => ({ text: each, start: edge(at), end: edge(at + 1) }));
  return { clusters, text, confidence, rightToLeft, balance: directionBalance(text), parted: isParted(clusters) };
}

export function logicalText({ clusters, text, rightToLeft }: DecodedWord): string {
  if (!rightToLeft) return text;
  const texts = clusters.map((cluster) => cluster.text);
  return logicalOrder(texts, true)
    .map((cluster) => cluster.text)
    .join("")
    .normalize();
}

/** Shapers draw a joiner as the space glyph. Between Arabic letters it is the non-joiner; elsewhere only a map can say. */
function addJoiner(pieces: string[], at: number, mapped: string | undefined): void {
  if (ARABIC_LETTER.test(pieces[at]) && ARABIC_LETTER.test(pieces[at - 1])) {
    if (!pieces[at].endsWith(ZWNJ)) pieces[at] += ZWNJ;
  } else if (mapped === ZWJ || mapped === ZWNJ) pieces[at - 1] += mapped;
}
