// Child processes for the server's jobs. Unlike a thread, one can be killed in native code, and frees its locks.
import { type ChildProcess, spawn } from "node:child_process";
import { PROGRAMS } from "../../base/edition.ts";
import { packagePath } from "../../base/paths.ts";
import { HttpError } from "./guard.ts";
import type { JobInput, JobName, JobReply, JobResult, WorkerMessage } from "./jobs.ts";
import { BoundedQueue } from "./queue.ts";

/** An idle worker ends, which returns its memory and lets a crawl open the store. */
const IDLE_MS = 30_000;
/** A job whose client has gone may finish within this time, which is cheaper than starting another worker. */
const GRACE_MS = 2000;

export interface WorkerSettings {
  count: number;
  waiting: number;
  nodeFlags?: string[];
  /** A worker is replaced after so many jobs, or as soon as `stamp` changes, for the sake of what it has cached. */
  mostJobs?: number;
  stamp?: () => string;
}

interface Worker {
  child: ChildProcess;
  ended: Promise<unknown>;
  stamp: string | undefined;
  jobs: number;
  idleTimer?: NodeJS.Timeout;
}

function isAlive({ killed, exitCode, signalCode }: ChildProcess): boolean {
  return !killed && exitCode === null && signalCode === null;
}

/** Ends the worker's whole process group, and so any OCR that it has started. */
function kill({ child }: Worker): void {
  if (child.pid && isAlive(child)) process.kill(-child.pid, "SIGKILL");
  child.kill("SIGKILL");
}

type Relay = (piece: string | Uint8Array, stopped: AbortSignal) => Promise<void>;

/** The worker's reply, or nothing if it dies first. After each piece, it waits for any message before it goes on. */
function ask(
  { child }: Worker,
  job: object,
  onPiece: (piece: string | Uint8Array) => Promise<void>,
): Promise<JobReply | undefined> {
  // A message that cannot be sent means that the worker has died, which `close` tells.
  const tell = (message: object): boolean => child.send(message, () => {});
  return new Promise((resolve) => {
    const hear = (message?: WorkerMessage): void => {
      if (message && "piece" in message) return void onPiece(message.piece).then(() => tell({}));
      child.off("message", hear).off("close", fail);
      resolve(message);
    };
    const fail = (): void => hear();
    child.on("message", hear).on("close", fail);
    tell(job);
  });
}

export class Workers {
  private readonly queue: BoundedQueue;
  private readonly settings: WorkerSettings;
  private readonly all = new Set<Worker>();
  private readonly idle = new Set<Worker>();

  constructor(settings: WorkerSettings) {
    this.queue = new BoundedQueue(settings.count, settings.waiting);
    this.settings = settings;
  }

  /** `relay` takes what the job emits. It is part of the job: the time limit holds for it, and its failure stops both. */
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    seconds: number,
    gone: AbortSignal,
    relay?: Relay,
  ): Promise<JobResult<Name>> {
    return this.queue.run(gone, async () => {
      const worker = await this.take();
      const stopped = new AbortController();
      let failure = new HttpError(503, "The job ran out of memory or was stopped. Ask for less.");
      const stop = (): void => {
        stopped.abort();
        kill(worker);
      };
      const late = (): void => {
        failure = new HttpError(503, `The job took longer than the limit of ${seconds} seconds. Ask for less.`);
        stop();
      };
      const timers = [setTimeout(late, seconds * 1000)];
      const onGone = (): void => void timers.push(setTimeout(stop, relay ? 0 : GRACE_MS));
      if (gone.aborted) onGone();
      gone.addEventListener("abort", onGone);
      const reply = await ask(worker, { name, input }, async (piece) => relay?.(piece, stopped.signal).catch(stop));
      for (const timer of timers) clearTimeout(timer);
      gone.removeEventListener("abort", onGone);
      if (!reply || stopped.signal.aborted) throw failure;
      this.release(worker);
      if ("status" in reply) throw new HttpError(reply.status, reply.message);
      return reply.result as JobResult<Name>;
    });
  }

  async close(): Promise<void> {
    for (const worker of this.all) kill(worker);
    await Promise.all([...this.all].map(({ ended }) => ended));
  }

  private async take(): Promise<Worker> {
    const stamp = this.settings.stamp?.();
    for (const worker of this.idle) {
      this.idle.delete(worker);
      clearTimeout(worker.idleTimer);
      if (worker.stamp === stamp) return worker;
      kill(worker);
    }
    // One that is on its way out may still hold the store's lock.
    await Promise.all([...this.all].flatMap(({ child, ended }) => (child.killed ? ended : [])));
    const child = spawn(
      process.execPath,
      [...(this.settings.nodeFlags ?? []), packagePath(PROGRAMS.replace("*", "serve-worker"))],
      {
        stdio: ["ignore", "ignore", "ignore", "ipc"],
        serialization: "advanced",
        env: { ...process.env, PASSWORD_FILE: undefined }, // The owner's passwords are not for clients to use.
        detached: true, // A process group of its own.
      },
    );
    const worker: Worker = { child, ended: new Promise((resolve) => child.once("close", resolve)), stamp, jobs: 0 };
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
    if (++worker.jobs === this.settings.mostJobs) kill(worker);
    if (!isAlive(worker.child)) return;
    this.idle.add(worker);
    worker.idleTimer = setTimeout(() => {
      this.idle.delete(worker);
      kill(worker);
    }, IDLE_MS);
  }
}
