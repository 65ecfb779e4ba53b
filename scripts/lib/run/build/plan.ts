import { listFiles, writeIfChanged } from "../../base/files.ts";
import type { ManualMaps } from "../../maps/manual.ts";
import { type MendSteps, mend, type Round } from "../../mend/corpus.ts";
import { overruledUsers } from "../../mend/font-verdict.ts";
import { chooseLeaders, settledBy, settledFor } from "../../mend/leaders.ts";
import type { Inventory, PackedDocument, PackedVerdict } from "../../mend/packed.ts";
import type { Outside } from "../../mend/pool.ts";
import { labelOf } from "./crew.ts";
import { MANUAL, OUT } from "./folders.ts";
import type { Input, Inputs } from "./inputs.ts";
import { REMARKS, type Remarks } from "./remarks.ts";
import type { Settings } from "./settings.ts";
import { digest, hashOf } from "./signatures.ts";
import { DOCUMENT_STAGES, type DocumentStage, PDF_OUTPUTS, type Stage } from "./stages.ts";
import { type Item, itemFor, type Keys, type Steps } from "./steps.ts";
import type { Surroundings } from "./surroundings.ts";
import type { CorpusUnit, DocumentUnit, FontUnit } from "./tasks.ts";

export type DocumentItem = Item<DocumentUnit>;

/** Picks the documents and fonts that are this process's to do, by id. */
export type Share = (id: string) => boolean;

function isSound(item: Item): boolean {
  return item.errors.length === 0;
}

function outputsAhead({ unit }: DocumentItem, goesAhead: boolean): Stage[] {
  return PDF_OUTPUTS.filter((stage) => goesAhead && (stage !== "map-xml" || unit.input.source));
}

/** Those of the documents whose evidence has been gathered. */
function packed(items: readonly DocumentItem[]): Map<Input, PackedDocument> {
  const examined = new Map<Input, PackedDocument>();
  for (const { unit, facts } of items.filter(isSound)) {
    const { "survey-glyphs": inventory, "gather-evidence": verdict } = facts;
    if (inventory && verdict) examined.set(unit.input, { inventory, verdict });
  }
  return examined;
}

/** Stands for what a document concludes: its evidence, which differs if gathering was cut short, and what reaches it. */
export function verdictKey(input: Input, own: PackedVerdict | undefined, outside: Outside | undefined): string {
  return `${input.hash} ${own?.hash} ${outside ? hashOf(outside) : ""}`;
}

/** Says what each stage's result is made from, step by step. A step's stages run together; between steps, all documents meet. */
export class Plan {
  readonly pdfs: DocumentItem[];
  readonly pages: DocumentItem[];
  readonly fonts = new Map<string, Item<FontUnit>>();
  readonly corpus: Item<CorpusUnit> = itemFor({ kind: "corpus", pdfs: [], pages: [], outputs: [] });
  manual: ManualMaps | undefined;
  private readonly verdictKeys = new Map<Input, string>();
  private readonly passedOver: string[];
  private readonly steps: Steps;
  private readonly around: Surroundings;
  private readonly settings: Settings;

  constructor(inputs: Inputs, steps: Steps, around: Surroundings, settings: Settings) {
    const toItem = (input: Input): DocumentItem => itemFor({ kind: "document", input });
    this.pdfs = inputs.pdfs.map(toItem);
    this.pages = inputs.pages.map(toItem);
    this.passedOver = inputs.passedOver;
    this.steps = steps;
    this.around = around;
    this.settings = settings;
    this.refuseSharedNames();
  }

  /** What there is to say of the work directory as a whole. */
  get remarks(): string[] {
    return [...this.passedOver, ...(this.manual?.mentions ?? [])];
  }

  /**
   * Reads each PDF. One that follows no other has its evidence gathered while it is at hand.
   * With `goesAhead` most short documents are finished in the same pass, and `writeMaps` finds those that are not.
   */
  async survey(goesAhead: boolean): Promise<void> {
    const keysOf = ({ unit }: DocumentItem): Keys => ({ "survey-glyphs": this.pdfKey(unit.input) });
    const aheadOf = (item: DocumentItem): Stage[] => [
      "gather-evidence",
      "read-scans",
      ...outputsAhead(item, goesAhead),
    ];
    await this.steps.run("Reading", this.pdfs.filter(isSound), keysOf, aheadOf);
    await this.gather(
      this.surveyed().filter(({ facts }) => !facts["survey-glyphs"]?.mayFollow),
      goesAhead,
    );
  }

