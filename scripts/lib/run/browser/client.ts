import type { MendProgress } from "../../mend/mend.ts";
import type { TaskInput, TaskName, TaskReply, TaskResult } from "./protocol.ts";

export class Cancelled extends Error {
  override message = "cancelled.";
}

/** The page's end of a worker. */
export class Client {
  private worker: Worker | undefined;
  private serial = 0;
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>();
  private readonly onProgress: (progress: MendProgress) => void;

  constructor(onProgress: (progress: MendProgress) => void = () => {}) {
    this.onProgress = onProgress;
  }

  private start(): Worker {
    if (this.worker) return this.worker;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () =>
      this.stop(new Error("the page's code could not be run. Check the connection, and try again."));
    return this.worker;
  }

  call<Name extends TaskName>(task: Name, ...input: TaskInput<Name>): Promise<TaskResult<Name>> {
    const answer = Promise.withResolvers<unknown>();
    this.waiting.set(++this.serial, answer);
    this.start().postMessage({ serial: this.serial, task, input });
    return answer.promise as Promise<TaskResult<Name>>;
  }

  /** Ends the worker wherever it is, and fails every call that waits. The next call starts another. */
  stop(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private receive(reply: TaskReply): void {
    if ("progress" in reply) {
      this.onProgress(reply.progress);
      return;
    }
    const answer = this.waiting.get(reply.serial);
    if ("result" in reply) answer?.resolve(reply.result);
    else if (reply.isFatal) this.stop(new Error(reply.error));
    else answer?.reject(new Error(reply.error));
    this.waiting.delete(reply.serial);
  }
}
