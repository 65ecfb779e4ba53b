// Reads one region with Tesseract, in as few attempts as will do.

import { messageOf } from "../base/errors.ts";
import { area, type Box, intersection, transformBox } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";
import { encodePgm } from "../base/raster/encode.ts";
import type { PdfPages } from "../read/pdf/share-pages.ts";
import { listLanguages, type OcrWord, recognise } from "../read/tesseract/tesseract.ts";
import { installedFor, LATIN } from "./languages.ts";
import { liftRules, looksPrinted } from "./picture.ts";
import { Renderer } from "./render.ts";
import { storedPicture } from "./stored-picture.ts";
import { isFailure, type OcrAttempt, type OcrSettings, type Region, type Scan, type ScanWord } from "./types.ts";
import { joinUnspaced } from "./unspaced.ts";

/** Below this confidence a page is tried again, and a line in a picture is taken for part of the drawing. */
const GOOD = 0.7;
/** Below this it is noise, or another script. */
const LEGIBLE = 0.45;
const ILLEGIBLE = { status: "empty", message: "OCR could not make it out. Install Tesseract's data for its language." };
const LEAST_WORDS = 6;
/** A page with fewer words may be a poster, most of whose text was taken for pictures. */
const SPARSE = 20;
const GLANCE_DPI = 100;
const STATUS = { missing: "unavailable", hung: "timeout", crashed: "failed" } as const;

type Plan = Pick<OcrAttempt, "dpi" | "psm" | "languages" | "angle">;
type Reading = Pick<Scan, "lines" | "rules"> & { attempt: OcrAttempt };

function confidenceOf(words: readonly Pick<ScanWord, "text" | "confidence">[]): number {
  const length = words.reduce((sum, word) => sum + word.text.length, 0);
  return length && words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / length;
}

/** How much was read with confidence. */
function merit({ attempt }: Reading): number {
  return attempt.characters * attempt.confidence ** 4;
}

function best(readings: Reading[]): Reading {
  return readings.reduce((winner, reading) => (merit(reading) > merit(winner) ? reading : winner));
}

function intoLines(words: OcrWord[], place: (box: Box) => Box): ScanWord[][] {
  const lines = new Map<string, ScanWord[]>();
  for (const { text, confidence, block, paragraph, line, left, top, width, height } of words) {
    const word = {
      text: text.replace(/[\u200E\u200F]/g, "").normalize(),
      confidence,
      box: place({ x0: left, y0: top, x1: left + width, y1: top + height }),
    };
    const key = `${block} ${paragraph} ${line}`;
    if (word.text && !lines.get(key)?.push(word)) lines.set(key, [word]);
  }
  return [...lines.values()];
}

/** Tesseract reads lines that run down or up the picture without saying so. Gives their angle in it. */
function turnOf(words: readonly OcrWord[]): number {
  const long = words.filter((word) => word.text.length > 3);
  if (long.filter((word) => word.height > word.width).length <= long.length / 2) return 0;
  const steps = words
    .slice(1)
    .map((word, at) => (word.line === words[at].line ? Math.sign(word.top - words[at].top) : 0));
  return steps.reduce((sum, step) => sum + step, 0) >= 0 ? 90 : 270;
}

function nothing(plan: Plan, status: OcrAttempt["status"], message?: string): Reading {
  return {
    lines: [],
    rules: [],
    attempt: { ...plan, status, message, words: 0, characters: 0, confidence: 0, selected: false },
  };
}

export class RegionReader {
  readonly renderer: Renderer;
  private readonly pdf: PdfPages;
  private readonly settings: OcrSettings;
  private installed: Promise<string[]> | undefined;

  constructor(pdf: PdfPages, settings: OcrSettings) {
    this.renderer = new Renderer(pdf);
    this.pdf = pdf;
    this.settings = settings;
  }

  languages(): Promise<string[]> {
    this.installed ??= listLanguages(this.settings).then((found) => (found.status === "ok" ? found.languages : []));
    return this.installed;
  }

