import type { Crew } from "./crew.ts";
import type { Ledger } from "./ledger.ts";
import type { Settings } from "./settings.ts";
import {
  CORPUS_STAGES,
  DOCUMENT_STAGES,
  type DocumentStage,
  FONT_STAGES,
  type FontStage,
  type Stage,
} from "./stages.ts";
import type { Outcome, Task, Unit } from "./tasks.ts";

/** A document, a font or the corpus on its way through a run. */
export interface Item<U extends Unit = Unit> {
  unit: U;
  /** By stage, the facts of those that are up to date. */
  facts: Task["facts"];
  /** The files of those stages. */
  outputs: string[];
  errors: string[];
  /** What came of the stages that ran ahead of their step. The plan empties this if their maps were not the valid ones. */
  ahead: Outcome[];
}

/** The stages that apply to an item in one step, each with a key that stands for all that it is made from. */
export type Keys = Partial<Record<Stage, string>>;

/** The facts of these stages are large, and only the plan and the stages that run ahead read them. */
const PLANNING: Stage[] = ["survey-glyphs", "gather-evidence", "weigh-evidence"];

const SAVE_EVERY_MS = 20_000;

export function itemFor<U extends Unit>(unit: U): Item<U> {
  return { unit, facts: {}, outputs: [], errors: [], ahead: [] };
}

export function ledgerId(stage: Stage, unit: Unit): string {
  if (unit.kind === "corpus") return stage;
  return `${stage} ${unit.kind === "font" ? unit.font : unit.input.id + (unit.round === "alone" ? " alone" : "")}`;
}

export function declaredOutputs(stage: Stage, unit: Unit): string[] {
  if (unit.kind === "corpus") return CORPUS_STAGES["write-index"]();
  return unit.kind === "font"
    ? FONT_STAGES[stage as FontStage](unit.font)
    : DOCUMENT_STAGES[stage as DocumentStage](unit.input);
}

/** Runs the stale stages of each step, and keeps the ledger. */
export class Steps {
  /** The ledger entries that belong to what is in the work directory now. */
  readonly live = new Set<string>();
  /** Stages that were not asked for and are stale somewhere. */
  readonly stale = new Set<Stage>();
  readonly wanted: ReadonlySet<Stage>;
  readonly crew: Crew;
  private readonly ledger: Ledger;
  private readonly settings: Settings;
  private readonly save: () => void;
  private saved = Date.now();

  constructor(parts: { wanted: ReadonlySet<Stage>; ledger: Ledger; settings: Settings; crew: Crew; save: () => void }) {
    this.wanted = parts.wanted;
    this.ledger = parts.ledger;
    this.settings = parts.settings;
    this.crew = parts.crew;
    this.save = parts.save;
  }

  /** Whether a stage will be up to date when this run ends, if nothing fails. */
  willHold(stage: Stage, unit: Unit, key: string): boolean {
    return this.wanted.has(stage) || this.ledger.current(ledgerId(stage, unit), key) !== undefined;
  }

  /** `aheadOf` names stages of a later step that may run straight after an item's own. */
  async run<I extends Item>(
    title: string,
    items: readonly I[],
    keysOf: (item: I) => Keys,
    aheadOf: (item: I) => Stage[] = () => [],
  ): Promise<void> {
    const { ledger, settings } = this;
    const busy: { item: I; keys: Keys }[] = [];
    const tasks: Task[] = [];
    for (const item of items) {
      const keys = keysOf(item);
      const stages: Stage[] = [];
      for (const stage of Object.keys(keys) as Stage[]) {
        const id = ledgerId(stage, item.unit);
        const done = ledger.current(id, keys[stage] ?? "");
        this.live.add(id);
        if (done) {
          Object.assign(item.facts, { [stage]: done.facts });
          item.outputs.push(...done.outputs);
        } else if (this.wanted.has(stage)) stages.push(stage);
        else this.stale.add(stage);
      }
      if (stages.length === 0) continue;
      // A report that was written in the first pass tells only of the stages of that pass, so none may be from an earlier run.
      const isAllStale = Object.keys(keys).every((stage) => !(stage in item.facts));
      const early = item.ahead.filter(({ stage }) => stage in keys);
      if (isAllStale && stages.join() === early.map(({ stage }) => stage).join()) {
        for (const outcome of early) this.take(item, keys, outcome);
        continue;
      }
      busy.push({ item, keys });
      const facts = { ...item.facts };
      if (aheadOf(item).length === 0) for (const stage of PLANNING) delete facts[stage];
      const isNew = stages.every((stage) => !ledger.last(ledgerId(stage, item.unit)));
      tasks.push({
        unit: item.unit,
        stages,
        isNew,
        ahead: aheadOf(item).filter((stage) => this.wanted.has(stage)),
        facts,
      });
    }
    ledger.announce(
      tasks.flatMap(({ unit, stages, ahead }) =>
        [...stages, ...ahead].flatMap((stage) => declaredOutputs(stage, unit)),
      ),
    );
    await this.crew.run(title, { tasks, settings }, (index, outcomes) => {
      const { item, keys } = busy[index];
      for (const outcome of outcomes) {
        if (outcome.stage in keys) this.take(item, keys, outcome);
        else item.ahead.push(outcome);
      }
      if (Date.now() - this.saved < SAVE_EVERY_MS) return;
      this.save();
      this.saved = Date.now();
    });
  }

  private take(item: Item, keys: Keys, outcome: Outcome): void {
    const { stage } = outcome;
    const id = ledgerId(stage, item.unit);
    if ("error" in outcome) {
      if (!item.errors.includes(outcome.error)) item.errors.push(outcome.error);
      this.ledger.forget(id);
      return;
    }
    const { outputs, signature, facts, provisional } = outcome;
    this.ledger.record(id, { key: provisional ? "" : (keys[stage] ?? ""), outputs, signature, facts });
    if (provisional) this.stale.add(stage);
    Object.assign(item.facts, { [stage]: facts });
    item.outputs.push(...outputs);
  }
}
