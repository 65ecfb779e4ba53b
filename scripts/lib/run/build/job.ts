import { existsSync, rmSync } from "node:fs";
import { serialize } from "node:v8";
import { readInput, readText, writeIfChanged, writeNew } from "../../base/files.ts";
import { Decoder } from "../../decode/decoder.ts";
import { type PlainText, plainText } from "../../decode/plain-text.ts";
import type { MappedFont } from "../../maps/manual.ts";
import { readMap } from "../../maps/read.ts";
import type { FontMap } from "../../maps/types.ts";
import { MendedDocument } from "../../mend/document.ts";
import { type FontVerdict, fontVerdict, inKeyOrder } from "../../mend/font-verdict.ts";
import type { Gathered } from "../../mend/infer.ts";
import { fontsOf } from "../../mend/packed.ts";
import { isSelfSufficient } from "../../mend/pool.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { withoutOcrLayers } from "../../read/pdf/pages.ts";
import type { Survey } from "../../read/survey/types.ts";
import { withCorrections } from "../../scans/corrections.ts";
import { recognisedLines } from "../../scans/scans.ts";
import type { Scan } from "../../scans/types.ts";
import { documentFile, INPUT, OUT, VALID } from "./folders.ts";
import type { Input } from "./inputs.ts";
import { isShort, readGathered, readIntermediate, readSurvey } from "./intermediates.ts";
import type { Settings } from "./settings.ts";
import type { CorpusUnit, DocumentUnit, FontUnit, Task, Unit } from "./tasks.ts";

/** What a stage is given: its unit of work, and the means to write. */
export class Job<U extends Unit = Unit> {
  readonly unit: U;
  readonly settings: Settings;
  readonly facts: Task["facts"];
  /** What this unit's earlier stages failed with. */
  readonly errors: string[] = [];
  /** The files that the running stage has written. */
  written: string[] = [];
  /** A stage sets this when its result should be made again on the next run. */
  provisional = false;
  private readonly isNew: boolean;
  private readonly held: Map<string, unknown>;

  /** Jobs that read the same files may share what they have `held`. */
  constructor(unit: U, { facts, isNew }: Task, settings: Settings, held = new Map<string, unknown>()) {
    this.held = held;
    this.isNew = isNew;
    this.unit = unit;
    this.settings = settings;
    this.facts = facts;
  }

  write(path: string, data: string | Uint8Array): void {
    (this.isNew ? writeNew : writeIfChanged)(path, data);
    this.written.push(path);
  }

  /** Writes plain data for a later stage, and returns the bytes. */
  store(path: string, value: unknown): Uint8Array {
    const bytes = serialize(value);
    this.write(path, bytes);
    this.held.set(path, value);
    return bytes;
  }

  /** Says that there is nothing to store. What an earlier run left must go, or later stages would read it. */
  storeNothing(path: string): void {
    if (existsSync(path)) rmSync(path);
  }

  load<T>(path: string): T {
    return this.once(path, () => readIntermediate(path));
  }

  /** Computes a value once for all the stages of this job. */
  once<T>(key: string, compute: () => T): T {
    if (!this.held.has(key)) this.held.set(key, compute());
    return this.held.get(key) as T;
  }
}

export class DocumentJob extends Job<DocumentUnit> {
  get input(): Input {
    return this.unit.input;
  }

  /** The path of the result NAME + `suffix`. */
  out(suffix: string): string {
    return `${OUT}/${this.input.name}${suffix}`;
  }

  pdf(): Promise<Pdf> {
    return this.once("pdf", async () => {
      const { passwords, redoOcr } = this.settings;
      return withoutOcrLayers(await openPdf(readInput(`${INPUT}/${this.input.file}`), passwords), redoOcr);
    });
  }

  survey(): Promise<Survey> {
    return this.once(`survey ${this.input.id}`, () => readSurvey(this.input, () => this.pdf()));
  }

  gathered(): Promise<Gathered> {
    return this.once("gathered", async () => readGathered(this.input, await this.survey()));
  }

  /** The valid map of each of the survey's fonts. */
  maps(): Promise<FontMap[]> {
    return this.once("maps", async () =>
      (await this.survey()).fonts.map((font) => inKeyOrder(readMap(readText(`${VALID}/${font.id}.toml`)))),
    );
  }

  /**
   * If this short document has just been read and no other is likely to teach it anything, takes its own maps for the valid
   * ones, so that its results can be written while it is at hand. The plan checks afterwards that they were.
   */
  async settleAlone(): Promise<boolean> {
    const { "survey-glyphs": inventory, "gather-evidence": verdict } = this.facts;
    if (!inventory || !verdict || !isShort(await this.pdf()) || !isSelfSufficient({ inventory, verdict })) return false;
    this.once("maps", async () => inventory.fonts.map(({ id }) => fontVerdict(id, [{ inventory, verdict }]).map));
    return true;
  }

  decoder(): Promise<Decoder> {
    return this.once("decoder", async () => new Decoder(await this.survey(), await this.maps()));
  }

  /** What OCR made of the scanned pages and regions, as corrected. */
  scans(): Scan[] {
    const read = this.facts["read-scans"] ? this.load<Scan[]>(documentFile(this.input.id, "scans")) : [];
    return this.once("scans", () => withCorrections(read, this.unit.scanCorrections));
  }

  text(): Promise<PlainText> {
    return this.once("text", async () =>
      plainText(await this.survey(), await this.decoder(), { recognised: recognisedLines(this.scans()) }),
    );
  }

  document(): Promise<MendedDocument> {
    return this.once("document", async () => {
      const { evidence } = await this.gathered();
      return new MendedDocument(await this.pdf(), await this.survey(), await this.maps(), evidence);
    });
  }
}

export class FontJob extends Job<FontUnit> {
  /** What the documents that draw the font conclude together. */
  verdict(): FontVerdict {
    const { font, users } = this.unit;
    return this.once(`verdict ${font}`, () => fontVerdict(font, users));
  }

  mappedFont(): MappedFont {
    return fontsOf(this.unit.users[0].inventory).filter(({ id }) => id === this.unit.font)[0];
  }

  /** What is wrong with the font's manual maps. */
  async manualProblems(): Promise<string[]> {
    if (this.unit.manualFiles.length === 0) return [];
    const { readFontMaps } = await import("../../maps/manual.ts");
    return readFontMaps(this.unit.manualFiles, this.mappedFont()).problems;
  }

  /** The survey of the first document that draws the font, and the font in it. */
  async surveyed(): Promise<{ survey: Survey; font: Survey["fonts"][number] }> {
    const input = this.unit.users[0].document;
    const survey = await this.once(`survey ${input.id}`, () => readSurvey(input));
    return { survey, font: survey.fonts[survey.fonts.findIndex((font) => font.id === this.unit.font)] };
  }
}

export type CorpusJob = Job<CorpusUnit>;
