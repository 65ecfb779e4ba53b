// What the planning thread and the workers say to each other.
import type { FontMap } from "../../maps/types.ts";
import type { FontUser, Round } from "../../mend/corpus.ts";
import type { Inventory, PackedVerdict } from "../../mend/packed.ts";
import type { Outside } from "../../mend/pool.ts";
import type { Headline } from "../../write/report/types.ts";
import type { Input } from "./inputs.ts";
import type { Settings } from "./settings.ts";
import type { Stage } from "./stages.ts";

export interface DocumentUnit {
  kind: "document";
  input: Input;
  /** Only for gather-evidence, of a document that follows others. */
  settled?: Outside["pooled"];
  /** Only for weigh-evidence. */
  outside?: Outside;
  round?: Round;
  scanCorrections?: FontMap;
}

export interface FontUnit {
  kind: "font";
  font: string;
  users: FontUser<Input>[];
  /** The paths of its manual maps. */
  manualFiles: string[];
}

export interface CorpusUnit {
  kind: "corpus";
  pdfs: Input[];
  pages: Input[];
  /** Every file in `out/` that is up to date. */
  outputs: string[];
}

export type Unit = DocumentUnit | FontUnit | CorpusUnit;

/** By stage, what a unit's earlier stages returned. */
export interface Facts extends Partial<Record<Stage, unknown>> {
  "survey-glyphs"?: Inventory;
  "gather-evidence"?: PackedVerdict;
  "weigh-evidence"?: PackedVerdict;
  "write-report"?: Headline;
  /** What could not be read in the page. */
  "extract-rdf"?: string[];
}

/** The stale stages of one unit. They run in turn in one thread, and share what they load. */
export interface Task {
  unit: Unit;
  stages: Stage[];
  /** Later stages to run straight after those, as far as the document needs no other for them. */
  ahead: Stage[];
  /** No earlier run has written its files, so there is nothing to compare them with. */
  isNew: boolean;
  facts: Facts;
}

export interface Batch {
  tasks: Task[];
  settings: Settings;
}

export type Outcome =
  | { stage: Stage; outputs: string[]; signature: string; facts: unknown; provisional: boolean }
  | { stage: Stage; error: string };
