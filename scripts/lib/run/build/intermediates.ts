// The files in build/ that stages hand to one another. What is quicker to make again than to write is not kept.
import { existsSync, readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { InputError } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import { once } from "../../base/memo.ts";
import type { Evidence } from "../../infer/types.ts";
import { weigh } from "../../infer/weigh/weigh.ts";
import { type Gathered, storedMapsOf } from "../../mend/infer.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { fromStored } from "../../read/survey/stored.ts";
import { surveyPdf } from "../../read/survey/survey.ts";
import type { Survey } from "../../read/survey/types.ts";
import { documentFile, INPUT } from "./folders.ts";
import type { Input } from "./inputs.ts";
import { digest } from "./signatures.ts";

const SHORT = { pages: 8, bytes: 2 ** 20 };

export function readIntermediate<T>(path: string): T {
  return deserialize(readFileSync(path));
}

/** A short PDF's survey is not stored: with its outlines and fonts it would be larger than the PDF. */
export function isShort({ pages, original, encryption, repaired }: Pdf): boolean {
  const isPlain = !encryption && !repaired && !pages[0].withoutOcrLayer;
  return pages.length <= SHORT.pages && original.length <= SHORT.bytes && isPlain;
}

function openUnchanged({ file, hash }: Input): Promise<Pdf> {
  const bytes = readInput(`${INPUT}/${file}`);
  if (digest(bytes) !== hash)
    throw new InputError(`${INPUT}/${file}: it has changed since it was read. Run make again.`);
  return openPdf(bytes);
}

export async function readSurvey(input: Input, open = (): Promise<Pdf> => openUnchanged(input)): Promise<Survey> {
  const stored = documentFile(input.id, "surveys");
  if (!existsSync(stored)) return surveyPdf(await open());
  return fromStored(
    readIntermediate(stored),
    once(() => readIntermediate(documentFile(input.id, "programs"))),
  );
}

interface StoredEvidence {
  evidence: Evidence[];
  /** Serialised again, since only weighing reads it. */
  verdict: Uint8Array;
}

/** Undefined where no source had anything to say, as for most sound PDFs. */
export function storedEvidence({ evidence, verdict }: Gathered): StoredEvidence | undefined {
  return evidence.length > 0 ? { evidence, verdict: serialize(verdict) } : undefined;
}

export async function readGathered({ id }: Input, survey: Survey): Promise<Gathered> {
  const path = documentFile(id, "evidence");
  const stored = existsSync(path) ? readIntermediate<StoredEvidence>(path) : undefined;
  const given = stored ? [] : await storedMapsOf(survey);
  const read = once((): Gathered["verdict"] => (stored ? deserialize(stored.verdict) : weigh(survey, [], given)));
  return {
    evidence: stored?.evidence ?? [],
    get verdict() {
      return read();
    },
  };
}
