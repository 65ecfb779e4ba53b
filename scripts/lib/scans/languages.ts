// Which of Tesseract's languages a scan is read in. Its look proposes scripts, a few of its lines read in each confirm
// one, and the word lists choose among the languages of that script.
import { InputError } from "../base/errors.ts";
import { readWordList, type WordList } from "../infer/ocr/word-list.ts";
import type { FontMap } from "../maps/types.ts";
import { languagesOf, OCR_SCRIPTS, packageOf } from "../read/tesseract/languages.ts";
import { type OcrFailure, type RunOptions, recognise } from "../read/tesseract/tesseract.ts";
import { encodeTiff } from "../read/tesseract/tiff.ts";
import { longestLines, type Print, pictureOf } from "./ink.ts";
import { CERTAIN, type Look } from "./look.ts";
import { confidenceOf, type ScanWord } from "./types.ts";

/** A language, and the angle at which its text runs. */
interface Setting {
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
const PLAUSIBLE = 0.005;
const MOST_LOOKS = 8;
const MOST_LANGUAGES = 4;
const FEWEST_WORDS = 10;
/** The right language's list holds at least this share of the words, if they were read rightly, or leads by it. */
const KNOWN = 0.35;
/** With this share, the commonest language needs no rival. */
const CONCLUSIVE = 0.9;
/** Below this confidence the words may not have been. */
const WELL_READ = 0.85;
/** A language must be read this much more surely than one that knows more of the words. */
const SURER = 0.07;
/** A long list holds many words by chance, so a word counts this much more in a list of half the length. */
const RARITY = 0.1;
/** A language must know this much more of the words than the commonest of its script. */
const MARGIN = 0.1;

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

/** The share of the words that a list holds. */
function shareIn(list: WordList | undefined, words: readonly string[]): number {
  const known = words.filter((word) => {
    const reached = list?.follow(word);
    return reached?.length === word.length && reached.place.endsWord;
  });
  return known.length / Math.max(FEWEST_WORDS, words.length);
}

/** The languages by how well their lists know the words, the best first. */
function byKnownWords(languages: readonly string[], { script, words }: Trial): { language: string; share: number }[] {
  const texts = words.flatMap(({ text }) => text.normalize().match(/[\p{L}\p{M}]{2,}/gu) ?? []);
  if (languages.length === 1 || (script !== "Han" && shareIn(readWordList(languages[0]), texts) >= CONCLUSIVE))
    return [{ language: languages[0], share: 1 }];
  const lists = languages.map(readWordList);
  const longest = Math.max(...lists.map((list) => list?.size ?? 1));
  const shares = lists.map((list, rank) => {
    const weight = 1 + RARITY * Math.log2(longest / (list?.size || longest));
    return { language: languages[rank], share: weight * shareIn(list, texts) - (rank > 0 ? MARGIN : 0) };
  });
  return shares.sort((a, b) => b.share - a.share);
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
    let likeliest: Trial | undefined;
    const available = looks.filter(({ script }) => installedFor(this.installed, script).length > 0);
    for (const { script, angle, probability } of available.slice(0, MOST_LOOKS)) {
      if (likeliest && probability < PLAUSIBLE) break;
      const trial = await this.try(script, installedFor(this.installed, script)[0], angle);
      if (trial.confidence >= CONVINCING) return { language: await this.languageOf(trial), angle };
      likeliest ??= trial;
    }
    // Some models, the Thai one above all, are half sure of anything. So only a convincing trial overrules the look.
    return likeliest?.confidence ? { language: await this.languageOf(likeliest), angle: likeliest.angle } : undefined;
  }

  /** Chooses among the languages of the script in which `first` was read. */
  private async languageOf(first: Trial): Promise<string> {
    const ranked = byKnownWords(installedFor(this.installed, first.script), first);
    const [{ language: likeliest, share }, second] = ranked;
    const isKnown = (share >= KNOWN && first.confidence >= WELL_READ) || share - (second?.share ?? 0) >= KNOWN;
    if (!second || (isKnown && first.script !== "Han")) return likeliest;
    // Words that were misread or wrongly cut tell little. The language may have letters that the first lacks.
    let best: Trial | undefined;
    for (const { language } of ranked.slice(0, MOST_LANGUAGES)) {
      const trial = language === first.language ? first : await this.try(first.script, language, first.angle);
      if (!best || trial.confidence > best.confidence + SURER) best = trial;
      if (best.confidence > WELL_READ + SURER / 2) break;
    }
    return (best ?? first).language;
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
