import PQueue from "p-queue";
import { HttpError } from "./guard.ts";

export function busy(): HttpError {
  return new HttpError(503, "The server is busy. Try again shortly.", { "retry-after": "1" });
}

/** Runs a few jobs at a time, lets a stated number wait, and refuses the rest at once. */
export class BoundedQueue {
  private readonly queue: PQueue;
  private readonly waiting: number;

  constructor(concurrency: number, waiting: number) {
    this.queue = new PQueue({ concurrency });
    this.waiting = waiting;
  }

  /** A job whose client has gone by the time that its turn comes is not started. */
  async run<T>(gone: AbortSignal, job: () => Promise<T>): Promise<T> {
    if (this.queue.size + this.queue.pending >= this.waiting + this.queue.concurrency) throw busy();
    return this.queue.add(() => {
      gone.throwIfAborted();
      return job();
    });
  }
}
