// Reads a PDF's scanned pages and pictures with OCR, for NAME.txt, the fixed PDF and the records.
import { runAlone } from "./lib/run/build/alone.ts";
import { documentFile } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";
import { readScans } from "./lib/scans/scans.ts";
import { scanSettings } from "./lib/scans/types.ts";

/** Returns a digest of what was read, or "" if there was nothing to read. */
export async function run(job: DocumentJob): Promise<string> {
  const document = { pdf: await job.pdf(), survey: await job.survey(), maps: (await job.gathered()).verdict.maps };
  const scans = await readScans(document, scanSettings(job.settings));
  if (scans.length === 0) return "";
  job.provisional = scans.some(({ attempts }) =>
    attempts.some(({ status }) => status === "failed" || status === "timeout"),
  );
  return digest(job.store(documentFile(job.input.id, "scans"), scans));
}

if (import.meta.main) runAlone("read-scans");
