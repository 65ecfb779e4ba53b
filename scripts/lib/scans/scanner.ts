// Reads a document's scanned regions, in as few attempts as will do.
import { messageOf } from "../base/errors.ts";
import type { Box } from "../base/geometry/box.ts";
import { once } from "../base/memo.ts";
import { OCR_SCRIPTS, packageFor } from "../read/tesseract/languages.ts";
import { listLanguages, type OcrFailure } from "../read/tesseract/tesseract.ts";
import { attempt, failed, GOOD } from "./attempt.ts";
import { Glancer, printIn, SOME_PRINT } from "./glance.ts";
import type { Print } from "./ink.ts";
import { installedFor, LanguageFinder, languageOfText, requireLanguages } from "./languages.ts";
import { CERTAIN, looksOf } from "./look.ts";
import { type Candidates, findCandidates, textBoxes } from "./regions.ts";
import type { Scannable } from "./scans.ts";
import {
  isFailure,
  nothingRead,
  type OcrPlan,
  type OcrResult,
  type OcrSettings,
  type Region,
  type Scan,
} from "./types.ts";

/** Below this confidence it is noise, or another script. */
const LEGIBLE = 0.45;
/** Below this the lines may have been cut wrongly. Some models are seldom surer of clean print. */
const POOR = 0.6;
/** Below this it may be a kindred script, such as Gurmukhi read as Devanagari. */
const UNMISTAKABLE = 0.8;
/** A page with fewer words may be a poster, most of whose text was taken for pictures. */
const SPARSE = 20;
/** In characters. */
const SHORT_LINE = 8;
/** Where in the document the language is looked for, and how many letters on a page end the search. */
const SAMPLED = [0.5, 0.25, 0.75, 0, 0.99];
const ENOUGH_LETTERS = 300;
const SAMPLE_DPI = 200;
/** So many letters that were not read well may be a passage in another script. */
const PASSAGE = 30;

/** What holds for the whole document. */
interface Setup extends Pick<OcrPlan, "languages" | "angle"> {
  installed: string[];
  failure?: OcrFailure;
}

/** The one that read the most with confidence. */
function best(results: OcrResult[]): OcrResult {
  const merit = ({ attempt }: OcrResult): number => attempt.characters * attempt.confidence ** 4;
  return results.reduce((winner, result) => (merit(result) > merit(winner) ? result : winner));
}

/** Tesseract may have missed the page's lines. It cuts some Myanmar pages into upright strips. */
function isBadlyCut({ attempt: { confidence, words, characters }, lines }: OcrResult): boolean {
  return confidence < POOR || words < SPARSE || characters < SHORT_LINE * lines.length;
}

function latinShare({ lines }: OcrResult): number {
  const words = lines.flat();
  return words.filter(({ text }) => /\p{Script=Latin}/u.test(text)).length / words.length;
}

function scanOf(region: Region, results: OcrResult[]): Scan {
  const { attempt, lines, rules } = best(results);
  attempt.selected = attempt.status === "completed";
  return { ...region, attempts: results.map((each) => each.attempt), lines, rules };
}

export class Scanner {
  private readonly document: Scannable;
  private readonly settings: OcrSettings;
  private readonly glancer: Glancer;
  private readonly setup = once(() => this.findSetup());

  constructor(document: Scannable, settings: OcrSettings) {
    this.document = document;
    this.settings = settings;
    this.glancer = new Glancer(document.pdf);
  }

  close(): Promise<void> {
    return this.glancer.renderer.close();
  }

  async read(candidates: Candidates): Promise<Scan[]> {
    // A language that is missing fails the document, and not one region.
    if (this.settings.enabled && this.settings.languages) await this.setup();
    const whole = await this.wholeScan(candidates);
    const scans: Scan[] = [];
    for (const region of whole ? [whole] : candidates.pictures) {
      const { dpi, psm = region.whole ? 3 : 6, languages = [] } = this.settings;
      const plan = { dpi, psm, languages, angle: 0 };
      try {
        scans.push(await this.readRegion(region, plan));
      } catch (error) {
        const message = `the page could not be rendered (${messageOf(error)}). Export the PDF again.`;
        scans.push(scanOf(region, [nothingRead(plan, "failed", message)]));
      }
    }
    return scans;
  }

  private ownText({ page }: Region): Box[] {
    return textBoxes(this.document.survey, page);
  }

  /** A page that cannot be rendered counts as a scan, so that its failure is reported. */
  private async wholeScan({ whole, doubtful }: Candidates): Promise<Region | undefined> {
    if (!whole || !doubtful) return whole;
    return (await this.glancer.isScan(whole, this.ownText(whole)).catch(() => true)) ? whole : undefined;
  }

  private async readRegion(region: Region, unset: OcrPlan): Promise<Scan> {
    const known = this.ownText(region);
    const illustration = (): Scan =>
      scanOf({ ...region, whole: false }, [nothingRead(unset, "not_invoked", "the picture does not look like print")]);
    const hasPrint = once(() => this.glancer.hasPrint(region, known));
    if (!this.settings.enabled) {
      if (region.whole && !(await hasPrint())) return illustration();
      return scanOf(region, [nothingRead(unset, "not_invoked", "OCR is off. Turn it on.")]);
    }
    if (!region.whole && !(await hasPrint())) return illustration();
    const { languages, angle, installed, failure } = await this.setup();
    const plan = { ...unset, languages, angle: region.whole ? angle : 0 };
    const results = failure ? [failed(plan, failure)] : await this.attempts(region, plan, installed);
    const { confidence } = best(results).attempt;
    // What Tesseract makes of a drawing is kept only if it is sure.
    if (region.whole && confidence < GOOD && !(await hasPrint())) return illustration();
    const missing =
      region.whole && confidence < UNMISTAKABLE && !failure ? await this.missingScript(region, installed) : undefined;
    if (confidence >= LEGIBLE && !missing) return scanOf(region, results);
    const remedy = missing
      ? `It looks like ${missing}: install ${packageFor(missing)}.`
      : "Give its language with OCR_LANG.";
    const message = `OCR could not make it out. ${remedy}`;
    const illegible = results.map((each) =>
      isFailure(each.attempt.status) ? each : nothingRead(each.attempt, "empty", message),
    );
    return scanOf(region, illegible);
  }

