import { listFiles } from "../../base/files.ts";
import type { ManualMaps } from "../../maps/manual.ts";
import { isSameMap } from "../../maps/types.ts";
import { type Findings, fontsOf, type Inventory, type Member, verdictOn } from "../../mend/findings.ts";
import { lessonsFor } from "../../mend/pool.ts";
import { combine } from "../../mend/verdicts.ts";
import { labelOf } from "./crew.ts";
import { MANUAL, OUT } from "./folders.ts";
import type { Input } from "./inputs.ts";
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

function memberOf({ facts }: DocumentItem): Member {
  return { inventory: facts["dump-runs"] as Inventory, findings: facts["gather-evidence"] as Findings };
}

/** The documents whose own map of a font is not the one that all its users come to. */
function overruledUsers({ font, users }: FontUnit): Input[] {
  if (users.length < 2) return [];
  const verdicts = users.map((user) => verdictOn(font, user));
  const { map } = combine(verdicts);
  return users.filter((_, index) => !isSameMap(verdicts[index].map, map)).map(({ input }) => input);
}

/** Says what each stage's result is made from, step by step. A step's stages run together; between steps, all documents meet. */
export class Plan {
  readonly pdfs: DocumentItem[];
  readonly pages: DocumentItem[];
  readonly fonts = new Map<string, Item<FontUnit>>();
  readonly corpus: Item<CorpusUnit> = itemFor({ kind: "corpus", pdfs: [], pages: [], outputs: [] });
  manual: ManualMaps | undefined;
  private readonly hasManualMaps = listFiles(MANUAL).length > 0;
  private readonly steps: Steps;
  private readonly around: Surroundings;
  private readonly settings: Settings;

  constructor(inputs: { pdfs: Input[]; pages: Input[] }, steps: Steps, around: Surroundings, settings: Settings) {
    const toItem = (input: Input): DocumentItem => itemFor({ kind: "document", input });
    this.pdfs = inputs.pdfs.map(toItem);
    this.pages = inputs.pages.map(toItem);
    this.steps = steps;
    this.around = around;
    this.settings = settings;
    this.refuseSharedNames();
  }

  /** Reads each PDF and gathers its evidence. Nothing here depends on another document or on a manual map.
   * `alone` says that this process does the later steps too. */
  gather(alone: boolean): Promise<void> {
    // Without manual maps most short documents are finished in one pass. `settle` finds those that are not.
    const goesAhead = alone && !this.hasManualMaps;
    return this.steps.run(
      "Reading",
      this.pdfs.filter(isSound),
      ({ unit: { input } }) => ({
        "dump-runs": this.pdfKey(input),
        "gather-evidence": this.evidenceKey(input),
        "read-scans": this.evidenceKey(input),
      }),
      ({ unit: { input } }) => PDF_OUTPUTS.filter((stage) => goesAhead && (stage !== "map-xml" || input.source)),
    );
  }

