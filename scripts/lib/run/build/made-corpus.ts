// The corpus as the last make left it, mended again in memory as the manual maps change. The servers read this.
import { existsSync } from "node:fs";
import { codeVersion } from "../../base/edition.ts";
import { InputError } from "../../base/errors.ts";
import { listFiles } from "../../base/files.ts";
import { recentResults } from "../../base/memo.ts";
import { Decoder } from "../../decode/decoder.ts";
import type { ManualMaps, ScanMap } from "../../maps/manual.ts";
import type { FontMap } from "../../maps/types.ts";
import { type Mended, type MendSteps, mend, type Round } from "../../mend/corpus.ts";
import { MendedDocument } from "../../mend/document.ts";
import { type FontVerdict, fontVerdict } from "../../mend/font-verdict.ts";
import { type Gathered, reweigh } from "../../mend/infer.ts";
import type { PackedDocument, PackedVerdict } from "../../mend/packed.ts";
import type { Outside } from "../../mend/pool.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import type { Survey } from "../../read/survey/types.ts";
import { withCorrections } from "../../scans/corrections.ts";
import type { Scan } from "../../scans/types.ts";
import { documentFile, MANUAL } from "./folders.ts";
import { FileHasher } from "./hasher.ts";
import { findInputs, type Input } from "./inputs.ts";
import { readGathered, readIntermediate, readSurvey } from "./intermediates.ts";
import { LEDGER, Ledger } from "./ledger.ts";
import { verdictKey } from "./plan.ts";
import { digest, signature } from "./signatures.ts";
import { ledgerId } from "./steps.ts";

/** A document as it reads with the manual maps as they are now. */
export interface OpenDocument {
  input: Input;
  survey: Survey;
  gathered: Gathered;
  /** One for each of the survey's fonts. */
  verdicts: FontVerdict[];
  maps: FontMap[];
  decoder: Decoder;
}

/** Surveys are large, so only this many stay in memory. */
const KEPT = 16;

/** Changes whenever a manual map does. */
export function manualVersion(): string {
  const paths = listFiles(MANUAL).map((path) => `${MANUAL}/${path}`);
  return digest(paths.join() + signature(paths));
}

function weighingId(input: Input, round: Round): string {
  return ledgerId("weigh-evidence", { kind: "document", input, round });
}

/** One run of make, in the current directory. */
class Made implements MendSteps<Input> {
  readonly version = signature([LEDGER]);
  readonly pdfs: Input[];
  readonly pages: Input[];
  readonly examined = new Map<Input, PackedDocument>();
  /** The last weighing of each document in each round, by its id in the ledger; make's to begin with. */
  private readonly weighed = new Map<string, { key: string; verdict: PackedVerdict }>();
  private readonly loaded = recentResults<Promise<{ survey: Survey; gathered: Gathered }>>(KEPT);

  constructor() {
    const ledger = new Ledger(codeVersion());
    ({ pdfs: this.pdfs, pages: this.pages } = findInputs(new FileHasher(ledger.files)));
    for (const input of this.pdfs) {
      const [surveyed, gathered] = (["survey-glyphs", "gather-evidence"] as const).map((stage) =>
        ledger.last(ledgerId(stage, { kind: "document", input })),
      );
      if (!surveyed?.key.startsWith(input.hash) || !gathered?.outputs.every((path) => existsSync(path))) continue;
      this.examined.set(input, { inventory: surveyed.facts, verdict: gathered.facts } as PackedDocument);
      for (const id of [weighingId(input, "alone"), weighingId(input, "together")]) {
        const { key = "", facts } = ledger.last(id) ?? {};
        if (facts) this.weighed.set(id, { key, verdict: facts as PackedVerdict });
      }
    }
  }

  async examine(): Promise<Map<Input, PackedDocument>> {
    return this.examined;
  }

  load(input: Input): Promise<{ survey: Survey; gathered: Gathered }> {
    return this.loaded(input.id, async () => {
      const survey = await readSurvey(input);
      return { survey, gathered: await readGathered(input, survey) };
    });
  }