  /** Gathers the evidence of the documents that may follow others, the leaders first. */
  async gatherInTurn(goesAhead: boolean, mine: Share = () => true): Promise<void> {
    const waiting = new Map<DocumentItem, Inventory>();
    for (const item of this.surveyed())
      if (item.facts["survey-glyphs"]?.mayFollow) waiting.set(item, item.facts["survey-glyphs"]);
    const { leaders, followers } = chooseLeaders(waiting);
    const isMine = (item: DocumentItem): boolean => mine(item.unit.input.id);
    await this.gather(
      [...waiting.keys()].filter((item) => leaders.has(item) || (!followers.has(item) && isMine(item))),
      goesAhead,
    );
    const settled = settledBy(packed([...leaders]).values());
    const following = [...waiting].filter(([item]) => followers.has(item) && isMine(item));
    for (const [{ unit }, inventory] of following) unit.settled = settledFor(inventory, settled);
    await this.gather(
      following.map(([item]) => item),
      goesAhead,
    );
    // Later tasks need not carry it to their threads.
    for (const [{ unit }] of following) unit.settled = undefined;
  }

  private surveyed(): DocumentItem[] {
    return this.pdfs.filter((item) => isSound(item) && item.facts["survey-glyphs"]);
  }

  private gather(items: DocumentItem[], goesAhead: boolean): Promise<void> {
    const keysOf = ({ unit: { input, settled } }: DocumentItem): Keys => {
      const key = `${this.evidenceKey(input)} ${settled ? hashOf(settled) : ""}`;
      return { "gather-evidence": key, "read-scans": `${key} ${this.settings.ocrLanguages}` };
    };
    return this.steps.run("Naming glyphs", items, keysOf, (item) => outputsAhead(item, goesAhead));
  }

  private async reweigh(documents: Map<Input, Outside>, round: Round): Promise<Map<Input, PackedVerdict>> {
    for (const { unit, facts } of this.pdfs) {
      unit.outside = documents.get(unit.input);
      unit.round = round;
      this.verdictKeys.set(unit.input, verdictKey(unit.input, facts["gather-evidence"], unit.outside));
    }
    const reached = this.pdfs.filter(({ unit }) => unit.outside);
    await this.steps.run("Weighing", reached, ({ unit }) => ({ "weigh-evidence": this.verdictKeys.get(unit.input) }));
    const verdicts = new Map<Input, PackedVerdict>();
    for (const item of reached) {
      const { unit, facts } = item;
      item.ahead = [];
      // Later tasks need not carry it to their threads.
      unit.outside = undefined;
      if (facts["weigh-evidence"]) verdicts.set(unit.input, facts["weigh-evidence"]);
    }
    return verdicts;
  }

  /** Mends the corpus, and writes each font's maps. `alone` says that this process does the later steps too. */
  async writeMaps(alone: boolean): Promise<void> {
    const hasManualMaps = listFiles(MANUAL).length > 0;
    const steps: MendSteps<Input> = {
      examine: async () => {
        await this.survey(alone && !hasManualMaps);
        await this.gatherInTurn(alone && !hasManualMaps);
        return packed(this.pdfs);
      },
      reweigh: (documents, round) => this.reweigh(documents, round),
    };
    const { users: byFont, manual } = await mend(steps, hasManualMaps ? MANUAL : undefined);
    this.manual = manual;
    for (const [font, users] of byFont)
      this.fonts.set(font, itemFor({ kind: "font", font, users, manualFiles: manual?.files.get(font) ?? [] }));
    await this.steps.run("Writing maps", [...this.fonts.values()], ({ unit: { font, users, manualFiles } }) => {
      const key = digest(users.map(({ document }) => this.verdictKeys.get(document)).join());
      return {
        "infer-maps": key,
        "validate-maps": `${key} ${manualFiles.length} ${manual?.problems.has(font) ?? false}`,
      };
    });
    const ranAhead = this.pdfs.filter((item) => item.ahead.length > 0);
    const overruled = new Set(
      [...(ranAhead.length > 0 ? byFont : [])].flatMap(([font, users]) =>
        overruledUsers(font, users).map(({ document }) => document),
      ),
    );
    for (const item of ranAhead) if (overruled.has(item.unit.input)) item.ahead = [];
    for (const item of this.pdfs.filter(isSound)) {
      const ofScans = manual?.scans.get(item.unit.input.hash.slice(0, 8));
      item.unit.scanCorrections = ofScans?.entries;
      item.errors.push(...new Set(this.fontsUsedBy(item).flatMap((font) => font.errors)));
      item.errors.push(...(manual?.problems.get(ofScans?.name ?? "") ?? []));
    }
    const hashes = new Set(this.pdfs.map(({ unit }) => unit.input.hash.slice(0, 8)));
    for (const [hash, { name }] of manual?.scans ?? [])
      if (!hashes.has(hash)) manual?.mentions.push(`${MANUAL}/${name}.toml matches no PDF here.`);
  }

  /** Makes each document's results from the valid maps. */
  async writeOutputs(mine: Share): Promise<void> {
    const ready = this.pdfs.filter(
      (item) => isSound(item) && item.facts["gather-evidence"] && mine(item.unit.input.id),
    );
    await this.steps.run("Writing", ready, (item) => this.outputKeys(item));
    await this.steps.run(
      "Reading web pages",
      this.pages.filter((item) => isSound(item) && mine(item.unit.input.id)),
      ({ unit: { input } }) => ({
        "extract-rdf": `${input.hash} ${input.originHash} ${this.around.contexts}`,
      }),
    );
  }

