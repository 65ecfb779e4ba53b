import { diskFaultOf, InputError, messageOf } from "../../base/errors.ts";
import { remember } from "../../base/memo.ts";
import { labelOf } from "./crew.ts";
import { INPUT, MANUAL } from "./folders.ts";
import { collectLargeGarbage } from "./garbage.ts";
import { DocumentJob, FontJob, Job } from "./job.ts";
import type { Settings } from "./settings.ts";
import { signature } from "./signatures.ts";
import { MAP_STAGES, type Stage } from "./stages.ts";
import type { Batch, Outcome, Task } from "./tasks.ts";

/** Loads each stage's script. What its `run` returns is kept for later stages and runs. */
export type StageScripts = Record<Stage, () => Promise<{ run(job: Job): unknown }>>;

/** `import()` resolves its path anew each time, which costs as much as a stage of a small PDF. */
const loaded = remember((load: StageScripts[Stage]) => load());

function jobFor(task: Task, settings: Settings, held: Map<string, unknown>): Job {
  const { unit } = task;
  if (unit.kind === "document") return new DocumentJob(unit, task, settings);
  return unit.kind === "font" ? new FontJob(unit, task, settings, held) : new Job(unit, task, settings);
}

function explain(error: unknown, label: string): string {
  if (process.env.GLYPHMEND_DEBUG) console.error(error);
  const message = messageOf(error);
  if (error instanceof InputError || diskFaultOf(error))
    return [INPUT, MANUAL].some((folder) => message.startsWith(`${folder}/`)) ? message : `${label}: ${message}`;
  return `${label}: ${message}. Run make again with GLYPHMEND_DEBUG=1 for details.`;
}

/** Runs stages in a worker. An output that fails does not stop the others. */
async function runStages(stages: Stage[], job: Job, scripts: StageScripts): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const stage of stages) {
    collectLargeGarbage();
    job.written = [];
    job.provisional = job.errors.length > 0 && stage === "write-report";
    try {
      const facts = await (await loaded(scripts[stage])).run(job);
      Object.assign(job.facts, { [stage]: facts });
      outcomes.push({
        stage,
        outputs: job.written,
        signature: signature(job.written),
        facts,
        provisional: job.provisional,
      });
    } catch (error) {
      const message = explain(error, labelOf(job.unit));
      job.errors.push(message);
      outcomes.push({ stage, error: message });
      if (MAP_STAGES.includes(stage)) break;
    }
  }
  return outcomes;
}

async function runTask({ stages, ahead }: Task, job: Job, scripts: StageScripts): Promise<Outcome[]> {
  const outcomes = await runStages(stages, job, scripts);
  if (ahead.length === 0 || job.errors.length > 0 || !(job instanceof DocumentJob)) return outcomes;
  const { gathering = [], outputs = [] } = Object.groupBy(ahead, (stage) =>
    MAP_STAGES.includes(stage) ? "gathering" : "outputs",
  );
  if (gathering.length > 0 && job.facts["survey-glyphs"]?.mayFollow) return outcomes;
  outcomes.push(...(await runStages(gathering, job, scripts)));
  const goesOn = outputs.length > 0 && job.errors.length === 0 && (await job.settleAlone());
  return goesOn ? [...outcomes, ...(await runStages(outputs, job, scripts))] : outcomes;
}

export async function runTasks({ tasks, settings }: Batch, scripts: StageScripts): Promise<Outcome[][]> {
  const outcomes: Outcome[][] = [];
  let held = new Map<string, unknown>();
  let reading: string | undefined;
  for (const task of tasks) {
    // Fonts come in the order of their first documents, so neighbours read the same files.
    const first = task.unit.kind === "font" ? task.unit.users[0].document.id : undefined;
    if (first !== reading) [held, reading] = [new Map(), first];
    outcomes.push(await runTask(task, jobFor(task, settings, held), scripts));
  }
  return outcomes;
}
