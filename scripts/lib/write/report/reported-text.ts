import { plainText } from "../../decode/plain-text.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { recognisedLines, unreadPages } from "../../scans/scans.ts";
import type { Scan } from "../../scans/types.ts";
import { prove } from "./proof.ts";
import { buildReport } from "./report.ts";
import type { Report } from "./types.ts";

/** What NAME.txt and NAME.report.json would hold, of these pages or of all. */
export async function reportedText(
  { survey, decoder, maps, evidence }: MendedDocument,
  scans: readonly Scan[],
  pages?: readonly number[],
): Promise<{ bytes: Uint8Array; report: Report }> {
  const text = plainText(survey, decoder, { pages, recognised: recognisedLines(scans) });
  const proof = await prove(survey, evidence, decoder);
  const { entries } = decoder;
  const unread = unreadPages(scans);
  return {
    bytes: text.bytes,
    report: buildReport({ input: "", survey, maps, entries, evidence, text, unread, proof, errors: [] }),
  };
}
