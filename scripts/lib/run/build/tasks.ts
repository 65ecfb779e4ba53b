// What the planning thread and the workers say to each other.
import type { Corrections } from "../../maps/overlay.ts";
import type { Member } from "../../mend/findings.ts";
import type { Lessons } from "../../mend/infer.ts";
import type { Input } from "./inputs.ts";
import type { Settings } from "./settings.ts";
import type { Stage } from "./stages.ts";

export interface DocumentUnit {
  kind: "document";
  input: Input;
  /** Only for weigh-evidence. */
  lessons?: Lessons;
}

/** A document that draws a font, and what it concludes. */
export interface FontUser extends Member {
  input: Input;
}

export interface FontUnit {
  kind: "font";
  font: string;
  users: FontUser[];
  corrections: Corrections | undefined;
}

export interface CorpusUnit {
  kind: "corpus";
  pdfs: Input[];
  pages: Input[];
  /** Every file in `out/` that is up to date. */
  outputs: string[];
}

export type Unit = DocumentUnit | FontUnit | CorpusUnit;

/** The stale stages of one unit. They run in turn in one thread, and share what they load. */
export interface Task {
  unit: Unit;
  stages: Stage[];
  /** Output stages to run straight after those, if the document is short and can settle its maps alone. */
  ahead: Stage[];
  /** No earlier run has written its files, so there is nothing to compare them with. */
  isNew: boolean;
  /** By stage, what its earlier stages returned. */
  facts: Partial<Record<Stage, unknown>>;
}

export interface Batch {
  tasks: Task[];
  settings: Settings;
}

export type Outcome =
  | { stage: Stage; outputs: string[]; signature: string; facts: unknown; provisional: boolean }
  | { stage: Stage; error: string };
