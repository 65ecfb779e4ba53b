// What the page and its workers say to each other.
import type { MendProgress } from "../../mend/mend.ts";
import type { Tasks } from "./tasks.ts";

/** A PDF with all that bears on its text. Every request carries it, so that a new worker can go on where one was stopped. */
export interface Job {
  id: number;
  file: File;
  password: string | undefined;
  /** A worker is only ever given one set. */
  fonts: File[];
  /** The text of each manual map, by its file's name. */
  maps: Record<string, string>;
}

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export interface TaskRequest {
  serial: number;
  task: TaskName;
  input: unknown[];
}

export type TaskReply = { serial: number } & (
  | { result: unknown }
  | { error: string; isFatal: boolean }
  | { progress: MendProgress }
);
