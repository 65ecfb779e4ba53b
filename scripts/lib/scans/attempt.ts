// One reading of a rendered region by Tesseract.
import { area, type Box, intersection, transformBox, union } from "../base/geometry/box.ts";
import { encodePgm } from "../base/raster/encode.ts";
import { type OcrFailure, type OcrWord, type RunOptions, recognise } from "../read/tesseract/tesseract.ts";
import { withLatinWords } from "./latin-words.ts";
import { hasDarkGround, liftRules } from "./picture.ts";
import type { Crop } from "./render.ts";
import { confidenceOf, nothingRead, type OcrPlan, type OcrResult, type Region, type ScanWord } from "./types.ts";

/** Below this confidence a page is tried again, and a line in a picture is taken for part of the drawing. */
export const GOOD = 0.7;
const LEAST_WORDS = 6;
const STATUS = { missing: "unavailable", hung: "timeout", crashed: "failed" } as const;

export interface AttemptOptions extends RunOptions {
  /** Where the page has text of its own. */
  known: readonly Box[];
  /** The language for Latin words among those of another script. */
  latin?: string;
}

export function failed(plan: OcrPlan, { status, message }: OcrFailure): OcrResult {
  return nothingRead(plan, STATUS[status], message);
}

function joinedWord(parts: OcrWord[], place: (box: Box) => Box): ScanWord {
  const boxes = parts.map(({ left, top, width, height }) => ({
    x0: left,
    y0: top,
    x1: left + width,
    y1: top + height,
  }));
  const text = parts
    .map((part) => part.text)
    .join("")
    .replace(/[\u200E\u200F]/g, "")
    // Tesseract gives Thai sara am in two parts.
    .replace(/\u0E4D([\u0E48-\u0E4B]?)\u0E32/g, "$1\u0E33");
  return { text: text.normalize(), confidence: confidenceOf(parts), box: place(union(boxes)) };
}

function intoLines(words: OcrWord[], place: (box: Box) => Box): ScanWord[][] {
  const lines = Map.groupBy(words, ({ block, paragraph, line }) => `${block} ${paragraph} ${line}`);
  return [...lines.values()].map((line) => {
    const groups: OcrWord[][] = [];
    for (const word of line) {
      if (word.joined && groups.length > 0) groups[groups.length - 1].push(word);
      else groups.push([word]);
    }
    return groups.map((parts) => joinedWord(parts, place)).filter((word) => word.text);
  });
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

/** The strokes of a drawing read as bars and lone letters. */
function readsAsText(words: readonly ScanWord[]): boolean {
  const real = words.filter(({ text }) => /[\p{L}\p{N}].*[\p{L}\p{M}\p{N}]|\p{Lo}/u.test(text));
  const letters = real.reduce((sum, { text }) => sum + text.length, 0);
  // Without spaces, a few words may be several lines.
  return Math.max(real.length, letters / 10) >= Math.max(LEAST_WORDS, 0.4 * words.length);
}

/** `crop` was rendered at the plan's angle. Its rules are painted out. */
export async function attempt(region: Region, crop: Crop, plan: OcrPlan, options: AttemptOptions): Promise<OcrResult> {
  const { bitmap, dpi, toDisplay } = crop;
  const place = (box: Box): Box => transformBox(toDisplay, box);
  const rules = liftRules(bitmap, dpi).map(place);
  // Tesseract would read each line that it is unsure of a second time, as light on dark.
  const variables = { tessedit_do_invert: hasDarkGround(bitmap, dpi) ? "1" : "0" };
  const outcome = await recognise(encodePgm(bitmap), { ...options, ...plan, dpi, variables });
  if (outcome.status !== "ok") return failed(plan, outcome);
  const turn = turnOf(outcome.words);
  const found =
    options.latin && turn === 0 ? await withLatinWords(outcome.words, crop, options.latin, options) : outcome.words;
  const isNew = ({ box }: ScanWord): boolean =>
    options.known.every((other) => area(intersection(box, other)) < 0.3 * area(box));
  // In a ruled table that reads well as a whole, a poor line is still a row.
  const keepsAll = region.whole || (rules.length > 3 && confidenceOf(found) >= GOOD);
  const lines = intoLines(found, place)
    .map((line) => line.filter(isNew))
    .filter((line) => line.length > 0 && (keepsAll || confidenceOf(line) >= GOOD));
  const words = lines.flat();
  const empty = nothingRead({ ...plan, dpi }, "empty");
  if (region.whole ? words.length === 0 : !readsAsText(words)) return empty;
  const characters = words.reduce((sum, word) => sum + word.text.length, 0);
  const quality = { words: words.length, characters, confidence: confidenceOf(words) };
  const angle = (plan.angle + turn) % 360;
  return { lines, rules, attempt: { ...empty.attempt, ...quality, angle, status: "completed" } };
}