  /** `taken` is where the page has text of its own. With `explore`, other languages are tried after a poor reading. */
  async read(region: Region, taken: Box[], languages: string[], explore: boolean): Promise<Scan> {
    const { dpi, psm = region.whole ? 3 : 6, policy, fallbackDpi, fallbackPsm } = this.settings;
    const readings = [await this.attempt(region, taken, { dpi, psm, languages, angle: 0 })];
    const isPoor = (sparse = false): boolean =>
      (sparse || best(readings).attempt.confidence < GOOD) &&
      readings.every(({ attempt }) => !isFailure(attempt.status));
    const retry = async (change: Partial<Plan>, sparse = false): Promise<void> => {
      if (isPoor(sparse)) readings.push(await this.attempt(region, taken, { ...best(readings).attempt, ...change }));
    };
    const probes: Reading[] = [];
    if (region.whole && policy === "bounded") {
      if (explore && isPoor() && readings[0].attempt.words >= LEAST_WORDS) {
        probes.push(...(await this.probe(region, readings[0])));
        const winner = probes.length > 0 ? best(probes).attempt : undefined;
        if (winner && winner.confidence >= LEGIBLE) await retry({ languages: [...winner.languages, LATIN] });
      }
      if (readings[0].attempt.words >= LEAST_WORDS) for (const angle of [90, 270, 180]) await retry({ angle });
      await retry({ dpi: fallbackDpi, psm: fallbackPsm }, best(readings).attempt.words < SPARSE);
    }
    const { attempt, lines, rules } = best(readings);
    if (attempt.status === "completed" && attempt.confidence < LEGIBLE) {
      lines.length = 0;
      for (const reading of readings)
        if (reading.attempt.status === "completed") Object.assign(reading.attempt, ILLEGIBLE);
    }
    attempt.selected = attempt.status === "completed";
    return {
      ...region,
      attempts: [readings[0], ...probes, ...readings.slice(1)].map((each) => each.attempt),
      lines,
      rules,
    };
  }

  /** Reads the page's longest line in a language of each script. */
  private async probe(region: Region, first: Reading): Promise<Reading[]> {
    const longest = first.lines.reduce((most, line) => (line.length > most.length ? line : most));
    const { y0, y1 } = longest[longest.length >> 1].box;
    const box = intersection(region.box, { ...region.box, y0: y0 - 1.5 * (y1 - y0), y1: y1 + 1.5 * (y1 - y0) });
    const readings: Reading[] = [];
    for (const language of installedFor(await this.languages()))
      readings.push(await this.attempt({ ...region, box }, [], { ...first.attempt, psm: 6, languages: [language] }));
    return readings;
  }

  private async attempt(region: Region, taken: Box[], { dpi, psm, languages, angle }: Plan): Promise<Reading> {
    const plan = { dpi, psm, languages, angle };
    try {
      if (!region.whole && !looksPrinted(await this.glance(region)))
        return nothing(plan, "not_invoked", "the picture does not look like print");
      return await this.recognise(region, taken, plan);
    } catch (error) {
      return nothing(plan, "failed", `the page could not be rendered (${messageOf(error)}). Export the PDF again.`);
    }
  }

  private async glance(region: Region): Promise<Bitmap> {
    return storedPicture(this.pdf, region) ?? (await this.renderer.crop(region.page, region.box, GLANCE_DPI)).bitmap;
  }

  private async recognise(region: Region, taken: Box[], plan: Plan): Promise<Reading> {
    const { bitmap, dpi, toDisplay } = await this.renderer.crop(region.page, region.box, plan.dpi, plan.angle);
    const place = (box: Box): Box => transformBox(toDisplay, box);
    const rules = liftRules(bitmap, dpi).map(place);
    const outcome = await recognise(encodePgm(bitmap), { ...this.settings, ...plan, dpi });
    if (outcome.status !== "ok") return nothing(plan, STATUS[outcome.status], outcome.message);
    const isNew = ({ box }: ScanWord): boolean =>
      taken.every((other) => area(intersection(box, other)) < 0.3 * area(box));
    // In a ruled table that reads well as a whole, a poor line is still a row.
    const keepsAll = region.whole || (rules.length > 3 && confidenceOf(outcome.words) >= GOOD);
    const lines = intoLines(outcome.words, place)
      .map((line) => line.filter(isNew))
      .filter((line) => line.length > 0 && (keepsAll || confidenceOf(line) >= GOOD));
    const words = lines.flat();
    // The strokes of a drawing read as bars and lone letters.
    const real = words.filter((word) => /[\p{L}\p{N}].*[\p{L}\p{M}\p{N}]|\p{Lo}/u.test(word.text)).length;
    if (region.whole ? words.length === 0 : real < Math.max(LEAST_WORDS, 0.4 * words.length))
      return nothing(plan, "empty");
    const characters = words.reduce((sum, word) => sum + word.text.length, 0);
    const quality = { words: words.length, characters, confidence: confidenceOf(words) };
    const angle = (plan.angle + turnOf(outcome.words)) % 360;
    return {
      lines: lines.map(joinUnspaced),
      rules,
      attempt: { ...plan, dpi, angle, status: "completed", ...quality, selected: false },
    };
  }
}
