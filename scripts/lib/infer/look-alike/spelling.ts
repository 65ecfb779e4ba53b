// A glyph's text as a row of symbols from left to right, which is what the letter model counts.
import { expandForms, PREC, withoutMarkers } from "../../unicode/atoms.ts";
import { isMark, type Script, scriptOf, ZWJ } from "../../unicode/scripts.ts";
import { drawingOrder } from "../../unicode/visual.ts";

/** Stands for the reph of any script. */
export const REPH = "\uE000";
/** Stands before and after a word. */
export const EDGE = " ";

/** Digits and punctuation behave alike within their kind, so one symbol stands for each kind. */
const KINDS: [RegExp, string][] = [
  [/[\u200C\u200D]/g, ""],
  [/[,;:?!…।॥،؛؟។៕၊။։።፣፤。，、；：？！]/g, "."],
  [/[[{“‘«„（「]/g, "("],
  [/[\]}”»）」]/g, ")"],
  [/["’]/g, "'"],
  [/[–—/]/g, "-"],
  [/(?![.()'\-\uE000་།༄༅])[\p{S}\p{P}]/gu, "*"],
  [/\p{Nd}/gu, "0"],
];

export function symbolsOf(pieces: readonly string[]): string {
  const text = pieces.map((piece) => (piece.endsWith(PREC) ? REPH : withoutMarkers(piece))).join("");
  if (/^[ a-z]*$/i.test(text)) return text;
  return KINDS.reduce((symbols, [pattern, symbol]) => symbols.replace(pattern, symbol), text);
}

/** True for a text that is drawn on a letter and has none of its own. */
export function needsCarrier(text: string): boolean {
  const after = text.split(PREC).at(-1) ?? "";
  return text !== "" && (after === "" || isMark(after) || after.startsWith(ZWJ));
}

/** A glyph's text as it is typed, with `carrier` as its letter if it needs one. */
export function typed(text: string, carrier: string): string {
  const start = text.includes(PREC) ? text.indexOf(PREC) + PREC.length : 0;
  return withoutMarkers(text.slice(0, start) + (needsCarrier(text) ? carrier : "") + text.slice(start));
}

/** A consonant of the script: the one 0x15 into its block is ka wherever the block follows ISCII. */
function anyConsonant({ name, block }: Script): string {
  return { Sinhala: "ක", Tibetan: "ཀ", Myanmar: "က", Khmer: "ក" }[name] ?? String.fromCodePoint(block[0] + 0x15);
}

/** The right half of a Khmer vowel is named after the whole vowel. This gives the left half that it lacks. */
export function absentPart(text: string): string {
  return /[ឿៀៅ]/.test(text) ? "េ" : "";
}

export function spell(text: string): string {
  const script = scriptOf(text);
  if (!script?.order) return symbolsOf(text.length > 1 ? drawingOrder(text) : [text]);
  const carrier = needsCarrier(text) ? anyConsonant(script) : "";
  const symbols = symbolsOf(drawingOrder(typed(text, carrier))).replace(carrier, "");
  return symbols.replace(absentPart(text), "");
}

/** The same for all the ways to write one glyph's text. */
export function canonical(text: string): string {
  const plain = expandForms(text).replace(/[\u200C\u200D]/g, "");
  const reph = /^(?:.*?)(\p{L}\p{M}+<CCprec>)/u.exec(plain)?.[1] ?? "";
  return reph + withoutMarkers(plain.replace(reph, "")).normalize("NFD");
}
