// What the pictures of one document's glyphs say. This is the way in for every other part of the program.
import { memoize } from "../fonts/data.ts";
import type { Survey } from "../survey/types.ts";
import { COMMON } from "./alphabets.ts";
import { Library } from "./library.ts";
import { PLAIN_FRAME, placeScore, shapeScore } from "./likeness.ts";
import { type FontMatches, matchFont } from "./match.ts";
import { alphabetOf, type Guess, resolve } from "./resolve.ts";
import { recogniseScripts, type Shares } from "./scripts.ts";
import { labelsOf } from "./shipped.ts";
import { canonical } from "./spelling.ts";
import { type Subject, subjectsOf, usualRises } from "./subjects.ts";
import type { Look } from "./templates.ts";
import { T } from "./tuning.ts";

export interface FontFolders {
  helperFonts: readonly string[];
  fontPath: readonly string[];
}

/** Each font is looked at when it is first asked about. */
export class Examination {
  private readonly survey: Survey;
  private readonly library: Library;
  private readonly rises: Float32Array;

  constructor(survey: Survey, library: Library) {
    this.survey = survey;
    this.library = library;
    this.rises = usualRises(survey);
  }

  /** The scripts that a font draws, by Unicode's names, the commonest first. It needs no font on the machine. */
  scripts(font: number): { script: string; share: number }[] {
    return [...this.shares(font)]
      .filter(([script, share]) => script !== COMMON && share > TRACE)
      .map(([script, share]) => ({ script, share }))
      .sort((a, b) => b.share - a.share);
  }

  /** True where the machine has a font to compare this script with. */
  hasFont(script: string): boolean {
    return this.library.fonts(script).length > 0;
  }

  /** By glyph id, the guesses for each glyph of these fonts that is not `known`, best first. */
  guess(fonts: readonly number[], known: ReadonlyMap<number, string>): Map<number, Guess[]> {
    const matches = fonts.flatMap((font) => this.matches(font).matches);
    return resolve(this.survey, matches, known);
  }

  /**
   * How likely the glyph's picture is if it stands for `text`, beside the text that suits it best: from 0 to 1.
   * Undefined where there is no picture, or nothing on this machine can draw the text.
   */
  likeness(glyph: number, text: string): number | undefined {
    const { matches, frames } = this.matches(this.survey.glyphs[glyph].font);
    const match = matches.find(({ subject }) => subject.glyph === glyph);
    const looks = this.looks(text);
    if (!match || looks.length === 0) return undefined;
    const frame = frames.get(alphabetOf(text)) ?? frames.get(COMMON) ?? PLAIN_FRAME;
    const { subject, candidates } = match;
    const own = Math.max(...looks.map((look) => shapeScore(subject, look) + placeScore(subject, look, frame)));
    const best = Math.max(...candidates.map(({ likeness }) => likeness));
    // A picture that is like nothing speaks against nothing.
    const odds = (score: number): number => Math.exp(T.temper * score) + 1;
    return Math.min(1, odds(own) / odds(best));
  }

  private readonly subjects: (font: number) => Subject[] = memoize((font) =>
    subjectsOf(this.survey, this.survey.fonts[font].glyphs, this.rises),
  );

  private readonly shares: (font: number) => Shares = memoize((font) => recogniseScripts([this.subjects(font)])[0]);

  private readonly matches: (font: number) => FontMatches = memoize((font) =>
    matchFont(this.subjects(font), this.shares(font), this.library),
  );

  private readonly byText: (alphabet: string) => Map<string, Look[]> = memoize((alphabet) => {
    const keys = labelsOf(alphabet).map(({ text }) => canonical(text));
    const looks = new Map(keys.map((key): [string, Look[]] => [key, []]));
    for (const template of this.library.templates(alphabet)) looks.get(keys[template.label])?.push(template);
    return looks;
  });

  private readonly looks: (text: string) => Look[] = memoize((text) => {
    const alphabet = alphabetOf(text);
    const stored = this.byText(alphabet).get(canonical(text));
    return stored?.length ? stored : this.library.draw(alphabet, text);
  });
}

const TRACE = 0.02;

const libraries = memoize((folders: string) => new Library(...(JSON.parse(folders) as [string[], string[]])));
const examinations = new WeakMap<Survey, { library: Library; examination: Examination }>();

/** One examination serves all who ask about the same survey. */
export function examine(survey: Survey, { helperFonts, fontPath }: FontFolders): Examination {
  const library = libraries(JSON.stringify([helperFonts, fontPath]));
  const known = examinations.get(survey);
  if (known?.library === library) return known.examination;
  const examination = new Examination(survey, library);
  examinations.set(survey, { library, examination });
  return examination;
}
