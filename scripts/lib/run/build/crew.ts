import { messageOf } from "../../base/errors.ts";
import { Thread } from "../../base/threads/thread.ts";
import { INPUT, LOOK, OUT } from "./folders.ts";
import { Progress } from "./progress.ts";
import type { Batch, Outcome, Unit } from "./tasks.ts";

/** Tasks go out several at a time while many are left, which spares the threads their waits for the next. */
const LARGEST_BATCH = { document: 8, font: 32, corpus: 1 };

/** After a task this long the thread is replaced, which gives its memory back at once. */
const LONG_TASK_MS = 3000;

/** How messages name a unit. */
export function labelOf(unit: Unit): string {
  if (unit.kind === "document") return `${INPUT}/${unit.input.file}`;
  return unit.kind === "font" ? `${LOOK}/${unit.font}.toml` : `${OUT}/index.html`;
}

/** The worker threads of a run. A task that hangs or crashes its thread fails alone. */
export class Crew {
  // One starts at once, and loads while the plan is made.
  private readonly threads = [new Thread()];

  async run(
    title: string,
    { tasks, settings }: Batch,
    finished: (index: number, outcomes: Outcome[]) => void,
  ): Promise<void> {
    if (tasks.length === 0) return;
    const { jobs } = settings;
    const { kind } = tasks[0].unit;
    const worthAThread = kind === "font" ? LARGEST_BATCH.font : 1;
    this.hire(Math.min(jobs, tasks.length / worthAThread));
    const progress = new Progress(title, tasks.length);
    // Cores that no other task can use go to the pages of these.
    const shared = { ...settings, jobs: Math.ceil(jobs / Math.min(jobs, tasks.length)) };
    let next = 0;
    const work = async (thread: Thread): Promise<void> => {
      while (next < tasks.length) {
        const first = next;
        next += Math.max(
          1,
          Math.min(LARGEST_BATCH[kind], Math.floor(((tasks.length - next) * worthAThread) / (8 * jobs))),
        );
        const some = tasks.slice(first, next);
        progress.begin(labelOf(some[0].unit));
        const start = Date.now();
        const results = await attempt(thread, { tasks: some, settings: shared });
        if (Date.now() - start > LONG_TASK_MS * some.length) thread.close();
        for (const [offset, outcomes] of results.entries()) {
          finished(first + offset, outcomes);
          progress.advance();
        }
      }
    };
    await Promise.all(this.threads.map(work)).finally(() => progress.end());
  }

  /** Shares items out evenly for a task of scripts/worker.ts that gives one result for each. */
  async map<Item, Result>(task: string, items: readonly Item[], jobs: number): Promise<Result[]> {
    this.hire(jobs);
    const share = Math.ceil(items.length / this.threads.length);
    const calls = this.threads.map((thread, at) =>
      thread.call<Result[]>(task, items.slice(at * share, (at + 1) * share)),
    );
    return (await Promise.all(calls)).flat();
  }

  private hire(count: number): void {
    while (this.threads.length < count) this.threads.push(new Thread());
  }

  close(): void {
    for (const thread of this.threads) thread.close();
  }
}

async function attempt(thread: Thread, { tasks, settings }: Batch): Promise<Outcome[][]> {
  try {
    return await thread.call("stages", { tasks, settings }, settings.timeLimit);
  } catch (error) {
    const [{ unit, stages }] = tasks;
    if (tasks.length === 1) return [stages.map((stage) => ({ stage, error: `${labelOf(unit)}: ${messageOf(error)}` }))];
    const outcomes: Outcome[][] = [];
    for (const task of tasks) outcomes.push(...(await attempt(thread, { tasks: [task], settings })));
    return outcomes;
  }
}
