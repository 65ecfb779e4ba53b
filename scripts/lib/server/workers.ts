// Child processes for the server's jobs. Unlike a thread, one can be killed in native code, and frees its locks.
import { type ChildProcess, spawn } from "node:child_process";
import { FROM_SOURCE, packagePath } from "../paths.ts";
import { HttpError } from "./guard.ts";
import type { JobInput, JobName, JobReply, JobResult } from "./jobs.ts";
import type { ServerLimits } from "./limits.ts";
import { BoundedQueue } from "./queue.ts";

/** An idle worker ends, which returns its memory and lets a crawl open the store. */
const IDLE_MS = 30_000;
/** A job whose client has gone may finish within this time, which is cheaper than starting another worker. */
const GRACE_MS = 2000;

/** Node's arguments to run one of the package's entry points. */
export function entryArguments(name: string): string[] {
  if (!FROM_SOURCE) return [packagePath("dist", "js", `${name}.js`)];
  return ["--import", import.meta.resolve("tsx"), packagePath("scripts", `${name}.ts`)];
}

interface Worker {
  child: ChildProcess;
  ended: Promise<unknown>;
  idleTimer?: NodeJS.Timeout;
}

export class Workers {
  private readonly queue: BoundedQueue;
  private readonly limits: ServerLimits;
  private readonly all = new Set<Worker>();
  private readonly idle = new Set<Worker>();

  constructor(count: number, limits: ServerLimits) {
    this.queue = new BoundedQueue(count, limits.waiting);
    this.limits = limits;
  }

  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    seconds: number,
    gone: AbortSignal,
  ): Promise<JobResult<Name>> {
    return this.queue.run(gone, async () => {
      const worker = await this.take();
      const timers: NodeJS.Timeout[] = [];
      let failure = new HttpError(503, "The job ran out of memory or was stopped. Ask for less.");
      const stopAfter = (ms: number): void => {
        const stop = (): void => {
          failure = new HttpError(503, `The job took longer than the limit of ${seconds} seconds. Ask for less.`);
          worker.child.kill("SIGKILL");
        };
        timers.push(setTimeout(stop, ms));
      };
      const onGone = (): void => stopAfter(GRACE_MS);
      stopAfter(seconds * 1000);
      gone.addEventListener("abort", onGone);
      const reply = await new Promise<JobReply | undefined>((resolve) => {
        const finish = (message?: JobReply): void => {
          worker.child.off("message", finish).off("close", fail);
          resolve(message);
        };
        const fail = (): void => finish();
        // A message that cannot be sent means that the worker has died, which `close` tells.
        worker.child
          .on("message", finish)
          .on("close", fail)
          .send({ name, input }, () => {});
      });
      for (const timer of timers) clearTimeout(timer);
      gone.removeEventListener("abort", onGone);
      if (!reply) throw failure;
      this.release(worker);
      if ("status" in reply) throw new HttpError(reply.status, reply.message);
      return reply.result as JobResult<Name>;
    });
  }

  async close(): Promise<void> {
    for (const { child } of this.all) child.kill("SIGKILL");
    await Promise.all([...this.all].map(({ ended }) => ended));
  }

  private async take(): Promise<Worker> {
    for (const worker of this.idle) {
      this.idle.delete(worker);
      clearTimeout(worker.idleTimer);
      return worker;
    }
    // One that is on its way out may still hold the store's lock.
    await Promise.all([...this.all].flatMap(({ child, ended }) => (child.killed ? ended : [])));
    const heap = `--max-old-space-size=${this.limits.worker_heap_megabytes}`;
    const child = spawn(process.execPath, [heap, "--expose-gc", ...entryArguments("serve-worker")], {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    });
    const worker: Worker = { child, ended: new Promise((resolve) => child.once("close", resolve)) };
    child.on("error", (error) => console.error(`glyphmend: a worker failed: ${error.message}`));
    child.once("close", () => {
      clearTimeout(worker.idleTimer);
      this.all.delete(worker);
      this.idle.delete(worker);
    });
    this.all.add(worker);
    return worker;
  }

  private release(worker: Worker): void {
    if (worker.child.killed) return;
    this.idle.add(worker);
    worker.idleTimer = setTimeout(() => {
      this.idle.delete(worker);
      worker.child.kill("SIGKILL");
    }, IDLE_MS);
  }
}
