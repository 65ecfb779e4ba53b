// From the texts of a word's glyphs, in the order drawn, to Unicode in the order typed.
import { memoizeShort, recentResults } from "../base/memo.ts";
import { joinAccents, SPACING_ACCENT } from "./accents.ts";
import { type Atom, atomsOf, BASE_RANK, withoutMarkers } from "./atoms.ts";
import { hasRightToLeft, logicalOrder } from "./bidi.ts";
import { decodeRightToLeft } from "./right-to-left.ts";
import { isLetter, isMark, ZWNJ } from "./scripts.ts";
import { replaceStandIns, STAND_IN } from "./stand-ins.ts";
import { Syllable } from "./syllable.ts";

/** The text of the glyphs from `start` up to `end`. */
export interface GlyphCluster {
  text: string;
  start: number;
  end: number;
}

/** Text in which nothing moves or combines: Latin, Greek, Cyrillic, punctuation and ideographs. */
const PLAIN = /^[ -_a-§©-®°-³µ-·¹-ʯΆ-ҁҊ-ԯ‐-‧\u4E00-\u9FFF]+$/;
/** No syllable is longer; the bound keeps the time for a run of marks linear. */
const LONGEST_SYLLABLE = 32;

export const isPlain = memoizeShort((text) => PLAIN.test(text) && withoutMarkers(text) === text);

function literalAtoms(text: string): Atom[] {
  const kind = isMark(text) ? "sign" : "base";
  return text ? [{ text, kind, rank: kind === "base" ? BASE_RANK : undefined, early: false, script: undefined }] : [];
}

function continues(syllable: Syllable, atom: Atom): boolean {
  if (atom.early) return !syllable.hasBase;
  if (atom.kind !== "base") return true;
  if (syllable.hasBase && !syllable.isOpen) return false;
  return isLetter(atom.text) || atom.text === "\uFFFD" || atom.text === "\u25CC";
}

/** Each syllable with the glyphs that it touches. Syllables that share a glyph come as one. */
export function syllablesOf(pieces: readonly string[], fixed?: readonly boolean[]): GlyphCluster[] {
  const clusters: GlyphCluster[] = [];
  let syllable = new Syllable();
  let cluster: GlyphCluster = { text: "", start: 0, end: pieces.length };
  let length = 0;
  for (let glyph = 0; glyph < pieces.length; glyph++) {
    const atoms = fixed?.[glyph] ? literalAtoms(pieces[glyph]) : atomsOf(pieces[glyph]);
    for (let index = 0; index < atoms.length; index++) {
      if (length > 0 && (length >= LONGEST_SYLLABLE || !continues(syllable, atoms[index]))) {
        cluster.text += syllable.text();
        syllable = new Syllable();
        length = 0;
        if (index === 0) {
          cluster.end = glyph;
          clusters.push(cluster);
          cluster = { text: "", start: glyph, end: pieces.length };
        }
      }
      syllable.add(atoms[index], index === 0);
      if (fixed?.[glyph]) syllable.literal = true;
      length++;
    }
  }
  cluster.text += syllable.text();
  clusters.push(cluster);
  return clusters;
}

/** Joiners, Hangul's vowels and finals, and marks. */
function joinsPrevious(text: string): boolean {
  if (text === "") return true;
  const first = text.charCodeAt(0);
  return first === 0x200c || first === 0x200d || (first >= 0x1160 && first <= 0x11ff) || isMark(text);
}

function append(clusters: GlyphCluster[], text: string, start: number, end: number): void {
  const last = clusters.at(-1);
  if (last && (last.text === "" || joinsPrevious(text))) {
    last.text += text;
    last.end = end;
  } else clusters.push({ text, start, end });
}

function isSpeltAsDrawn(text: string, pieces: readonly string[], start: number, end: number): boolean {
  let at = 0;
  for (let glyph = start; glyph < end; at += pieces[glyph++].length)
    if (!text.startsWith(pieces[glyph], at)) return false;
  return at === text.length;
}

function decodeLeftToRight(pieces: readonly string[], fixed?: readonly boolean[]): GlyphCluster[] {
  const clusters: GlyphCluster[] = [];
  for (const { text, start, end } of syllablesOf(pieces, fixed)) {
    if (end - start > 1 && isSpeltAsDrawn(text, pieces, start, end)) {
      for (let glyph = start; glyph < end; glyph++) append(clusters, pieces[glyph], glyph, glyph + 1);
    } else append(clusters, text, start, end);
  }
  const all = clusters.reduce((joined, { text }) => joined + text, "");
  if (!all.includes(ZWNJ) && all === all.normalize("NFC")) return clusters;
  for (const [index, cluster] of clusters.entries()) {
    // After a virama, a non-joiner changes the print only if a letter follows.
    if (cluster.text.endsWith(ZWNJ) && !fixed?.[cluster.start] && !isLetter(clusters[index + 1]?.text ?? "")) {
      cluster.text = cluster.text.replace(/(?<=\p{M})\u200C$/u, "");
    }
    cluster.text = cluster.text.normalize("NFC");
  }
  return clusters;
}

/**
 * Decodes one word. `pieces` is the map's text for each glyph, from left to right; `fixed[i]` says that piece i is
 * already in logical order. The clusters partition the glyphs from left to right, and each one's text is logical and NFC.
 */
export function decodeWord(pieces: readonly string[], fixed?: readonly boolean[]): GlyphCluster[] {
  return clustersOf(pieces, fixed).map(({ text, start, end }) => ({ text, start, end }));
}

/** A word is read by several sources and by the audit, and the documents of a corpus share most of theirs. */
const recentWords = recentResults<readonly GlyphCluster[]>(20_000);

function clustersOf(pieces: readonly string[], fixed?: readonly boolean[]): readonly GlyphCluster[] {
  if (pieces.length === 0) return [];
  if (pieces.every(isPlain)) return pieces.map((text, start) => ({ text, start, end: start + 1 }));
  return fixed ? reordered(pieces, fixed) : recentWords(pieces.join("\uFFFF"), () => reordered(pieces));
}

function reordered(pieces: readonly string[], fixed?: readonly boolean[]): GlyphCluster[] {
  const all = pieces.join("");
  if (hasRightToLeft(all)) return decodeRightToLeft(pieces, fixed);
  const accented = SPACING_ACCENT.test(all) ? joinAccents(pieces, fixed) : pieces;
  return decodeLeftToRight(STAND_IN.test(all) ? replaceStandIns(accented, fixed) : accented, fixed);
}

/** One word alone, in logical order. */
export function readWord(pieces: readonly string[], fixed?: readonly boolean[]): string {
  const clusters = clustersOf(pieces, fixed);
  let drawn = "";
  for (const { text } of clusters) drawn += text;
  if (!hasRightToLeft(drawn)) return drawn;
  return logicalOrder(
    clusters.map(({ text }) => text),
    true,
  )
    .map(({ text }) => text)
    .join("");
}
