import { machine } from "#machine";
import { PROGRAMS } from "../edition.ts";
import { codeOf, InputError, LimitError, messageOf } from "../errors.ts";
import type { WorkerThread } from "../machine/types.ts";
import { packagePath } from "../paths.ts";

/** An error on its way out of a thread, which keeps no class. */
export interface Failure {
  name: string;
  message: string;
  code: string | undefined;
  stack: string | undefined;
}

export type Reply = { result: unknown } | { failure: Failure };

export function toFailure(error: unknown): Failure {
  const { name = "Error", stack } = error as Partial<Error>;
  return { name, message: messageOf(error), code: codeOf(error), stack };
}

function fromFailure({ name, message, code, stack }: Failure): Error {
  const Kind = [InputError, LimitError].find((kind) => new kind().name === name) ?? Error;
  return Object.assign(new Kind(message), { code, stack });
}

function startWorker(): WorkerThread {
  return machine.startWorker(packagePath(PROGRAMS.replace("*", "worker")));
}

/** A worker thread that runs the tasks of scripts/bin/worker.ts, one at a time, and is replaced if it dies. */
export class Thread {
  private worker: WorkerThread | undefined = startWorker();

  /** Past `seconds` the thread is stopped and the call fails. */
  call<Result>(task: string, input: unknown, seconds?: number): Promise<Result> {
    this.worker ??= startWorker();
    const { worker } = this;
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        worker.off("message", onReply).off("error", die).off("exit", onExit);
      };
      const die = (error: Error): void => {
        finish();
        this.close();
        reject(error);
      };
      const onExit = (status: number): void => die(new Error(`its worker stopped with status ${status}`));
      const onReply = (reply: Reply): void => {
        finish();
        if ("failure" in reply) reject(fromFailure(reply.failure));
        else resolve(reply.result as Result);
      };
      const late = (): void =>
        die(new LimitError(`it took longer than the limit of ${seconds} seconds. Split it, or raise TIME_LIMIT.`));
      const timer = seconds === undefined ? undefined : setTimeout(late, seconds * 1000);
      worker.on("message", onReply).on("error", die).on("exit", onExit).postMessage({ task, input });
    });
  }

  close(): void {
    this.worker?.on("error", () => {}).terminate();
    this.worker = undefined;
  }
}