  async reweigh(documents: Map<Input, Outside>, round: Round): Promise<Map<Input, PackedVerdict>> {
    const verdicts = new Map<Input, PackedVerdict>();
    for (const [input, outside] of documents) {
      const key = verdictKey(input, this.examined.get(input)?.verdict, outside);
      let last = this.weighed.get(weighingId(input, round));
      if (last?.key !== key) {
        const { survey, gathered } = await this.load(input);
        last = { key, verdict: await reweigh(survey, gathered, outside) };
        this.weighed.set(weighingId(input, round), last);
      }
      verdicts.set(input, last.verdict);
    }
    return verdicts;
  }
}

export class MadeCorpus {
  readonly pdfs: Input[];
  readonly pages: Input[];
  readonly manual: ManualMaps | undefined;
  readonly manualVersion: string;
  private readonly made: Made;
  private readonly users: Mended<Input>["users"];

  private constructor(made: Made, { users, manual }: Mended<Input>, version: string) {
    ({ pdfs: this.pdfs, pages: this.pages } = made);
    this.made = made;
    this.users = users;
    this.manual = manual;
    this.manualVersion = version;
  }

  /** The corpus as it is now. An `earlier` one lends what still holds, and is returned itself if nothing has changed. */
  static async current(earlier?: MadeCorpus): Promise<MadeCorpus> {
    const made = earlier?.made.version === signature([LEDGER]) ? earlier.made : new Made();
    const version = manualVersion();
    if (made === earlier?.made && version === earlier.manualVersion) return earlier;
    return new MadeCorpus(made, await mend(made, MANUAL), version);
  }

  /** The corpus as it would be with these manual maps, by path. */
  async supposing(unsaved: ReadonlyMap<string, string>): Promise<MadeCorpus> {
    return new MadeCorpus(this.made, await mend(this.made, MANUAL, unsaved), "");
  }

  /** The documents that make has read. */
  get documents(): Input[] {
    return [...this.made.examined.keys()];
  }

  /** What a document's maps are made from. While these stay the same objects, so does its text. */
  verdictsBehind(input: Input): PackedVerdict[] {
    const fonts = this.made.examined.get(input)?.inventory.fonts ?? [];
    return [...new Set(fonts.flatMap(({ id }) => this.users.get(id)?.map(({ verdict }) => verdict) ?? []))];
  }

  /** The documents that draw a font, or any of these outlines. */
  drawing(font: string, shapes: readonly number[] = []): Input[] {
    const draws = ({ inventory }: PackedDocument): boolean =>
      inventory.fonts.some(({ id }) => id === font) ||
      shapes.some((shape) => shape !== 0 && inventory.shapes.includes(shape));
    return [...this.made.examined].flatMap(([input, packed]) => (draws(packed) ? input : []));
  }

  scanMapOf({ hash }: Input): ScanMap | undefined {
    return this.manual?.scans.get(hash.slice(0, 8));
  }

  /** What make's OCR read of a document, as corrected. */
  scans(input: Input): Scan[] {
    const path = documentFile(input.id, "scans");
    return withCorrections(existsSync(path) ? readIntermediate(path) : [], this.scanMapOf(input)?.entries);
  }

  async open(id: string): Promise<OpenDocument | undefined> {
    const input = this.documents.find((each) => each.id === id);
    if (!input) return undefined;
    const { survey, gathered } = await this.made.load(input);
    const verdicts = survey.fonts.map((font) => fontVerdict(font.id, this.users.get(font.id) ?? []));
    const maps = verdicts.map((verdict) => verdict.map);
    return { input, survey, gathered, verdicts, maps, decoder: new Decoder(survey, maps) };
  }

  /** The document with these bytes. Of several copies, that at `file` below input/ is preferred. */
  inputWith(bytes: Uint8Array, file?: string): Input | undefined {
    const hash = digest(bytes);
    const copies = this.documents.filter((input) => input.hash === hash);
    return copies.find((input) => input.file === file) ?? copies.at(0);
  }

  /** The PDF of one of the documents, as make mends it. */
  async mended(pdf: Pdf, { id }: Input): Promise<MendedDocument | undefined> {
    const open = await this.open(id);
    if (!open) return undefined;
    const problems = open.survey.fonts.flatMap(({ id }) => this.manual?.problems.get(id) ?? []);
    if (problems.length > 0) throw new InputError(problems.join("\n"));
    const document = new MendedDocument(pdf, open.survey, open.maps, open.gathered.evidence);
    document.scanCorrections = this.scanMapOf(open.input)?.entries;
    return document;
  }
}
