// Draws texts in one font, upright and at one size.

import type { Face, ShapedGlyph, ShapeOptions } from "../../read/opentype/face.ts";
import type { Alphabet } from "../../unicode/alphabets.ts";
import { scriptOf, ZWJ } from "../../unicode/scripts.ts";
import { JOINS_LEFT, JOINS_RIGHT, type Label } from "./alphabets.ts";
import { mapPicture, type Picture, pictureBounds, polygonsOf, slantOf } from "./features.ts";
import { absentPart, needsCarrier, typed } from "./spelling.ts";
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
  shape(word: string, options?: ShapeOptions): ShapedGlyph[] {
    const glyphs = this.face.shape(word, options);
    const dottedCircle = this.face.glyphOf(0x25cc);
    if (glyphs.some(({ glyph }) => glyph === 0 || glyph === dottedCircle)) return [];
    return glyphs.filter(({ glyph }) =>
      this.inked.getOrInsertComputed(glyph, () => this.face.outline(glyph).length > 0),
    );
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
    const absent = this.face.glyphOf(absentPart(text).charCodeAt(0));
    return (needsCarrier(text) ? this.carried(text) : this.standing(text, joins))
      .map((glyphs) => glyphs.filter(({ glyph }) => glyph !== absent))
      .filter((glyphs) => glyphs.length > 0);
  }

  private standing(text: string, joins: number): ShapedGlyph[][] {
    const word = (joins & JOINS_RIGHT ? ZWJ : "") + typed(text, "") + (joins & JOINS_LEFT ? ZWJ : "");
    const ways = [this.shape(word)];
    if (word.at(-1) === scriptOf(word)?.virama) ways.push(this.shape(word + ZWJ));
    if (/^\d$/.test(word))
      ways.push(this.shape(word, { features: ["onum"] }), this.shape(word, { features: ["lnum"] }));
    for (const language of this.alphabet.localForms ?? []) ways.push(this.shape(word, { language }));
    return ways;
  }

  private carried(text: string): ShapedGlyph[][] {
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
