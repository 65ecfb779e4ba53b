// Runs of glyphs drawn together, as they stand on the page, and compared with shaped texts.

import type { Survey } from "../../read/survey/types.ts";
import { COMMON } from "../../unicode/alphabets.ts";
import { faults } from "../../unicode/grammar.ts";
import { alphabetOf } from "../look-alike/alphabets.ts";
import type { Examination } from "../look-alike/examine.ts";
import { polygonsOf } from "../look-alike/features.ts";
import { type Frame, nearestShapes, PLAIN_FRAME, placeScore, shapeScore } from "../look-alike/likeness.ts";
import { labelsOf } from "../look-alike/shipped.ts";
import { slantsIn } from "../look-alike/subjects.ts";
import { type Look, lookOf } from "../look-alike/templates.ts";
import { placeRun, standsApart } from "./placement.ts";
import type { PictureScore } from "./types.ts";

/** The network has seen syllables, and loses the detail of anything longer. */
const MOST_GLYPHS = 8;
const [MOST_TEMPLATES, MOST_LABELS] = [100, 5];

export class Pictures {
  private readonly survey: Survey;
  private readonly examination: Examination;
  private readonly labels = new Map<string, { text: string; score: number }[]>();
  private readonly looks = new Map<string, Look | undefined>();

  constructor(survey: Survey, examination: Examination) {
    this.survey = survey;
    this.examination = examination;
  }

  /** The run as it first occurs; undefined if a glyph of it has no outline. */
  private lookOf(run: readonly number[]): Look | undefined {
    return this.looks.getOrInsertComputed(`${run}`, () => {
      const { survey } = this;
      const placed = run.length <= MOST_GLYPHS ? placeRun(survey, run) : undefined;
      if (!placed) return undefined;
      const slant = slantsIn(survey)(survey.glyphs[run[0]].font);
      const look = lookOf(
        placed.map(({ outline, x, y }) => polygonsOf(outline, slant, x, y)),
        0,
      );
      return { ...look, advance: run.reduce((sum, id) => sum + survey.glyphs[id].width, 0) };
    });
  }

  private frameOf(glyph: number, alphabet: string): Frame {
    const { frames } = this.examination.matches(this.survey.glyphs[glyph].font);
    return frames.get(alphabet) ?? frames.get(COMMON) ?? PLAIN_FRAME;
  }

  /** Of the scripts that the word's font draws, the one that most of its glyphs are taken for. */
  alphabetOf(glyphs: readonly number[], textOf: (glyph: number) => string): string {
    const { font } = this.survey.glyphs[glyphs[glyphs.length >> 1]];
    const scripts = this.examination.scripts(font).map(({ script }) => script);
    const votes = (script: string): number => glyphs.filter((id) => alphabetOf(textOf(id)) === script).length;
    return scripts.reduce((best, each) => (votes(each) > votes(best) ? each : best), scripts[0] ?? "Latin");
  }

  /** The score of the label that suits a single glyph best. */
  bestScore(glyph: number): number {
    const { matches } = this.examination.matches(this.survey.glyphs[glyph].font);
    const candidates = matches.find(({ subject }) => subject.glyph === glyph)?.candidates ?? [];
    return Math.max(0, ...candidates.map(({ likeness }) => likeness));
  }

  /** The labels that look most like a run whose glyphs touch or overlap. */
  nearest(run: readonly number[], alphabet: string): { text: string; score: number }[] {
    return this.labels.getOrInsertComputed(`${alphabet} ${run}`, () => {
      const look = standsApart(placeRun(this.survey, run) ?? []) ? undefined : this.lookOf(run);
      if (!look) return [];
      const frame = this.frameOf(run[0], alphabet);
      const scores = new Map<string, number>();
      for (const template of nearestShapes(
        look.vector,
        this.examination.library.templates(alphabet),
        0,
        MOST_TEMPLATES,
      )) {
        const shape = shapeScore(look.vector, template);
        if (shape < 0) continue;
        const { text } = labelsOf(alphabet)[template.label];
        scores.set(text, Math.max(scores.get(text) ?? -Infinity, shape + placeScore(look, template, frame)));
      }
      const named = [...scores].map(([text, score]) => ({ text, score }));
      return named.sort((a, b) => b.score - a.score).slice(0, MOST_LABELS);
    });
  }

  readonly score: PictureScore = (glyphs, text) => {
    const look = text !== "" && (glyphs.length === 1 || faults(text) === 0) ? this.lookOf(glyphs) : undefined;
    const alphabet = alphabetOf(text);
    const templates = look ? this.examination.looks(alphabet)(text) : [];
    if (!look || templates.length === 0) return undefined;
    const frame = this.frameOf(glyphs[0], alphabet);
    return Math.max(...templates.map((each) => shapeScore(look.vector, each) + placeScore(look, each, frame)));
  };
}
