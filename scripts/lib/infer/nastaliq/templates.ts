// Ligatures as the shipped Nastaliq font draws them, and the search for the likest.
import { machine } from "#machine";
import { Cache } from "../../base/cache.ts";
import { memoize, once } from "../../base/memo.ts";
import { median } from "../../base/statistics.ts";
import { type Face, openFace } from "../../read/opentype/face.ts";
import { NASTALIQ_FONT, shippedFace } from "../../read/opentype/shipped-fonts.ts";
import { type Ink, inkOf, joinInk } from "./ink.ts";
import { lexiconBytes, ligatureRates } from "./lexicon.ts";
import {
  type Body,
  bodyOf,
  dotArea,
  markScore,
  marksOf,
  roughScore,
  type Shape,
  sizeScore,
  strokeScore,
} from "./likeness.ts";

export interface Template extends Shape {
  text: string;
}

export interface Match {
  text: string;
  /** The log-likelihood of the picture. */
  score: number;
}

const CACHE = new Cache<Template[]>("nastaliq");
const SIGNS = [..."۔،؛؟۰۱۲۳۴۵۶۷۸۹"];
/** Each stage of the search is slower than the last, and takes fewer: bodies by their rough shape, ligatures by their dots, then strokes. */
const MOST_BODIES = 400;
const SHORTLIST = 120;
const MOST_MATCHES = 12;
/** The commonest ligatures, which are enough to tell one hand from the other. */
const COMMON = 80;

const fontBytes = once(() => machine.readDependency(NASTALIQ_FONT));

/** Draws ligatures in one font. Those that differ only in their dots share a body. */
class Scribe {
  private readonly face: Face;
  private readonly outline = memoize((glyph: number) => this.face.outline(glyph));
  private readonly bodies = new Map<string, Body>();
  private readonly dot = once(() => dotArea(this.inkOf("ب").ink.specks));

  constructor(face: Face) {
    this.face = face;
  }

  private inkOf(text: string): { ink: Ink; pieces: string } {
    const glyphs = this.face.shape(text, { language: "ur" }).filter(({ glyph }) => this.outline(glyph).length > 0);
    const parts = glyphs.map(({ glyph, x, y }) =>
      inkOf({ outline: this.outline(glyph), x, y }, this.face.advance(glyph)),
    );
    return {
      ink: joinInk(parts),
      pieces: `${glyphs.filter((_, at) => parts[at].body.length > 0).map(({ glyph }) => glyph)}`,
    };
  }

  readonly draw: (text: string) => Template = memoize((text) => {
    const { ink, pieces } = this.inkOf(text);
    return {
      text,
      body: this.bodies.getOrInsertComputed(pieces, () => bodyOf(ink.body)),
      marks: marksOf(ink, this.dot()),
    };
  });
}

const scribe = once(() => new Scribe(openFace(fontBytes())));

function commonLigatures(count: number): string[] {
  return [...SIGNS, ...ligatureRates().keys().take(count)];
}

/** Drawing them all takes some seconds, so they are cached. */
export const allTemplates: () => Template[] = once(() =>
  CACHE.getOrCompute([fontBytes(), lexiconBytes()], () => commonLigatures(Infinity).map(scribe().draw)),
);

/** True if most of the shapes are more like some ligature in Nastaliq than like any in Naskh. */
export function isNastaliq(shapes: readonly Shape[]): boolean {
  const [nastaliq, naskh] = [scribe(), new Scribe(shippedFace("Arabic") as Face)].map((hand) => {
    const bodies = [...new Set(commonLigatures(COMMON).map((text) => hand.draw(text).body))];
    return shapes.map(({ body }) => Math.max(...bodies.map((template) => strokeScore(body, template))));
  });
  const wins = nastaliq.filter((score, at) => score > naskh[at]).length;
  return shapes.length >= 5 && wins > 0.7 * shapes.length;
}

export class Matcher {
  private readonly byBody: [Body, Template[]][];

  constructor(templates: readonly Template[]) {
    this.byBody = [...Map.groupBy(templates, ({ body }) => body)];
  }

  /** The likest ligatures, the best first. Without a scale, size plays no part. */
  match(shape: Shape, scale?: number): (Match & { template: Template })[] {
    const size = (body: Body): number => (scale ? sizeScore(shape.body, body, scale) : 0);
    const prior = (text: string): number => 0.5 * Math.log(ligatureRates().get(text) ?? 1e-2);
    const rough = this.byBody.flatMap(([body, templates]) => {
      const score = size(body) < -15 ? -Infinity : size(body) + roughScore(shape.body, body);
      return score > -Infinity ? [{ templates, score }] : [];
    });
    const bodies = rough.sort((a, b) => b.score - a.score).slice(0, MOST_BODIES);
    const dotted = bodies.flatMap(({ templates, score }) =>
      templates.map((template) => {
        const marks = markScore(shape, template);
        return { template, marks, score: score + marks + prior(template.text) };
      }),
    );
    const strokes = memoize((body: Body) => strokeScore(shape.body, body) + size(body));
    return dotted
      .sort((a, b) => b.score - a.score)
      .slice(0, scale ? SHORTLIST : SHORTLIST / 8)
      .map(({ template, marks }) => ({ template, text: template.text, score: strokes(template.body) + marks }))
      .sort((a, b) => b.score + prior(b.text) - a.score - prior(a.text))
      .slice(0, MOST_MATCHES);
  }

  /** How much larger the shapes are than their templates. */
  scaleOf(shapes: readonly Shape[]): number {
    const diagonal = ({ width, height }: Body): number => Math.hypot(width, height);
    const ratios = shapes.flatMap((shape) =>
      this.match(shape)
        .slice(0, 1)
        .map(({ template }) => diagonal(shape.body) / diagonal(template.body)),
    );
    return median(ratios) ?? 1;
  }
}
