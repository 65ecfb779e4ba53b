// The decoder's inverse: a word in the pieces and the order in which a shaper draws it.
import { type Atom, expandForms, PREC, SUCC, split } from "./atoms.ts";
import { hasRightToLeft, visualOrder } from "./bidi.ts";
import { isLetter, type Script, scriptOf, ZWJ, ZWNJ } from "./scripts.ts";

/** Vowel signs drawn in two parts that Unicode does not decompose. */
const PARTS: Record<string, string> = { "ោ": "េា", "ើ": "េី", "ឿ": "េឿ", "ៀ": "េៀ", "ៅ": "េៅ", ำ: "ํา", ຳ: "ໍາ" };

function partsOf({ text, kind }: Atom): string[] {
  return kind === "sign" ? [...(PARTS[text] ?? text.normalize("NFD"))] : [text];
}

/** Takes the items that pass the test out of the list. */
function extract(items: string[], test: (item: string) => boolean): string[] {
  const taken = items.filter(test);
  items.splice(0, items.length, ...items.filter((item) => !test(item)));
  return taken;
}

/** A conjunct that has no glyph of its own is a half form and a letter: its virama and its consonant come apart. */
function unjoined(part: string, script: Script): string[] {
  if (part.length === 1 || !script.virama || script.subjoined?.test(part)) return [part];
  return part.match(/\u200D?.\u200D?/gu) ?? [];
}

function drawSyllable(atoms: Atom[], script: Script): string[] {
  let text = atoms.map((atom) => atom.text).join("");
  const { reph } = script;
  const hasReph = reph !== undefined && text.startsWith(reph) && isLetter(text.slice(reph.length));
  if (hasReph) text = text.slice(reph.length);
  const [base, ...rest] = split(text).flatMap(partsOf);
  const isForm = (part: string): boolean => part.length > 1;
  const early = extract(rest, (part) => script.preBase?.includes(part) === true).reverse();
  const onBase = extract(rest, (part) => !isForm(part) && script.beforeSubjoined?.test(part) === true);
  rest.splice(/^[़಼]$/.test(rest[0] ?? "") ? 1 : 0, 0, ...onBase);
  // The ring of sara am lies under the tone mark.
  const ring = rest.findIndex((part) => /[ํໍ]/.test(part));
  if (ring > 0 && /[่-๋່-໋]/.test(rest[ring - 1])) rest.splice(ring - 1, 2, rest[ring], rest[ring - 1]);
  if (hasReph) {
    const lastLetter = rest.findLastIndex((part) => isForm(part) && !script.subjoined?.test(part));
    const at = rest.findIndex((part, index) => index > lastLetter && script.afterReph?.test(part));
    rest.splice(at < 0 ? rest.length : at, 0, reph + PREC);
  }
  const drawn = rest.flatMap((part) => (part.endsWith(PREC) ? [part] : unjoined(part, script)));
  return [...early.map((part) => (isForm(part) ? part + SUCC : part)), base, ...drawn];
}

/** Where a virama is always visible it ends its syllable, and the consonant after it starts the next. */
function syllables(text: string): Atom[][] {
  const result: Atom[][] = [];
  const atoms = text.split(/(?<=்)(?!ஷ)|(?<=(?<!\u200D)්)(?!\u200D)/).flatMap(split);
  for (const atom of atoms) {
    const last = result.at(-1);
    const afterReph = last?.at(-1)?.kind === "reph";
    if (last && (afterReph || atom.kind === "sign" || atom.kind === "subjoined")) last.push(atom);
    else result.push([atom]);
  }
  return result;
}

/** Joiners draw nothing, so each goes with the piece before it. */
function attachJoiners(parts: string[]): string[] {
  const pieces: string[] = [];
  for (const part of parts) {
    if (pieces.length > 0 && (part === ZWJ || part === ZWNJ)) pieces[pieces.length - 1] += part;
    else pieces.push(part);
  }
  return pieces;
}

function drawRightToLeft(text: string): string[] {
  const clusters = visualOrder(text.match(/.[\p{M}\u200C\u200D]*/gsu) ?? []);
  return clusters.flatMap((cluster) => {
    const [base, ...marks] = cluster.replace(/[\u200C\u200D]/g, "");
    const letter = (base ?? "") + (cluster.match(/[\u200C\u200D]/g) ?? []).join("");
    return hasRightToLeft(cluster) ? [...marks.reverse(), letter] : [letter, ...marks];
  });
}

/**
 * A logical word as its smallest pieces, from left to right as drawn. `readWord` gives the word back from them,
 * also when neighbouring pieces of one syllable are joined into one glyph by `joinPieces`.
 */
export function drawingOrder(word: string): string[] {
  const text = expandForms(word).normalize("NFC");
  if (hasRightToLeft(text)) return drawRightToLeft(text);
  const parts = syllables(text).flatMap((atoms) => {
    const script = scriptOf(atoms[0].text);
    return script?.order ? drawSyllable(atoms, script) : atoms.map((atom) => atom.text);
  });
  return attachJoiners(parts);
}

/** The map text of one glyph that draws these neighbouring pieces: a right-to-left ligature reads backwards. */
export function joinPieces(pieces: readonly string[]): string {
  const text = pieces.join("");
  return hasRightToLeft(text) && !/\p{Nd}/u.test(text) ? pieces.toReversed().join("") : text;
}
