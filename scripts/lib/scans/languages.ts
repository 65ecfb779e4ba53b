// Which of Tesseract's languages a scan is read in. Its look proposes scripts, a few of its lines read in each confirm
// one, and the word lists choose among the languages of that script.
import { InputError } from "../base/errors.ts";
import { readWordList } from "../infer/ocr/word-list.ts";
import type { FontMap } from "../maps/types.ts";
import { languagesOf, OCR_SCRIPTS, packageOf } from "../read/tesseract/languages.ts";
import { type OcrFailure, type RunOptions, recognise } from "../read/tesseract/tesseract.ts";
import { encodeTiff } from "../read/tesseract/tiff.ts";
import { longestLines, type Print, pictureOf } from "./ink.ts";
import { CERTAIN, type Look } from "./look.ts";
import { confidenceOf, type ScanWord } from "./types.ts";

/** A language, and the angle at which its text runs. */
export interface Setting {
  language: string;
  angle: number;
}

interface Trial extends Setting {
  script: string;
  words: Pick<ScanWord, "text" | "confidence">[];
  confidence: number;
}

/** About three lines. */
const SAMPLE_LETTERS = 170;
const ONE_LINE = 7;
/** A model is this sure only of its own script. */
const CONVINCING = 0.68;
/** A look that is less probable than this is tried only while nothing has been legible. */
const PLAUSIBLE = 0.03;
const LEGIBLE = 0.5;
const MOST_LOOKS = 5;
const MOST_LANGUAGES = 3;
/** A language must know this many more words than one that is commoner. */
const MARGIN = 1.5;

/** The installed languages of a script, or failing those its models. */
export function installedFor(installed: readonly string[], script: string): string[] {
  const all = languagesOf(script).filter((language) => installed.includes(language));
  const languages = all.filter((name) => !/[A-Z]/.test(name));
  return languages.length > 0 ? languages : all;
}

/** Tesseract would pass over a missing language with a warning, and read the page wrongly in the others. */
export function requireLanguages(wanted: readonly string[], installed: readonly string[]): void {
  const missing = wanted.filter((language) => !installed.includes(language));
  if (missing.length === 0) return;
  throw new InputError(
    `Tesseract has no language ${missing.join(" or ")}. Install ${missing.map(packageOf).join(" and ")}, ` +
      "or correct OCR_LANG or --ocr-lang.",
  );
}

/** The commonest installed language of the script that the document's own text is in, or else of any script. */
export function languageOfText(maps: readonly FontMap[], installed: readonly string[]): string {
  const letters = maps.flatMap((map) => [...map.values()].flatMap(({ text }) => text.match(/\p{L}/u) ?? [])).join("");
  const count = (script: string): number => letters.match(new RegExp(`\\p{Script=${script}}`, "gu"))?.length ?? 0;
  const own = OCR_SCRIPTS.filter((script) => script !== "Latin" && count(script) > 0.3 * letters.length);
  return [...own, ...OCR_SCRIPTS].flatMap((script) => installedFor(installed, script))[0] ?? "eng";
}

/** The languages by how many of the words their lists hold. */
function byKnownWords(languages: readonly string[], { words }: Trial): string[] {
  if (languages.length < 2) return [...languages];
  const texts = words.flatMap(({ text }) => text.normalize().match(/[\p{L}\p{M}]{2,}/gu) ?? []);
  const scores = languages.map((language, rank) => {
    const list = readWordList(language);
    const known = texts.filter((text) => {
      const reached = list?.follow(text);
      return reached?.length === text.length && reached.place.endsWord;
    });
    return { language, score: known.length - (rank > 0 ? MARGIN : 0) };
  });
  return scores.sort((a, b) => b.score - a.score).map(({ language }) => language);
}

/** Tries languages on a few lines of one picture. */
export class LanguageFinder {
  /** Why Tesseract gave no answer. After that it is not asked again. */
  failure: OcrFailure | undefined;
  private readonly print: Print;
  private readonly installed: readonly string[];
  private readonly options: RunOptions;

  constructor(print: Print, installed: readonly string[], options: RunOptions) {
    this.print = print;
    this.installed = installed;
    this.options = options;
  }

  /** Undefined where no installed language can read the print. */
  async find(looks: readonly Look[]): Promise<Setting | undefined> {
    const [only, other] = installedFor(this.installed, looks[0].script);
    if (only && !other && looks[0].probability >= CERTAIN) return { language: only, angle: looks[0].angle };
    let best: Trial | undefined;
    const available = looks.filter(({ script }) => installedFor(this.installed, script).length > 0);
    for (const { script, angle, probability } of available.slice(0, MOST_LOOKS)) {
      if (best && best.confidence >= (probability < PLAUSIBLE ? LEGIBLE : CONVINCING)) break;
      const trial = await this.try(script, installedFor(this.installed, script)[0], angle);
      if (!best || trial.confidence > best.confidence) best = trial;
    }
    if (!best) return undefined;
    const first = best;
    const languages = byKnownWords(installedFor(this.installed, first.script), first);
    if (first.confidence >= CONVINCING) return { language: languages[0], angle: first.angle };
    // Words that were misread tell little. The language may have letters that the first lacks.
    for (const language of languages.filter((each) => each !== first.language).slice(0, MOST_LANGUAGES)) {
      const trial = await this.try(first.script, language, first.angle);
      if (trial.confidence > best.confidence) best = trial;
      if (best.confidence >= CONVINCING) break;
    }
    return best.confidence > 0 ? { language: best.language, angle: best.angle } : undefined;
  }

  private async try(script: string, language: string, angle: number): Promise<Trial> {
    const pictures = longestLines(this.print, SAMPLE_LETTERS).map((line) => pictureOf(this.print, line));
    if (angle !== this.print.angle) for (const { pixels } of pictures) pixels.reverse();
    const settings = { ...this.options, languages: [language], psm: ONE_LINE, variables: { tessedit_do_invert: "0" } };
    const outcome = this.failure ?? (await recognise(encodeTiff(pictures), settings));
    if (outcome.status !== "ok") this.failure = outcome;
    const words = outcome.status === "ok" ? outcome.words : [];
    return { script, language, angle, words, confidence: confidenceOf(words) };
  }
}
