import type { MendedDocument } from "../../mend/document.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import type { Scan } from "../../scans/types.ts";
import { ReadBack, samplePages } from "./check.ts";
import { sparedNote, UNSAFE_NOTE } from "./notes.ts";
import { revise } from "./revise.ts";
import type { TextForm } from "./text-form.ts";

export interface Repair {
  bytes: Uint8Array;
  /** False where the PDF needed no repair or could have none, and `bytes` are the input's. */
  changed: boolean;
  /** What the user should know, such as that a signature is void. */
  notes: string[];
}

export interface RepairOptions {
  jobs?: number;
  textAs?: TextForm;
  /** What OCR read. Each scanned page gets it as a text layer. */
  scans?: readonly Scan[];
}

/** The distinct words of a page that run from left to right. Readers differ on the others. */
function wordsOn({ survey, decoder }: MendedDocument, page: number): string[] {
  const words = [...new Set(survey.pages[page].words)].map((id) =>
    decoder.decode(new TableWord(survey.packedWords, id)),
  );
  return words.flatMap(({ text, rightToLeft }) => (rightToLeft ? [] : text));
}

/**
 * A PDF that looks the same and copies as its maps say; docs/fixed-pdf.md tells how. One page of each font and construct
 * is read back. If one was harmed, all are read back, and the repair is made again without the harmed ones.
 */
export async function repairPdf(document: MendedDocument, options: RepairOptions = {}): Promise<Repair> {
  const untouched = { bytes: document.pdf.original, changed: false, notes: [] };
  const first = await revise(document, options, []);
  if (!first) return untouched;
  using readBack = await ReadBack.of(document.pdf);
  const harmed = (bytes: Uint8Array, pages: number[]): Promise<number[]> =>
    readBack.harmed(bytes, pages, (page) => wordsOn(document, page));
  if ((await harmed(first.bytes, samplePages(first.constructs))).length === 0)
    return { bytes: first.bytes, changed: true, notes: first.notes };

  const touched = [...first.constructs.keys()];
  const spared = await harmed(first.bytes, touched);
  const second = spared.length < touched.length ? await revise(document, options, spared) : undefined;
  if (!second || (await harmed(second.bytes, [...new Set([...touched, ...second.constructs.keys()])])).length > 0)
    return { ...untouched, notes: [UNSAFE_NOTE] };
  return { bytes: second.bytes, changed: true, notes: [...second.notes, sparedNote(spared)] };
}