  private async attempts(region: Region, first: OcrPlan, installed: string[]): Promise<OcrResult[]> {
    const { policy, fallbackDpi, fallbackPsm, languages: given } = this.settings;
    const results: OcrResult[] = [];
    const latin = installedFor(installed, "Latin");
    const run = async (plan: OcrPlan): Promise<void> => {
      const hasLatin = given || plan.languages.some((language) => latin.includes(language));
      const options = { ...this.settings, known: this.ownText(region), latin: hasLatin ? undefined : latin[0] };
      results.push(await attempt(region, await this.glancer.crop(region, plan.dpi, plan.angle), plan, options));
    };
    const mayRetry = (): boolean => policy === "bounded" && results.every(({ attempt }) => !isFailure(attempt.status));
    await run(first);
    const isMostlyLatin =
      !given && latin.length > 0 && !latin.includes(first.languages[0]) && latinShare(results[0]) > 0.5;
    const asLatin = isMostlyLatin && { ...first, languages: [latin[0], ...first.languages] };
    const other = mayRetry() && (asLatin || (await this.otherPlan(region, results[0], first, installed)));
    if (other) await run(other);
    const { languages, angle } = best(results).attempt;
    if (region.whole && mayRetry() && isBadlyCut(best(results)))
      await run({ dpi: fallbackDpi, psm: fallbackPsm, languages, angle });
    return results;
  }

  /** Another language or angle, where much of the region was read badly and has the look of one. */
  private async otherPlan(
    region: Region,
    { lines, attempt }: OcrResult,
    plan: OcrPlan,
    installed: string[],
  ): Promise<OcrPlan | undefined> {
    const words = lines.flat();
    const good = words.filter(({ confidence }) => confidence >= GOOD);
    if (good.length > 0.75 * words.length) return undefined;
    const isPoor = attempt.confidence < GOOD && good.length < words.length / 2;
    const print = await this.printOf(region, isPoor ? [] : good.map(({ box }) => box));
    if (print.length < (isPoor ? SOME_PRINT : PASSAGE)) return undefined;
    const looks = looksOf(print);
    const isRead = installedFor(installed, looks[0].script).some((language) => plan.languages.includes(language));
    if (isRead && looks[0].angle === attempt.angle) return undefined;
    if (this.settings.languages)
      return looks[0].angle === attempt.angle ? undefined : { ...plan, angle: looks[0].angle };
    const found = await new LanguageFinder(print, installed, this.settings).find(looks.slice(0, 3));
    if (!found || (found.angle === attempt.angle && plan.languages.includes(found.language))) return undefined;
    const kept = good.length > words.length / 5 ? plan.languages : [];
    return { ...plan, languages: [...new Set([found.language, ...kept])], angle: found.angle };
  }

  private async printOf(region: Region, read: Box[] = []): Promise<Print> {
    return printIn(await this.glancer.crop(region, SAMPLE_DPI), [...this.ownText(region), ...read]);
  }

  /** The script that the region surely has, if Tesseract has no language for it. */
  private async missingScript(region: Region, installed: string[]): Promise<string | undefined> {
    if (this.settings.languages || OCR_SCRIPTS.every((script) => installedFor(installed, script).length > 0))
      return undefined;
    const [{ script, probability }] = looksOf(await this.printOf(region));
    return probability >= CERTAIN && installedFor(installed, script).length === 0 ? script : undefined;
  }

  private async findSetup(): Promise<Setup> {
    const listed = await listLanguages(this.settings);
    const given = this.settings.languages;
    if (listed.status !== "ok") return { languages: given ?? [], angle: 0, installed: [], failure: listed };
    const installed = listed.languages;
    if (given) {
      requireLanguages(given, installed);
      return { languages: given, angle: 0, installed };
    }
    const print = await this.samplePrint();
    const finder = print && new LanguageFinder(print, installed, this.settings);
    const found = print && (await finder?.find(looksOf(print)));
    const language = found?.language ?? languageOfText(this.document.maps, installed);
    return { languages: [language], angle: found?.angle ?? 0, installed, failure: finder?.failure };
  }

  /** The fullest of a few scanned pages. They are the same whichever pages were asked for, and so is each page's text. */
  private async samplePrint(): Promise<Print | undefined> {
    const { pdf, survey } = this.document;
    const all = survey.pages.map((_, index) => findCandidates(pdf, survey, index)).filter(({ whole }) => whole);
    let fullest: Print | undefined;
    for (const at of new Set(SAMPLED.map((share) => Math.floor(share * all.length)))) {
      const region = all[at] && (await this.wholeScan(all[at]));
      const print = region && (await this.printOf(region).catch(() => undefined));
      if (print && print.length > (fullest?.length ?? SOME_PRINT)) fullest = print;
      if (fullest && fullest.length >= ENOUGH_LETTERS) break;
    }
    return fullest;
  }
}
