// What the pictures of one document's glyphs say. This is the way in for every other part of the program.

import { memoize, once, remember } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { COMMON } from "../../unicode/alphabets.ts";
import { alphabetOf } from "./alphabets.ts";
import { type FontFolders, type Library, libraryOf } from "./library.ts";
import { PLAIN_FRAME, placeScore, shapeScore } from "./likeness.ts";
import { type FontMatches, matchFont } from "./match.ts";
import { type Guess, resolve } from "./resolve.ts";
import { recogniseScripts, type Shares, TRACE } from "./scripts.ts";
import { labelsOf } from "./shipped.ts";
import { canonical } from "./spelling.ts";
import { type Subject, subjectsOf, usualRises } from "./subjects.ts";
import type { Look } from "./templates.ts";
import type { WeightedTemplate } from "./variants.ts";

const FEW_GLYPHS = 36;
const STRAY_GLYPHS = 5;
/** The likelihood of a picture that is no label: an unrelated shape, at the usual distance in size and place. */
const NONE_OF_THESE = Math.exp(-2.5);

/** Each font is looked at when it is first asked about. */
export class Examination {
  private readonly survey: Survey;
  readonly library: Library;
  private readonly rises: Float32Array;

  constructor(survey: Survey, library: Library) {
    this.survey = survey;
    this.library = library;
    this.rises = usualRises(survey);
  }

  /** The scripts that a font draws, by Unicode's names, the commonest first. */
  scripts(font: number): { script: string; share: number }[] {
    return [...this.shares(font)]
      .filter(([script, share]) => script !== COMMON && share > TRACE)
      .map(([script, share]) => ({ script, share }))
      .sort((a, b) => b.share - a.share);
  }

  /** By glyph id, the guesses for each glyph of these fonts that is not `known`, best first. */
  guess(fonts: readonly number[], known: ReadonlyMap<number, string>): Map<number, Guess[]> {
    const matches = fonts.flatMap((font) => this.matches(font).matches);
    return resolve(this.survey, matches, known);
  }

  /**
   * How likely the glyph's picture is if it stands for `text`, beside the text that suits it best: from 0 to 1.
   * Undefined where there is no picture, or no font can draw the text.
   */
  likeness(glyph: number, text: string): number | undefined {
    const { matches, frames } = this.matches(this.survey.glyphs[glyph].font);
    const match = matches.find(({ subject }) => subject.glyph === glyph);
    // Signs such as the danda belong to several alphabets.
    const key = canonical(text);
    const alphabet = [...frames.keys()].find((name) => this.byText(name).has(key)) ?? alphabetOf(text);
    const looks = this.looks(alphabet)(text);
    if (!match || looks.length === 0) return undefined;
    const frame = frames.get(alphabet) ?? frames.get(COMMON) ?? PLAIN_FRAME;
    const { subject, candidates } = match;
    const own = Math.max(...looks.map((look) => shapeScore(subject.vector, look) + placeScore(subject, look, frame)));
    const best = Math.max(...candidates.map(({ likeness }) => likeness));
    // So a glyph unlike every template rates all texts alike.
    const odds = (score: number): number => Math.exp(score) + NONE_OF_THESE;
    return Math.min(1, odds(own) / odds(best));
  }

  private readonly subjects: (font: number) => Subject[] = memoize((font) =>
    subjectsOf(this.survey, this.survey.fonts[font].glyphs, this.rises),
  );

  /** The scripts of the document's most frequent glyphs. */
  private readonly documentShares: () => Shares = once(() => {
    const { glyphs } = this.survey;
    const frequent = [...glyphs.keys()].filter((id) => glyphs[id].outline?.length);
    frequent.sort((a, b) => glyphs[b].count - glyphs[a].count).splice(FEW_GLYPHS * 2);
    return recogniseScripts(subjectsOf(this.survey, frequent));
  });

  private readonly shares: (font: number) => Shares = memoize((font) => {
    const subjects = this.subjects(font);
    if (subjects.length === 0) return new Map();
    return recogniseScripts(subjects, subjects.length < FEW_GLYPHS ? this.documentShares() : undefined);
  });

  readonly matches: (font: number) => FontMatches = memoize((font) =>
    matchFont(this.subjects(font), this.shares(font), (alphabet) => this.templates(font, alphabet)),
  );

  /** A stray glyph that may be of another script is no reason to draw all of that script in the machine's fonts. */
  private templates(font: number, alphabet: string): WeightedTemplate[] {
    const glyphs = (this.shares(font).get(alphabet) ?? 0) * this.subjects(font).length;
    const isStray = glyphs < STRAY_GLYPHS && !this.documentShares().has(alphabet);
    return isStray ? this.library.prototypes(alphabet) : this.library.templates(alphabet);
  }

  private readonly byText: (alphabet: string) => Map<string, Look[]> = memoize((alphabet) => {
    const keys = labelsOf(alphabet).map(({ text }) => canonical(text));
    const looks = new Map(keys.map((key): [string, Look[]] => [key, []]));
    for (const template of this.library.templates(alphabet)) looks.get(keys[template.label])?.push(template);
    return looks;
  });

  readonly looks: (alphabet: string) => (text: string) => Look[] = memoize((alphabet) =>
    memoize((text) => {
      const stored = this.byText(alphabet).get(canonical(text));
      return stored?.length ? stored : this.library.draw(alphabet, text);
    }),
  );
}

const examinations = remember((survey: Survey) => memoize((library: Library) => new Examination(survey, library)));

/** One examination serves all who ask about the same survey. */
export function examine(survey: Survey, folders: FontFolders): Examination {
  return examinations(survey)(libraryOf(folders));
}