  /** Makes the pages that a person reviews the fonts with. */
  async writeFontPages(mine: Share): Promise<void> {
    await this.steps.run(
      "Drawing glyphs",
      [...this.fonts.values()].filter(({ unit }) => mine(unit.font)),
      ({ unit: { font, users } }) => {
        const { document, inventory } = users[0];
        const drawn = `${document.id} ${document.hash}`;
        // The page shows words of the first document, and so reads all of that one's maps.
        const maps = inventory.fonts.map(({ id }) => this.fonts.get(id)?.facts["infer-maps"]);
        const shown = hashOf([maps, users.map((user) => user.document.id), this.manual?.problems.get(font)]);
        const keys: Keys = { "extract-fonts": drawn, "dump-glyphs": drawn };
        if (maps.every(Boolean)) keys["review-pages"] = `${drawn} ${shown} ${this.around.fonts}`;
        return keys;
      },
    );
  }

  /** Makes `out/index.html`, once every report is in place. */
  async writeIndex(): Promise<void> {
    const documents = [...this.pdfs, ...this.pages];
    const inputsOf = (items: DocumentItem[]): Input[] => items.map((item) => item.unit.input);
    const outputs = documents.flatMap((item) => item.outputs.filter((path) => path.startsWith(`${OUT}/`)).sort());
    this.corpus.unit = { kind: "corpus", pdfs: inputsOf(this.pdfs), pages: inputsOf(this.pages), outputs };
    const remarks: Remarks = { corpus: this.remarks, pages: {} };
    for (const { unit, errors, facts } of this.pages) {
      const problems = facts["extract-rdf"] ?? [];
      if (errors.length + problems.length > 0) remarks.pages[unit.input.id] = { errors, problems };
    }
    writeIfChanged(REMARKS, JSON.stringify(remarks));
    const key = hashOf([
      remarks,
      this.around.fonts,
      outputs,
      documents.map((item) => [item.facts["write-report"], item.errors]),
    ]);
    await this.steps.run("Writing the index", [this.corpus], () => ({ "write-index": key }));
  }

  /** What is read of a PDF depends on its bytes, and on whether its OCR layers count. */
  private readKey(input: Input): string {
    return this.settings.redoOcr ? `${input.hash} redo` : input.hash;
  }

  private pdfKey(input: Input): string {
    return input.encrypted ? `${this.readKey(input)} ${this.around.passwords}` : this.readKey(input);
  }

  private evidenceKey(input: Input): string {
    return `${this.readKey(input)} ${input.sourceHash} ${this.around.fonts} ${this.around.ocr}`;
  }

  private fontsUsedBy(item: DocumentItem): Item<FontUnit>[] {
    return (item.facts["survey-glyphs"]?.fonts ?? []).flatMap(({ id }) => this.fonts.get(id) ?? []);
  }

  private mapsKey(item: DocumentItem): string {
    return this.fontsUsedBy(item)
      .map((font) => font.facts["validate-maps"])
      .join("");
  }

  private outputKeys(item: DocumentItem): Keys {
    const { input, scanCorrections } = item.unit;
    const mended = `${this.readKey(input)} ${digest(this.mapsKey(item))}`;
    const text = `${mended} ${item.facts["read-scans"]} ${scanCorrections ? hashOf(scanCorrections) : ""}`;
    const keys: Keys = input.source ? { "map-xml": `${text} ${input.source} ${input.sourceHash}` } : {};
    keys["write-text"] = text;
    keys["fix-pdf"] = `${text} ${this.settings.textAs}`;
    keys["write-records"] =
      `${text} ${input.originHash} ${hashOf([this.settings.keepFurniture, this.settings.chunkSize])}`;
    keys["dump-runs"] = mended;
    // The report tells of the repair and the XML where those are up to date.
    const told = (["fix-pdf", "map-xml"] satisfies Stage[]).map((stage) => {
      const key = keys[stage];
      return key && this.steps.willHold(stage, item.unit, key) ? digest(key) : "";
    });
    keys["write-report"] = `${text} ${item.facts["gather-evidence"]?.hash} ${told}`;
    return keys;
  }

  private refuseSharedNames(): void {
    const owners = new Map<string, DocumentItem>();
    const claim = (item: DocumentItem, stages: DocumentStage[]): void => {
      for (const path of stages.flatMap((stage) => DOCUMENT_STAGES[stage](item.unit.input))) {
        const other = owners.get(path);
        owners.set(path, other ?? item);
        if (!other || !isSound(item)) continue;
        const error = `${labelOf(other.unit)} and ${labelOf(item.unit)} would both write ${path}. Rename one of them.`;
        other.errors.push(error);
        item.errors.push(error);
      }
    };
    for (const item of this.pdfs) claim(item, PDF_OUTPUTS);
    for (const item of this.pages) claim(item, ["extract-rdf"]);
  }
}
