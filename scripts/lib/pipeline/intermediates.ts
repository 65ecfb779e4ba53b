// The files in build/ that stages hand to one another.
import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { Evidence } from "../evidence/types.ts";
import { once } from "../fonts/data.ts";
import type { Gathered } from "../mend/infer.ts";
import { fromStored } from "../survey/stored.ts";
import type { Survey } from "../survey/types.ts";
import { documentFile } from "./folders.ts";

export function readIntermediate<T>(path: string): T {
  return deserialize(readFileSync(path));
}

export function readSurvey(id: string): Survey {
  return fromStored(
    readIntermediate(documentFile(id, "runs")),
    once(() => readIntermediate(documentFile(id, "programs"))),
  );
}

interface StoredEvidence {
  evidence: Evidence[];
  /** Serialised again, since only weighing reads it. */
  verdict: Uint8Array;
}

export function storedEvidence({ evidence, verdict }: Gathered): StoredEvidence {
  return { evidence, verdict: serialize(verdict) };
}

export function readGathered(id: string): Gathered {
  const { evidence, verdict } = readIntermediate<StoredEvidence>(documentFile(id, "evidence"));
  const read = once((): Gathered["verdict"] => deserialize(verdict));
  return {
    evidence,
    get verdict() {
      return read();
    },
  };
}
