import { existsSync } from "node:fs";
import { codeVersion } from "../../base/edition.ts";
import { InputError } from "../../base/errors.ts";
import { Decoder } from "../../decode/decoder.ts";
import { type ManualMaps, readManualMaps } from "../../maps/manual.ts";
import { noCorrections, overlay } from "../../maps/overlay.ts";
import { type FontMap, SURE } from "../../maps/types.ts";
import { type Findings, fontsOf, type Inventory, type Member } from "../../mend/findings.ts";
import { type Gathered, inferMaps, type Lessons } from "../../mend/infer.ts";
import { lessonsFor } from "../../mend/pool.ts";
import { byFont, combine, type FontVerdict } from "../../mend/verdicts.ts";
import type { Survey } from "../../read/survey/types.ts";
import { MANUAL } from "../build/folders.ts";
import { FileHasher } from "../build/hasher.ts";
import { findInputs, type Input } from "../build/inputs.ts";
import { readGathered, readSurvey } from "../build/intermediates.ts";
import { Ledger } from "../build/ledger.ts";
import { hashOf } from "../build/signatures.ts";
import { ledgerId } from "../build/steps.ts";

/** A document as it reads with the manual maps as they are now. */
export interface OpenDocument {
  input: Input;
  survey: Survey;
  /** One for each of the survey's fonts. */
  verdicts: FontVerdict[];
  maps: FontMap[];
  decoder: Decoder;
}

interface Held extends Member {
  input: Input;
  lessons: Lessons | undefined;
  /** Stands for the lessons, and for the manual entries of its fonts. */
  key: string;
  weighed?: { key: string; verdicts: Map<string, FontVerdict> };
}

/** Surveys are large, so only this many stay in memory. */
const KEPT = 16;

/** The documents that `make` has read in the current directory, weighed again in memory as the manual maps change. */
export class Corpus {
  readonly pdfs: Input[];
  readonly pages: Input[];
  manual: ManualMaps;
  private readonly held = new Map<string, Held>();
  private readonly users = new Map<string, Held[]>();
  private readonly loaded = new Map<string, { survey: Survey; gathered: Gathered }>();

  constructor() {
    const ledger = new Ledger(codeVersion());
    ({ pdfs: this.pdfs, pages: this.pages } = findInputs(new FileHasher(ledger.files)));
    for (const input of this.pdfs) {
      const [runs, evidence] = (["dump-runs", "gather-evidence"] as const).map((stage) =>
        ledger.last(ledgerId(stage, { kind: "document", input })),
      );
      if (!runs?.key.startsWith(input.hash) || !evidence?.outputs.every((path) => existsSync(path))) continue;
      const held: Held = {
        input,
        inventory: runs.facts as Inventory,
        findings: evidence.facts as Findings,
        lessons: undefined,
        key: "",
      };
      this.held.set(input.id, held);
      for (const { id } of held.inventory.fonts) if (!this.users.get(id)?.push(held)) this.users.set(id, [held]);
    }
    if (this.held.size === 0)
      throw new InputError('there is nothing to review here yet. Run "make" in the work directory first.');
    this.manual = this.refresh();
  }

  /** Reads the manual maps again. */
  refresh(): ManualMaps {
    const all = [...this.held.values()];
    const manual = readManualMaps(
      MANUAL,
      all.flatMap((held) => fontsOf(held.inventory)),
    );
    for (const [index, lessons] of lessonsFor(all, manual).entries()) {
      all[index].lessons = lessons;
      all[index].key = hashOf([lessons, all[index].inventory.fonts.map(({ id }) => manual.byFont.get(id))]);
    }
    this.manual = manual;
    return manual;
  }

  /** The documents that may hold a doubt, each with a key that changes when its reading may have. */
  unsettled(): { input: Input; key: string }[] {
    const doubted = ({ findings, inventory }: Held): boolean =>
      findings.confidences.some((confidence) => confidence < SURE * 1000) ||
      inventory.fonts.some(({ id }) => this.manual.byFont.has(id));
    return [...this.held.values()].filter(doubted);
  }

  /** The documents that draw a font, or any of these outlines. */
  drawing(font: string, shapes: readonly number[] = []): Input[] {
    const draws = ({ inventory }: Held): boolean =>
      inventory.fonts.some(({ id }) => id === font) ||
      shapes.some((shape) => shape !== 0 && inventory.shapes.includes(shape));
    return [...this.held.values()].filter(draws).map((held) => held.input);
  }

  async open(id: string): Promise<OpenDocument | undefined> {
    const held = this.held.get(id);
    if (!held) return undefined;
    const { survey } = await this.load(held);
    const verdicts: FontVerdict[] = [];
    for (const font of survey.fonts) {
      const each: FontVerdict[] = [];
      for (const user of this.users.get(font.id) ?? [])
        each.push(...[(await this.weigh(user)).get(font.id) ?? []].flat());
      const verdict = combine(each);
      verdicts.push({ ...verdict, map: overlay(verdict.map, this.manual.byFont.get(font.id) ?? noCorrections()) });
    }
    const maps = verdicts.map((verdict) => verdict.map);
    return { input: held.input, survey, verdicts, maps, decoder: new Decoder(survey, maps) };
  }

  private async load({ input }: Held): Promise<{ survey: Survey; gathered: Gathered }> {
    const { id } = input;
    const survey = this.loaded.get(id)?.survey ?? (await readSurvey(input));
    const loaded = this.loaded.get(id) ?? { survey, gathered: await readGathered(input, survey) };
    this.loaded.delete(id);
    this.loaded.set(id, loaded);
    if (this.loaded.size > KEPT) this.loaded.delete([...this.loaded.keys()][0]);
    return loaded;
  }

  private async weigh(held: Held): Promise<Map<string, FontVerdict>> {
    if (held.weighed?.key !== held.key) {
      const { survey, gathered } = await this.load(held);
      held.weighed = { key: held.key, verdicts: byFont(survey, await inferMaps(survey, gathered, held.lessons)) };
    }
    return held.weighed.verdicts;
  }
}
