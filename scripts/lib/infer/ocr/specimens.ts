// Words drawn afresh from their outlines, as clean pictures for Tesseract.

import { transformOutline } from "../../base/geometry/outline.ts";
import { type Bitmap, type Placed, placedBounds, rasterise } from "../../base/raster/bitmap.ts";
import type { Survey } from "../../read/survey/types.ts";
import { VIRAMAS } from "../../unicode/characters.ts";
import { decodeWord } from "../../unicode/decode.ts";
import { slantsIn } from "../look-alike/subjects.ts";

/** Glyphs with the x and y of each, in ems. */
export interface Specimen {
  glyphs: number[];
  offsets: number[];
}

/** How a specimen is drawn. Tesseract makes other mistakes at another size or width. */
export interface Style {
  /** Above and below the ink, in heights of the line. */
  margin: number;
  stretch: number;
}

/** For a first reading, a second and a third. */
export const STYLES: readonly Style[] = [
  { margin: 0.15, stretch: 1 },
  { margin: 0.07, stretch: 1.12 },
  { margin: 0.2, stretch: 0.92 },
];

/** Tesseract's models scale each line to this height, or to 36 pixels. */
const LINE_PIXELS = 48;
/** With more room at the sides the models make up punctuation. */
const SIDE_MARGIN = 0.1;
const MOST_PIXELS = 3000;
/** Longer words, as in scripts without spaces, are cut to about this length. */
const LONGEST = 16;
/** After these a word cannot be cut: a virama, or a vowel that Thai and Lao write first. */
const BINDS_NEXT = new RegExp(`[${VIRAMAS}เ-ไເ-ໄ]$`);

function cutsOf(survey: Survey, glyphs: readonly number[], texts: readonly string[]): number[] {
  const cuts = [0];
  const clusters = glyphs.length > 1.5 * LONGEST ? decodeWord(glyphs.map((id) => texts[id])) : [];
  for (const [at, { start }] of clusters.entries()) {
    // Where the glyphs are still unknown a cut may part a syllable, so there are fewer.
    const length = texts[glyphs[start]] === "\uFFFD" ? 3 * LONGEST : LONGEST;
    const isFree = survey.glyphs[glyphs[start]].width > 0.15 && !BINDS_NEXT.test(clusters[at - 1]?.text ?? "");
    if (isFree && start - cuts[cuts.length - 1] >= length && glyphs.length - start > 3) cuts.push(start);
  }
  return [...cuts, glyphs.length];
}

/** The words that show one of the glyphs and can be drawn. `texts` has the present guess for each glyph. */
export function specimensOf(survey: Survey, wanted: ReadonlySet<number>, texts: readonly string[]): Specimen[] {
  const seen = new Map<number, number>();
  const isNeeded = (glyphs: readonly number[]): boolean =>
    glyphs.some((id) => wanted.has(id) && (seen.get(id) ?? 0) < 60);
  const specimens: Specimen[] = [];
  for (const word of survey.words) {
    const { glyphs } = word;
    const cuts = isNeeded(glyphs) ? cutsOf(survey, glyphs, texts) : [];
    for (let at = 1; at < cuts.length; at++) {
      const part = glyphs.slice(cuts[at - 1], cuts[at]);
      if (!isNeeded(part) || part.some((id) => !survey.glyphs[id].outline?.length)) continue;
      for (const id of part) seen.set(id, (seen.get(id) ?? 0) + 1);
      specimens.push({ glyphs: part, offsets: word.offsets.slice(2 * cuts[at - 1], 2 * cuts[at]) });
    }
  }
  // Very short words give the reader nothing to go by.
  const awkwardness = ({ glyphs }: Specimen): number => Math.max(0, 4 - glyphs.length);
  return specimens.sort((a, b) => awkwardness(a) - awkwardness(b));
}

/** Upright, since Tesseract has seen few italics outside Latin. */
function placed(survey: Survey, { glyphs, offsets }: Specimen, stretch = 1): Placed[] {
  const slantOf = (id: number): number => slantsIn(survey)(survey.glyphs[id].font);
  return glyphs.map((id, at) => ({
    outline: transformOutline(survey.glyphs[id].outline ?? new Float32Array(), [
      stretch,
      0,
      -stretch * slantOf(id),
      1,
      0,
      0,
    ]),
    x: stretch * offsets[2 * at],
    y: offsets[2 * at + 1] - offsets[1],
  }));
}

/** Draws specimens on the line that the words of their font usually fill, so that each letter keeps its size and place. */
export class Typesetter {
  private readonly survey: Survey;
  private readonly lines = new Map<number, [number, number]>();

  constructor(survey: Survey) {
    this.survey = survey;
  }

  private lineOf(font: number): [number, number] {
    const { survey } = this;
    let line = this.lines.get(font);
    if (!line) {
      const words = survey.words
        .filter(({ glyphs }) => glyphs.some((id) => survey.glyphs[id].font === font))
        .slice(0, 60);
      const boxes = words.map(({ glyphs, offsets }) =>
        placedBounds(placed(survey, { glyphs: glyphs.slice(0, 8), offsets })),
      );
      const outer = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(0.9 * values.length)];
      line = [Math.min(0, -outer(boxes.map(({ y0 }) => -y0))), Math.max(0.5, outer(boxes.map(({ y1 }) => y1)))];
      this.lines.set(font, line);
    }
    return line;
  }

  /** Undefined for a specimen that is far too wide to be a word. */
  draw(specimen: Specimen, { margin, stretch }: Style): Bitmap | undefined {
    const glyphs = placed(this.survey, specimen, stretch);
    const ink = placedBounds(glyphs);
    const [bottom, top] = this.lineOf(this.survey.glyphs[specimen.glyphs[0]].font);
    const [side, above] = [SIDE_MARGIN * (top - bottom), margin * (top - bottom)];
    const frame = {
      x0: ink.x0 - side,
      x1: ink.x1 + side,
      y0: Math.min(bottom, ink.y0) - above,
      y1: Math.max(top, ink.y1) + above,
    };
    const pixelsPerEm = (LINE_PIXELS - 0.01) / (frame.y1 - frame.y0);
    return (frame.x1 - frame.x0) * pixelsPerEm < MOST_PIXELS ? rasterise(glyphs, pixelsPerEm, 0, frame) : undefined;
  }
}
