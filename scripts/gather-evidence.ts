// Asks every source of evidence about a PDF's glyphs. This is the slow part, and no manual map makes it run again.
import { examine } from "./lib/mend/infer.ts";
import type { PackedVerdict } from "./lib/mend/packed.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { documentFile, INPUT } from "./lib/run/build/folders.ts";
import { storedEvidence } from "./lib/run/build/intermediates.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";
import { readFoundSource } from "./lib/run/cli/source-file.ts";

export async function run(job: DocumentJob): Promise<PackedVerdict> {
  const { sourceText, notes } = await readFoundSource(job.input.source && `${INPUT}/${job.input.source}`);
  const { gathered, verdict } = await examine(await job.survey(), { ...job.settings, sourceText }, job.unit.settled);
  if (notes.length > 0) gathered.evidence.push({ source: "source-text", proposals: [], readings: [], notes });
  job.once("gathered", async () => gathered);
  job.provisional = gathered.evidence.some((evidence) => evidence.incomplete);
  const stored = storedEvidence(gathered);
  const path = documentFile(job.input.id, "evidence");
  if (stored) return { ...verdict, hash: digest(job.store(path, stored)) };
  job.storeNothing(path);
  return verdict;
}

if (import.meta.main) runAlone("gather-evidence");
