// Asks every source of evidence about a PDF's glyphs. This is the slow part, and no manual map makes it run again.
import { InputError } from "./lib/base/errors.ts";
import { readInput } from "./lib/base/files.ts";
import { gatherEvidence } from "./lib/infer/gather.ts";
import { type Findings, findingsOf } from "./lib/mend/findings.ts";
import { inferMaps, storedMapsOf } from "./lib/mend/infer.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { documentFile, INPUT } from "./lib/run/build/folders.ts";
import { storedEvidence } from "./lib/run/build/intermediates.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";

/** A source text that cannot be read teaches nothing; the PDF's own text is still wanted. */
async function readSource(source: string | undefined): Promise<{ sourceText?: string; notes: string[] }> {
  if (!source) return { notes: [] };
  const { sourceText } = await import("./lib/read/markup/source-text.ts");
  try {
    return { sourceText: await sourceText(readInput(`${INPUT}/${source}`), `${INPUT}/${source}`), notes: [] };
  } catch (error) {
    if (error instanceof InputError) return { notes: [error.message] };
    throw error;
  }
}

export async function run(job: DocumentJob): Promise<Findings> {
  const survey = await job.survey();
  const { helperFonts, fontPath, ocr } = job.settings;
  const { sourceText, notes } = await readSource(job.input.source);
  const own = await gatherEvidence(survey, { helperFonts, fontPath, ocr, sourceText }, await storedMapsOf(survey));
  if (notes.length > 0) own.evidence.push({ source: "source-text", proposals: [], readings: [], notes });
  const verdict = await inferMaps(survey, own);
  job.once("gathered", async () => own);
  job.provisional = own.evidence.some((evidence) => evidence.incomplete);
  const stored = storedEvidence(own);
  const path = documentFile(job.input.id, "evidence");
  if (!stored) job.storeNothing(path);
  const hash = stored && digest(job.store(path, stored));
  return findingsOf(survey, verdict, hash);
}

if (import.meta.main) runAlone("gather-evidence");
