// Draws the labels of an alphabet in one font, in all the shapes that the font has for them.

import type { Face, ShapedGlyph } from "../../read/opentype/face.ts";
import type { Alphabet } from "../../unicode/alphabets.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import { JOINS_LEFT, JOINS_RIGHT, type Label } from "./alphabets.ts";
import { mapPicture } from "./features.ts";
import { covers, type Drawing, Pen } from "./pen.ts";
import { needsCarrier, spell, typed } from "./spelling.ts";

/** The most drawings kept of one label in one font. */
const VARIANTS = 6;
const ARABIC_FORMS: [first: number, last: number, joins: number][] = [
  [0xfc00, 0xfc5d, 0],
  [0xfc64, 0xfc96, JOINS_RIGHT],
  [0xfc97, 0xfcde, JOINS_LEFT],
  [0xfcdf, 0xfcf1, JOINS_LEFT | JOINS_RIGHT],
];

/** The ligatures of Arabic Presentation Forms-A, which many fonts hold and do not use unasked. */
export function arabicLigatures(): { form: string; text: string; joins: number }[] {
  return ARABIC_FORMS.flatMap(([first, last, joins]) =>
    Array.from({ length: last - first + 1 }, (_, step) => {
      const form = String.fromCodePoint(first + step);
      return { form, text: form.normalize("NFKC"), joins };
    }),
  );
}

/** What is left of `symbols` without `part`, which is sought from the start or from the end. */
function without(symbols: string | undefined, part: string, fromEnd: boolean): string | undefined {
  let rest = symbols;
  for (const symbol of fromEnd ? [...part].reverse() : part) {
    const at = (fromEnd ? rest?.lastIndexOf(symbol) : rest?.indexOf(symbol)) ?? -1;
    if (!rest || at < 0) return undefined;
    rest = rest.slice(0, at) + rest.slice(at + 1);
  }
  return rest;
}

/**
 * Finds the glyphs that appear only beside others, such as the widths of the sign i: where all the glyphs of a
 * syllable but one have names, that one stands for what is left.
 */
function contextualForms(pen: Pen, labels: readonly Label[], named: Map<number, string>): [ShapedGlyph, number][] {
  const spelt = new Map(labels.map(({ text }, label) => [spell(text), label] as const).reverse());
  const usual = labels.filter(({ frequency }) => frequency > 1e-4).map(({ text }) => text);
  const stems = usual.filter((text) => /^\p{L}(.*\p{L})?$/u.test(text) && !needsCarrier(text)).slice(0, 60);
  const signs = usual.filter(needsCarrier).slice(0, 45);
  const found: [ShapedGlyph, number][] = [];
  for (const word of signs.flatMap((sign) => stems.map((stem) => typed(sign, stem)))) {
    const glyphs = pen.shape(word);
    const at = glyphs.findIndex(({ glyph }) => !named.has(glyph));
    if (at < 0 || at !== glyphs.findLastIndex(({ glyph }) => !named.has(glyph))) continue;
    let rest: string | undefined = spell(word);
    for (const [index, { glyph }] of glyphs.entries()) rest = without(rest, named.get(glyph) ?? "", index > at);
    const label = spelt.get(rest ?? "");
    if (!rest || label === undefined) continue;
    named.set(glyphs[at].glyph, rest);
    found.push([glyphs[at], label]);
  }
  return found;
}

/** Finds the shapes that an Arabic letter takes beside certain others, as lam and alef do in many fonts. */
function pairedForms(pen: Pen, labels: readonly Label[]): [ShapedGlyph, number][] {
  const letters = [...labels.entries()].filter(([, { text, frequency }]) => /^\p{L}$/u.test(text) && frequency > 3e-4);
  const found: [ShapedGlyph, number][] = [];
  for (const [right, first] of letters.filter(([, { joins }]) => joins & JOINS_LEFT)) {
    for (const [left, second] of letters.filter(([, { joins }]) => joins & JOINS_RIGHT)) {
      const joins = (first.joins & JOINS_RIGHT) | (second.joins & JOINS_LEFT);
      const [glyphs = []] = pen.ways({ text: first.text + second.text, joins });
      if (glyphs.length !== 2 || glyphs[0].cluster === glyphs[1].cluster) continue;
      found.push([glyphs[0], left], [glyphs[1], right]);
    }
  }
  return found;
}

