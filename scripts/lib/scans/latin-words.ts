// Latin words among those of another script. Given both languages, Tesseract takes half as long again and turns some
// right words into Latin ones, so only the words that it was unsure of, and that look Latin, are read again.
import { union } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";
import { type OcrWord, type RunOptions, recognise } from "../read/tesseract/tesseract.ts";
import { encodeTiff } from "../read/tesseract/tiff.ts";
import { cut, findPrint } from "./ink.ts";
import { looksOf } from "./look.ts";
import type { Crop } from "./render.ts";
import { confidenceOf } from "./types.ts";

const UNSURE = 0.75;
/** The Latin reading must be this sure, and this much surer than the other. */
const SURE = 0.85;
const SURER = 0.15;
/** One word tells little of its script, so Latin need only be among this many looks. */
const LIKELIEST = 4;
/** An ASCII digit beside a letter, a mark or another script's digit. */
const MIXED = /\d[^\0-\x7F\p{P}]|[^\0-\x7F\p{P}]\d/u;
const ONE_LINE = 7;

/** Models read Latin letters as digits, at times surely. A plain number is suspect only beside another suspect word. */
function isSuspect(words: readonly OcrWord[], at: number): boolean {
  const isOdd = (word: OcrWord | undefined): boolean => !!word && (word.confidence < UNSURE || MIXED.test(word.text));
  return isOdd(words[at]) || (/\d/.test(words[at].text) && (isOdd(words[at - 1]) || isOdd(words[at + 1])));
}

/** The runs of neighbouring words that may be misread Latin. */
function unsureRuns(words: readonly OcrWord[]): OcrWord[][] {
  const runs: OcrWord[][] = [];
  for (const [at, word] of words.entries()) {
    if (!isSuspect(words, at)) continue;
    const [run, before] = [runs.at(-1), words[at - 1]];
    const sameLine = before?.line === word.line && before.paragraph === word.paragraph && before.block === word.block;
    if (sameLine && run?.at(-1) === before) run.push(word);
    else runs.push([word]);
  }
  return runs;
}

function mayBeLatin(picture: Bitmap, dpi: number): boolean {
  const print = findPrint(picture, dpi);
  return (
    print.length > 0 &&
    looksOf(print)
      .slice(0, LIKELIEST)
      .some(({ script }) => script === "Latin")
  );
}

/** The words, with those in their place that `language` reads better. */
export async function withLatinWords(
  words: OcrWord[],
  { bitmap, dpi }: Crop,
  language: string,
  options: RunOptions,
): Promise<OcrWord[]> {
  const runs = unsureRuns(words).flatMap((run) => {
    const box = union(
      run.map(({ left, top, width, height }) => ({ x0: left, y0: top, x1: left + width, y1: top + height })),
    );
    const margin = Math.round(0.15 * (box.y1 - box.y0));
    const room = { x0: box.x0 - margin, y0: box.y0 - margin, x1: box.x1 + margin, y1: box.y1 + margin };
    const picture = cut(bitmap, room);
    return mayBeLatin(picture, dpi) ? { run, box: room, picture } : [];
  });
  if (runs.length === 0) return words;
  const settings = { ...options, languages: [language], psm: ONE_LINE, variables: { tessedit_do_invert: "0" } };
  const outcome = await recognise(encodeTiff(runs.map(({ picture }) => picture)), settings);
  const replacements = new Map<OcrWord, OcrWord[]>();
  for (const [picture, latin] of Map.groupBy(outcome.status === "ok" ? outcome.words : [], (word) => word.page)) {
    const { run, box } = runs[picture - 1];
    const hasDigits = run.some(({ text }) => /\d/.test(text));
    const isBetter = confidenceOf(latin) >= Math.max(SURE, hasDigits ? 0 : confidenceOf(run) + SURER);
    if (!isBetter || !latin.some(({ text }) => /\p{L}{2}/u.test(text))) continue;
    const { block, paragraph, line } = run[0];
    for (const word of run) replacements.set(word, []);
    const placed = latin.map((word) => ({
      ...word,
      block,
      paragraph,
      line,
      left: word.left + box.x0,
      top: word.top + box.y0,
    }));
    replacements.set(run[0], placed);
  }
  return words.flatMap((word) => replacements.get(word) ?? word);
}
