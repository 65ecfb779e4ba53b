// Splits the text of one glyph into the smallest units that can move.
import { memoizeShort } from "../base/memo.ts";
import { CONJUNCT_BLOCKS, NUKTAS, VIRAMAS } from "./characters.ts";
import { isLetter, isMark, type Script, scriptOf, ZWJ, ZWNJ } from "./scripts.ts";

/** Moves what precedes it in a map entry past the next consonant cluster. */
export const SUCC = "<CCsucc>";
/** Moves what precedes it in a map entry before the previous consonant cluster. */
export const PREC = "<CCprec>";

export interface Atom {
  text: string;
  /** A `subjoined` atom is a virama and its consonant. */
  kind: "base" | "subjoined" | "sign" | "reph";
  /** Its place in the syllable as typed; undefined for a sign that stays behind whatever it is drawn behind. */
  rank: number | undefined;
  /** It is drawn before the cluster that it belongs to. */
  early: boolean;
  script: Script | undefined;
}

export const REPH_RANK = -1;
export const BASE_RANK = 0;
export const SUBJOINED_RANK = 1;

const PRESENTATION_FORMS = /[\uFB00-\uFDF9\uFE70-\uFEFC]/g;
/** A virama with its consonant and that consonant's nukta, or else any one character. */
const UNIT = new RegExp(`${ZWJ}?[${VIRAMAS}]${ZWJ}?(?=\\p{L})[${CONJUNCT_BLOCKS}][${NUKTAS}]?|.`, "gsu");

export function withoutMarkers(text: string): string {
  return text.replaceAll(SUCC, "").replaceAll(PREC, "");
}

/** Latin ligatures and the contextual forms of Arabic and Hebrew as letters. A mark's form loses its carrier. */
export function expandForms(text: string): string {
  return text.replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").replace(/^[ \u0640](?=\p{M})/u, ""));
}

function atomOf(text: string): Atom {
  const script = scriptOf(text);
  const atom: Atom = { text, kind: "sign", rank: undefined, early: false, script };
  if (text === script?.reph && text.length === 1) return { ...atom, kind: "reph", rank: REPH_RANK };
  if ([...text].length > 1 && script?.virama) return { ...atom, kind: "subjoined", rank: SUBJOINED_RANK };
  const place = script?.order?.findIndex((signs) => signs.includes(text)) ?? -1;
  if (place >= 0 && (isMark(text) || isLetter(text))) return { ...atom, rank: SUBJOINED_RANK + place };
  return isMark(text) || text === ZWJ || text === ZWNJ ? atom : { ...atom, kind: "base", rank: BASE_RANK };
}

/** The atoms of text that is in logical order. */
export function split(text: string): Atom[] {
  return (text.match(UNIT) ?? []).map(atomOf);
}

/** Writes the marker that a reph implies: one whose glyph holds no letter for it to be the half form of. */
function markReph(piece: string): string {
  const script = scriptOf(piece);
  if (!script?.reph || script.rephNeedsMarker || piece.includes(PREC)) return piece;
  const rest = withoutMarkers(piece).replace(script.reph, "");
  const bare = !/[\p{L}\u200C\u200D]/u.test(rest) && !rest.includes(script.virama ?? "");
  return bare ? piece.replace(script.reph, script.reph + PREC) : piece;
}

/** The atoms of a stretch that ends in `<CCprec>`. Signs before the reph, as in "ीर्", are not part of it. */
function splitReph(text: string): Atom[] {
  const script = scriptOf(text);
  const start = script?.reph && text.endsWith(script.reph) ? text.length - script.reph.length : 0;
  const reph: Atom = { text: text.slice(start), kind: "reph", rank: REPH_RANK, early: false, script };
  return [...split(text.slice(0, start)), reph];
}

function parse(piece: string): Atom[] {
  const atoms: Atom[] = [];
  const parts = markReph(expandForms(piece)).split(/(<CCsucc>|<CCprec>)/);
  for (let index = 0; index < parts.length; index += 2) {
    const marker = parts[index + 1];
    atoms.push(...(marker === PREC && parts[index] ? splitReph(parts[index]) : split(parts[index])));
    if (marker === SUCC) for (const atom of atoms) atom.early = true;
  }
  // Whatever shares a glyph with a pre-base sign, short of a base, travels with it.
  const base = atoms.findIndex((atom) => atom.kind === "base" && !atom.early);
  const leading = base < 0 ? atoms : atoms.slice(0, base);
  const first = leading.find((atom) => atom.kind !== "reph");
  if (first?.early || first?.script?.preBase?.includes(first.text)) for (const atom of leading) atom.early = true;
  return atoms;
}

/** The atoms of a map entry's text, with the movements that its markers state or its characters imply. */
export const atomsOf: (piece: string) => readonly Atom[] = memoizeShort(parse);