/** Older designs stack many conjuncts that newer ones set side by side. This makes such a stack from its letters. */
function stacked(pen: Pen, { body, stacking: below }: Alphabet, text: string, label: number): Drawing[] {
  const [upper, lower] = /^\p{L}\p{M}[^\P{L}यरযরયર]$/u.test(text) ? [pen.shape(text[0]), pen.shape(text[2])] : [];
  if (!below || upper?.length !== 1 || lower?.length !== 1) return [];
  const [top, bottom] = [pen.draw(upper, label), pen.draw(lower, label)];
  const picture = [
    ...mapPicture(top.picture, (x, y) => [x, body - 0.68 * (body - y)]),
    ...mapPicture(bottom.picture, (x, y) => [
      top.advance + 0.9 * (x - bottom.advance),
      0.7 * Math.min(y, below * body) - 0.2 * body,
    ]),
  ];
  return [{ label, picture, advance: top.advance, single: false }];
}

/** The older form of Telugu's subscript ra: a stroke down the left of its letter that hooks under it. */
const LEFT_RA = [
  [-0.08, 0.55, -0.11, 0.25, -0.1, 0, -0.04, -0.19, 0.08, -0.28, 0.22, -0.28, 0.34, -0.2],
  [0.31, -0.16, 0.21, -0.22, 0.1, -0.22, 0.01, -0.15, -0.04, 0, -0.05, 0.25, -0.03, 0.55],
].flat();

function withLeftRa(pen: Pen, text: string, label: number): Drawing[] {
  const glyphs = /^\p{L}్ర\p{M}?$/u.test(text) ? pen.shape(text.replace("్ర", "")) : [];
  if (glyphs.length === 0) return [];
  const { picture, advance } = pen.draw(glyphs, label);
  return [{ label, picture: [...picture, [LEFT_RA]], advance: advance + 0.12, single: false }];
}

/** Every drawing that the font has of the labels. */
export function drawLabels(face: Face, alphabet: Alphabet, labels: readonly Label[]): Drawing[] {
  const pen = new Pen(face, alphabet);
  const ways = labels.map((label) => pen.ways(label));
  if (scriptOf(alphabet.probe)?.order) {
    const named = new Map<number, string>();
    for (const [label, { text }] of labels.entries()) {
      for (const [{ glyph }, second] of ways[label]) if (!second && !named.has(glyph)) named.set(glyph, spell(text));
    }
    for (const [glyph, label] of contextualForms(pen, labels, named)) ways[label].push([glyph]);
  }
  for (const [glyph, label] of alphabet.name === "Arabic" ? pairedForms(pen, labels) : []) ways[label].push([glyph]);
  for (const { form, text, joins } of alphabet.name === "Arabic" ? arabicLigatures() : []) {
    const label = labels.findIndex((other) => other.text === text && other.joins === joins);
    if (label >= 0 && covers(face, form)) ways[label].push(pen.shape(form));
  }
  return ways.flatMap((all, label) => {
    const distinct = [...new Map(all.map((glyphs) => [glyphs.map(({ glyph }) => glyph).join(), glyphs])).values()];
    const stride = Math.ceil(distinct.length / (labels[label].joins ? 2 * VARIANTS : VARIANTS));
    const kept = distinct.filter((glyphs, at) => glyphs.length > 0 && at % stride === 0);
    const stacks = kept[0]?.length > 1 ? stacked(pen, alphabet, labels[label].text, label) : [];
    return [...kept.map((glyphs) => pen.draw(glyphs, label)), ...stacks, ...withLeftRa(pen, labels[label].text, label)];
  });
}
