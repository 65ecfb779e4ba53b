import { serialize } from "node:v8";
import { readInput, readText, writeIfChanged } from "../files.ts";
import { readMap } from "../maps/read.ts";
import type { FontMap } from "../maps/types.ts";
import { MendedDocument } from "../mend/document.ts";
import type { Gathered } from "../mend/infer.ts";
import { openPdf, type Pdf } from "../pdf/open.ts";
import { recognisedLines } from "../routing/scans.ts";
import type { Scan } from "../routing/types.ts";
import type { Survey } from "../survey/types.ts";
import { Decoder } from "../text/decoder.ts";
import { type PlainText, plainText } from "../text/plain-text.ts";
import { documentFile, INPUT, OUT, VALID } from "./folders.ts";
import type { Input } from "./inputs.ts";
import { readGathered, readIntermediate, readSurvey } from "./intermediates.ts";
import type { Settings } from "./settings.ts";
import type { CorpusUnit, DocumentUnit, FontUnit, Task, Unit } from "./tasks.ts";
import { combine, type FontVerdict, readVerdict } from "./verdicts.ts";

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
  private readonly held: Map<string, unknown>;

  /** Jobs that read the same files may share what they have `held`. */
  constructor(unit: U, { settings, facts }: Pick<Task, "settings" | "facts">, held = new Map<string, unknown>()) {
    this.held = held;
    this.unit = unit;
    this.settings = settings;
    this.facts = facts;
  }

  write(path: string, data: string | Uint8Array): void {
    writeIfChanged(path, data);
    this.written.push(path);
  }

  /** Writes plain data for a later stage, and returns the bytes. */
  store(path: string, value: unknown): Uint8Array {
    const bytes = serialize(value);
    this.write(path, bytes);
    this.held.set(path, value);
    return bytes;
  }

  load<T>(path: string): T {
    return this.once(path, () => readIntermediate(path));
  }

  surveyOf({ id }: Input): Survey {
    return this.once(`survey ${id}`, () => readSurvey(id));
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
    return this.once("pdf", () => openPdf(readInput(`${INPUT}/${this.input.file}`), this.settings.passwords));
  }

  survey(): Survey {
    return this.surveyOf(this.input);
  }

  gathered(): Gathered {
    return this.once("gathered", () => readGathered(this.input.id));
  }

  /** The valid map of each of the survey's fonts. */
  maps(): FontMap[] {
    return this.once("maps", () => this.survey().fonts.map((font) => readMap(readText(`${VALID}/${font.id}.toml`))));
  }

  decoder(): Decoder {
    return this.once("decoder", () => new Decoder(this.survey(), this.maps()));
  }

  /** What OCR made of the scanned pages and regions. */
  scans(): Scan[] {
    return this.facts["read-scans"] ? this.load(documentFile(this.input.id, "scans")) : [];
  }

  text(): PlainText {
    return this.once("text", () =>
      plainText(this.survey(), this.decoder(), { recognised: recognisedLines(this.scans()) }),
    );
  }

  document(): Promise<MendedDocument> {
    return this.once(
      "document",
      async () => new MendedDocument(await this.pdf(), this.survey(), this.maps(), this.gathered().evidence),
    );
  }
}

export class FontJob extends Job<FontUnit> {
  /** What the documents that draw the font conclude together. */
  verdict(): FontVerdict {
    const { font, users } = this.unit;
    return this.once(`verdict ${font}`, () =>
      combine(users.map(({ verdict }) => readVerdict(this.load(verdict), font))),
    );
  }

  /** The survey of the first document that draws the font, and the font in it. */
  surveyed(): { survey: Survey; font: Survey["fonts"][number] } {
    const survey = this.surveyOf(this.unit.users[0].input);
    return { survey, font: survey.fonts[survey.fonts.findIndex((font) => font.id === this.unit.font)] };
  }
}

export type CorpusJob = Job<CorpusUnit>;
