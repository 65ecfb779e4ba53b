// Draws the labels of an alphabet in one font.
import type { Face, ShapedGlyph } from "../opentype/face.ts";
import { scriptOf, ZWJ } from "../script/scripts.ts";
import { type Alphabet, JOINS_LEFT, JOINS_RIGHT, type Label } from "./alphabets.ts";
import { mapPicture, type Picture, pictureBounds, polygonsOf, slantOf } from "./features.ts";
import { needsCarrier, spell, typed } from "./spelling.ts";
import { median } from "./statistics.ts";

export interface Drawing {
  /** Index into the labels. */
  label: number;
  /** Upright, and scaled to the alphabet's body. */
  picture: Picture;
  advance: number;
  /** The font draws it as one glyph. */
  single: boolean;
}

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

export function covers(face: Face, text: string): boolean {
  return [...text].every((character) => face.glyphOf(character.codePointAt(0) ?? 0));
}

/** One font, set up to draw one alphabet. */
export class Pen {
  private readonly face: Face;
  private readonly alphabet: Alphabet;
  private readonly slant: number;
  private readonly scale: number;
  private readonly shift: number;
  private readonly inked = new Map<number, boolean>();

  constructor(face: Face, alphabet: Alphabet) {
    this.face = face;
    this.alphabet = alphabet;
    const outlines = [...alphabet.probe].map((letter) => face.outline(face.glyphOf(letter.charCodeAt(0)) ?? 0));
    const boxes = outlines.map((outline) => pictureBounds([polygonsOf(outline)]));
    const bottom = median(boxes.map(({ y0 }) => y0));
    this.slant = slantOf(outlines);
    this.scale = alphabet.body / (median(boxes.map(({ y1 }) => y1)) - bottom);
    this.shift = -bottom * this.scale;
  }

  /** The glyphs that leave ink; none if the font lacks one. */
  shape(word: string, features: string[] = []): ShapedGlyph[] {
    const glyphs = this.face.shape(word, { features });
    const dottedCircle = this.face.glyphOf(0x25cc);
    if (glyphs.some(({ glyph }) => glyph === 0 || glyph === dottedCircle)) return [];
    return glyphs.filter(({ glyph }) => {
      if (!this.inked.has(glyph)) this.inked.set(glyph, this.face.outline(glyph).length > 0);
      return this.inked.get(glyph);
    });
  }

  draw(glyphs: readonly ShapedGlyph[], label: number): Drawing {
    const { face, slant, scale, shift } = this;
    const picture = glyphs.map(({ glyph, x, y }) => polygonsOf(face.outline(glyph), slant, x, y));
    return {
      label,
      picture: mapPicture(picture, (x, y) => [x * scale, y * scale + shift]),
      advance: scale * glyphs.reduce((sum, { advance }) => sum + advance, 0),
      single: glyphs.length === 1,
    };
  }

  /** Each way in which the font draws a text, without the letter that carries it. */
  ways({ text, joins }: Pick<Label, "text" | "joins">): ShapedGlyph[][] {
    if (!needsCarrier(text)) {
      const word = (joins & JOINS_RIGHT ? ZWJ : "") + typed(text, "") + (joins & JOINS_LEFT ? ZWJ : "");
      const ways = [this.shape(word)];
      if (word.at(-1) === scriptOf(word)?.virama) ways.push(this.shape(word + ZWJ));
      if (/^\d$/.test(word)) ways.push(this.shape(word, ["onum"]), this.shape(word, ["lnum"]));
      return ways.filter((glyphs) => glyphs.length > 0);
    }
    for (const carrier of this.alphabet.probe) {
      const bare = this.face.glyphOf(carrier.charCodeAt(0));
      const glyphs = this.shape(typed(text, carrier));
      const at = glyphs.findIndex(({ glyph }) => glyph === bare);
      if (at >= 0 && glyphs.length > 1) return [glyphs.toSpliced(at, 1)];
    }
    const alone = text.length === 1 ? this.face.glyphOf(text.charCodeAt(0)) : undefined;
    const drawn = alone && this.face.outline(alone).length > 0;
    return drawn ? [[{ glyph: alone, cluster: 0, x: 0, y: 0, advance: this.face.advance(alone) }]] : [];
  }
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

/** Scripts in which a conjunct may be one letter over the other, and how much of their body lies below the headline. */
const STACKING: Record<string, number | undefined> = { Devanagari: 0.84, Bengali: 0.84, Gujarati: 1.1 };

/** Older designs stack many conjuncts that newer ones set side by side. This makes such a stack from its letters. */
function stacked(pen: Pen, { name, body }: Alphabet, text: string, label: number): Drawing[] {
  const below = STACKING[name];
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
  for (const { form, text, joins } of alphabet.name === "Arabic" ? arabicLigatures() : []) {
    const label = labels.findIndex((other) => other.text === text && other.joins === joins);
    if (label >= 0 && covers(face, form)) ways[label].push(pen.shape(form));
  }
  return ways.flatMap((all, label) => {
    const distinct = [...new Map(all.map((glyphs) => [glyphs.map(({ glyph }) => glyph).join(), glyphs])).values()];
    const stride = Math.ceil(distinct.length / VARIANTS);
    const kept = distinct.filter((glyphs, at) => glyphs.length > 0 && at % stride === 0);
    const stacks = kept[0]?.length > 1 ? stacked(pen, alphabet, labels[label].text, label) : [];
    return [...kept.map((glyphs) => pen.draw(glyphs, label)), ...stacks];
  });
}