  /** Pools what the documents and the manual maps know, and writes each font's maps. */
  async settle(): Promise<void> {
    const read = this.pdfs.filter((item) => isSound(item) && item.facts["gather-evidence"]);
    const members = read.map(memberOf);
    if (this.hasManualMaps) {
      const { readManualMaps } = await import("../../maps/manual.ts");
      this.manual = readManualMaps(
        MANUAL,
        members.flatMap(({ inventory }) => fontsOf(inventory)),
      );
    }
    for (const [index, lessons] of lessonsFor(members, this.manual).entries()) read[index].unit.lessons = lessons;
    await this.steps.run("Weighing", read, (item) =>
      item.unit.lessons ? { "weigh-evidence": this.verdictKey(item) } : {},
    );
    const verdictKeys = new Map<string, string>();
    for (const item of read.filter(isSound)) {
      const { input, lessons } = item.unit;
      const key = this.verdictKey(item);
      item.unit = { kind: "document", input };
      const { inventory, findings } = memberOf(item);
      const user = { input, inventory, findings: lessons ? (item.facts["weigh-evidence"] as Findings) : findings };
      for (const { id } of user.inventory.fonts) {
        const font =
          this.fonts.get(id) ??
          itemFor({ kind: "font", font: id, users: [], corrections: this.manual?.byFont.get(id) });
        this.fonts.set(id, font);
        font.unit.users.push(user);
        verdictKeys.set(id, `${verdictKeys.get(id) ?? ""}${key} `);
      }
    }
    await this.steps.run("Writing maps", [...this.fonts.values()], ({ unit, errors }) => {
      const verdicts = verdictKeys.get(unit.font) ?? "";
      const key = unit.users.length > 1 ? digest(verdicts) : verdicts;
      errors.push(...(this.manual?.problems.get(unit.font) ?? []));
      if (errors.length > 0) return { "infer-maps": key };
      return { "infer-maps": key, "validate-maps": unit.corrections ? key + hashOf(unit.corrections) : key };
    });
    const overruled = new Set([...this.fonts.values()].flatMap(({ unit }) => overruledUsers(unit)));
    for (const item of read.filter(isSound)) {
      const fonts = this.fontsUsedBy(item);
      item.errors.push(...new Set(fonts.flatMap((font) => font.errors)));
      if (overruled.has(item.unit.input)) item.ahead = [];
    }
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
    const readable = this.pdfs.filter((item) => item.facts["dump-runs"] && this.fontsUsedBy(item).every(isSound));
    const readableMaps = new Map(readable.map((item) => [item.unit.input, this.mapsKey(item)]));
    await this.steps.run(
      "Drawing glyphs",
      [...this.fonts.values()].filter((item) => isSound(item) && mine(item.unit.font)),
      ({ unit, facts }) => {
        const drawn = `${unit.users[0].input.id} ${unit.users[0].input.hash}`;
        const keys: Keys = { "extract-fonts": drawn, "dump-glyphs": drawn };
        // The page shows words of the first document, and so reads all of that one's maps.
        const maps = readableMaps.get(unit.users[0].input);
        if (maps !== undefined)
          keys["review-pages"] = `${drawn} ${facts["infer-maps"]} ${maps} ${unit.users.length} ${this.around.fonts}`;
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
    const key = hashOf([
      this.around.fonts,
      outputs,
      documents.map((item) => [item.facts["write-report"], item.errors]),
    ]);
    await this.steps.run("Writing the index", [this.corpus], () => ({ "write-index": key }));
  }

  private pdfKey(input: Input): string {
    return input.encrypted ? `${input.hash} ${this.around.passwords}` : input.hash;
  }

  private evidenceKey(input: Input): string {
    return `${input.hash} ${input.sourceHash} ${this.around.fonts} ${this.around.ocr}`;
  }

  /** Of what the document concludes: its findings, which differ if gathering was cut short, and its lessons. */
  private verdictKey({ unit: { input, lessons }, facts }: DocumentItem): string {
    return `${input.hash} ${(facts["gather-evidence"] as Findings).hash} ${lessons ? hashOf(lessons) : ""}`;
  }

  private fontsUsedBy(item: DocumentItem): Item<FontUnit>[] {
    return memberOf(item).inventory.fonts.flatMap(({ id }) => this.fonts.get(id) ?? []);
  }

  private mapsKey(item: DocumentItem): string {
    return this.fontsUsedBy(item)
      .map((font) => font.facts["validate-maps"])
      .join("");
  }

  private outputKeys(item: DocumentItem): Keys {
    const { input } = item.unit;
    const mended = `${input.hash} ${digest(this.mapsKey(item))}`;
    const text = `${mended} ${item.facts["read-scans"]}`;
    const keys: Keys = input.source ? { "map-xml": `${text} ${input.source} ${input.sourceHash}` } : {};
    keys["write-text"] = text;
    keys["fix-pdf"] = mended;
    keys["write-records"] = `${text} ${input.originHash} ${this.settings.keepFurniture}`;
    // The report tells of the repair and the XML where those are up to date.
    const told = (["fix-pdf", "map-xml"] satisfies Stage[]).map((stage) => {
      const key = keys[stage];
      return key && this.steps.willHold(stage, item.unit, key) ? digest(key) : "";
    });
    keys["write-report"] = `${text} ${memberOf(item).findings.hash} ${told}`;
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
