// Reads many small pictures in one process, and remembers the answers.
import { Cache, type CacheKey } from "../../base/cache.ts";
import type { Bitmap } from "../../base/raster/bitmap.ts";
import { tesseractSignature } from "../../read/tesseract/installation.ts";
import {
  listLanguages,
  type OcrFailure,
  type Outcome,
  type RunOptions,
  recognise,
} from "../../read/tesseract/tesseract.ts";
import { encodeTiff } from "../../read/tesseract/tiff.ts";

export interface Line {
  text: string;
  confidence: number;
}

/** Tesseract's "raw line": the picture goes to the model as it is, with no search for lines in it. */
const RAW_LINE = 13;
/** A picture takes about a hundredth of a second. */
const seconds = (pictures: number): number => 20 + pictures / 4;

/** After one failure it starts no more processes, and `failure` says why. */
export class LineReader {
  failure: OcrFailure | undefined;
  private readonly options: RunOptions;
  private readonly cache: Cache<Line[]>;
  private readonly signature = tesseractSignature();

  /** `remembers` is false for a locked document, of which nothing may stay in the cache. */
  constructor(options: RunOptions = {}, remembers = true) {
    this.options = options;
    this.cache = new Cache("ocr", remembers);
  }

  private async cached(
    question: CacheKey,
    ask: () => Promise<Outcome<{ answer: Line[] }>>,
  ): Promise<Line[] | undefined> {
    const key = [`${this.options.executable} ${this.signature}`, ...question];
    const known = this.cache.get(key);
    if (known) return known;
    const outcome = this.failure ?? (await ask());
    if (outcome.status !== "ok") {
      this.failure = outcome;
      return undefined;
    }
    this.cache.set(key, outcome.answer);
    return outcome.answer;
  }

  async languages(): Promise<string[]> {
    const outcome = await listLanguages(this.options);
    if (outcome.status !== "ok") this.failure = outcome;
    return outcome.status === "ok" ? outcome.languages : [];
  }

  /** One line for each picture; it is empty where nothing was read. */
  async read(pictures: readonly Bitmap[], language: string): Promise<Line[]> {
    const blank = (): Line[] => pictures.map(() => ({ text: "", confidence: 0 }));
    if (pictures.length === 0) return [];
    const image = encodeTiff(pictures);
    const lines = await this.cached([language, image], async () => {
      const settings = { languages: [language], psm: RAW_LINE, variables: { tessedit_do_invert: "0" } };
      const outcome = await recognise(image, { seconds: seconds(pictures.length), ...this.options, ...settings });
      if (outcome.status !== "ok") return outcome;
      const answer = blank();
      for (const { page, text, confidence } of outcome.words) {
        const line = answer[page - 1];
        if (line)
          answer[page - 1] = {
            text: line.text + text,
            confidence: line.text ? (line.confidence + confidence) / 2 : confidence,
          };
      }
      return { status: "ok", answer };
    });
    return lines ?? blank();
  }
}
