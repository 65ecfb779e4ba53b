import { existsSync, mkdirSync } from "node:fs";
import { codeVersion } from "../../base/edition.ts";
import { InputError, messageOf } from "../../base/errors.ts";
import { writeIfChanged } from "../../base/files.ts";
import { failedReport } from "../../write/report/types.ts";
import { Crew } from "./crew.ts";
import { BUILD, INPUT } from "./folders.ts";
import { FileHasher } from "./hasher.ts";
import { findInputs, pdfPaths } from "./inputs.ts";
import { Ledger } from "./ledger.ts";
import { leftovers } from "./leftovers.ts";
import { lockWorkDirectory } from "./lock.ts";
import { Plan, type Share } from "./plan.ts";
import { readSettings, recordSettings } from "./settings.ts";
import { signature } from "./signatures.ts";
import { ALL_STAGES, DOCUMENT_STAGES, MAP_STAGES, type Stage } from "./stages.ts";
import { clearStamps, stampFinish, stampStart } from "./stamps.ts";
import { ledgerId, Steps } from "./steps.ts";
import { summarise } from "./summary.ts";
import { surroundingsOf } from "./surroundings.ts";

/** One of `count` processes that share a step's documents out between them. */
export interface Shard {
  step: "gather" | "follow" | "write";
  index: number;
  count: number;
}

/** A document whose own report was not written gets one that says why. */
function reportFailures({ pdfs }: Plan, ledger: Ledger, steps: Steps): void {
  const written = new Set<string>();
  for (const item of pdfs) {
    const [path] = DOCUMENT_STAGES["write-report"](item.unit.input);
    if (item.errors.length === 0 || "write-report" in item.facts || written.has(path)) continue;
    const id = ledgerId("write-report", item.unit);
    try {
      ledger.announce([path]);
      writeIfChanged(path, failedReport(item.unit.input.file, item.errors));
    } catch (error) {
      const cause = messageOf(error);
      if (!item.errors.some((told) => told.endsWith(cause))) item.errors.push(`${path}: ${cause}`);
      continue;
    }
    written.add(path);
    item.outputs.push(path);
    ledger.record(id, { key: "", outputs: [path], signature: signature([path]), facts: undefined });
    steps.live.add(id);
  }
}

function printErrors({ pdfs, pages, fonts, corpus }: Plan): boolean {
  const errors = new Set([...fonts.values(), ...pdfs, ...pages, corpus].flatMap((item) => item.errors));
  for (const error of errors) console.error(error);
  return errors.size > 0;
}

/** Every id ends in eight hex digits of a hash. */
function shareOf(shard: Shard | undefined): Share {
  return (id) => !shard || Number.parseInt(id.slice(-8), 16) % shard.count === shard.index;
}

/** Runs the steps that a shard can take alone. One that gathers sees only its own documents. */
async function advance(plan: Plan, shard: Shard | undefined): Promise<void> {
  if (shard && shard.step !== "write") {
    await plan.survey(false);
    return shard.step === "follow" ? plan.gatherInTurn(false, shareOf(shard)) : undefined;
  }
  await plan.writeMaps(!shard);
  await plan.writeOutputs(shareOf(shard));
  await plan.writeFontPages(shareOf(shard));
}

/** Brings the wanted stages up to date in the current directory, and returns the exit status. */
export async function runPipeline(wanted: ReadonlySet<Stage>, shard?: Shard): Promise<number> {
  if (!existsSync(INPUT))
    throw new InputError(`there is no ${INPUT}/ here. Run "glyphmend init ." to make this a work directory.`);
  const crew = new Crew();
  try {
    mkdirSync(BUILD, { recursive: true });
    if (shard) clearStamps();
    else {
      await lockWorkDirectory();
      stampStart();
    }
    const settings = await readSettings();
    if (!shard) recordSettings(settings);
    const ledger = new Ledger(codeVersion());
    const save = (): void =>
      shard ? ledger.saveShard(`${shard.step}-${shard.index}`, shard.step === "gather") : ledger.save();
    for (const [signal, status] of [
      ["SIGINT", 130],
      ["SIGTERM", 143],
    ] as const) {
      process.once(signal, () => {
        save();
        process.exit(status);
      });
    }
    const hasher = new FileHasher(ledger.files);
    if (!shard) await hasher.prepare(pdfPaths(), crew, settings.jobs);
    const around = surroundingsOf(settings, hasher);
    const steps = new Steps({ wanted, ledger, settings, crew, save });
    const plan = new Plan(
      findInputs(hasher, shareOf(shard?.step === "gather" ? shard : undefined)),
      steps,
      around,
      settings,
    );
    ledger.files = hasher.states;
    await advance(plan, shard);
    if (shard) {
      save();
      return 0;
    }
    if (wanted.has("write-report")) reportFailures(plan, ledger, steps);
    await plan.writeIndex();
    crew.close();
    // Without all the maps' stages the plan stops short, and cannot tell which results are no longer wanted.
    const isWhole = MAP_STAGES.every((stage) => wanted.has(stage));
    if (isWhole) {
      // Found first, since the reports that show them go with the ledger's own.
      const unaccounted = leftovers(plan);
      ledger.keepOnly(steps.live);
      ledger.removeUnowned(unaccounted);
    }
    save();
    ledger.sweep();
    const failed = printErrors(plan);
    const summary = summarise(plan, !steps.stale.has("write-index"));
    if (wanted.has("write-report")) process.stdout.write(summary);
    if (isWhole && !failed)
      stampFinish(
        ALL_STAGES.filter((stage) => !steps.stale.has(stage)),
        around.watched,
        summary,
      );
    return failed ? 1 : 0;
  } finally {
    crew.close();
  }
}
