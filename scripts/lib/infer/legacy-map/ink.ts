// What a text implies about the advance and the ink of its glyph. Lengths are in ems.

import type { Box } from "../../base/geometry/box.ts";
import { memoize } from "../../base/memo.ts";
import { PREC, withoutMarkers } from "../../unicode/atoms.ts";

export interface Ink extends Box {
  advance: number;
}

/** Legacy fonts give their marks a small advance, so a glyph that advances less than this is drawn on its neighbour. */
export const MARK_ADVANCE = 0.13;

const NON_SPACING = /^\p{Mn}+$/u;
const BELOW = /^(?:[ुूृॄ़्ুূৃ্ුූౖཱུ]+|[्্]र)$/;
const REPH = /^[रর][्্]$/;

/** Whether the glyph could draw this text of an Indic script or Tibetan; undefined where any glyph could. */
export function fitsIndic(entry: string, { advance, x0, y0, x1, y1 }: Ink): boolean | undefined {
  const text =
    entry.includes(PREC) && REPH.test(entry.split(PREC)[0]) ? entry.split(PREC)[1] || "ं" : withoutMarkers(entry);
  const overhangs = advance < MARK_ADVANCE || (x0 < 0 && advance < 0.35);
  if (BELOW.test(text)) return overhangs && y0 < 0.2;
  if (NON_SPACING.test(text)) return overhangs && y1 > 0.1;
  if (/^[ाা।།]$/.test(text)) return x1 - x0 < 0.45 && y1 - y0 > 0.3;
  if (/^[\p{L}\p{Nd}]/u.test(text)) return advance >= MARK_ADVANCE && y1 - y0 > 0.15 && x1 > 0.1;
  if (/^[.,་]$/.test(text)) return y1 - y0 < 0.35 && x1 - x0 < 0.25;
  if (/^[-–—]$/.test(text)) return y1 - y0 < 0.15;
  return undefined;
}

/** The bottom, top and width of the ink in a typical roman face, for the characters of TeX's encodings. */
const PROFILES: [characters: string, bottom: number, top: number, width: number][] = [
  ["acenorsuvxzøавгезиклнопстхчъыьэяєαϵεκνπστυ", 0, 0.44, 0.44],
  ["mwæœжмшюљњωϖ", 0, 0.44, 0.68],
  ["ıι", 0, 0.44, 0.22],
  ["gpqyçąęşруγημρϱφχς℘", -0.2, 0.44, 0.45],
  ["дцщџ", -0.13, 0.44, 0.52],
  ["bdhkßðłđбйёїўћδθλϑ∂ℓ023456789?", 0, 0.68, 0.44],
  ["filI1!", 0, 0.68, 0.26],
  ["t", 0, 0.6, 0.32],
  ["jȷ¡", -0.2, 0.66, 0.24],
  ["фβζξϕψþ§†‡¶QДЦЩ", -0.19, 0.7, 0.5],
  ["MWÆŒЖМФШЫЮ№", 0, 0.69, 0.88],
  ["#%&@$", -0.05, 0.72, 0.66],
  [".", 0, 0.1, 0.1],
  [",‚", -0.17, 0.1, 0.11],
  ["„", -0.17, 0.1, 0.3],
  [":", 0, 0.44, 0.1],
  [";", -0.17, 0.44, 0.11],
  ["‘’", 0.43, 0.69, 0.11],
  ['“”"', 0.43, 0.69, 0.3],
  ["`´ˆ˜¨˝˚ˇ˘¯˙^~", 0.54, 0.68, 0.26],
  ["¸˛", -0.2, 0, 0.22],
  ["«»‹›", 0, 0.46, 0.34],
  ["-", 0.19, 0.25, 0.27],
  ["–−", 0.23, 0.27, 0.55],
  ["—", 0.24, 0.27, 1],
  ["·", 0.2, 0.3, 0.1],
  ["()[]{}⌊⌋⌈⌉⟨⟩‖/\\", -0.25, 0.75, 0.25],
  ["|", -0.25, 0.75, 0.04],
  ["+⊕⊖⊗⊘⊙±∓", -0.08, 0.6, 0.66],
  ["=∼≈≃≡≍¬", 0.12, 0.38, 0.64],
  ["<>∈∋⊂⊃≺≻×÷∪∩∧∨⊔⊓", -0.03, 0.56, 0.56],
  ["≤≥⊆⊇⪯⪰⊑⊒", -0.14, 0.63, 0.61],
  ["∗∘•⋄⋆", 0.04, 0.46, 0.39],
  ["←→↔⇐⇒⇔∞≪≫", -0.01, 0.51, 0.88],
  ["′", 0.04, 0.56, 0.23],
  ["√", -0.96, 0.04, 0.78],
];
const CAPITAL: [number, number, number] = [0, 0.69, 0.62];
const ACCENTED: [number, number, number] = [0, 0.68, 0.44];
const ACCENTED_CAPITAL: [number, number, number] = [0, 0.88, 0.62];

const profileOf = memoize((text: string): number[] | undefined => {
  if (/^f[fil]+$/.test(text)) return [0, 0.7, 0.27 * text.length];
  if (text.length !== 1) return undefined;
  const listed = PROFILES.find(([characters]) => characters.includes(text));
  if (listed) return listed.slice(1) as number[];
  if (text.normalize("NFD").length > 1) return /\p{Lu}/u.test(text) ? ACCENTED_CAPITAL : ACCENTED;
  return /[\p{Lu}∀∃∇ℵ⊤⊥⊢⊣]/u.test(text) ? CAPITAL : undefined;
});

/** How far the ink, enlarged by `scale`, lies from where a European character or a symbol has it. */
export function distanceFromRoman(text: string, { x0, y0, x1, y1 }: Ink, scale = 1): number | undefined {
  const profile = profileOf(text);
  if (!profile) return undefined;
  const [bottom, top, width] = profile;
  return Math.abs(y0 * scale - bottom) + Math.abs(y1 * scale - top) + 0.4 * Math.abs((x1 - x0) * scale - width);
}
