// What make has to say beside the reports, kept for the corpus page.
import { existsSync } from "node:fs";
import { readText } from "../../base/files.ts";
import { BUILD } from "./folders.ts";

export const REMARKS = `${BUILD}/remarks.json`;

export interface Remarks {
  /** Of the work directory as a whole. */
  corpus: string[];
  /** By the id of a web page that has any. */
  pages: Record<string, { errors: string[]; problems: string[] }>;
}

export function readRemarks(): Remarks {
  return existsSync(REMARKS) ? JSON.parse(readText(REMARKS)) : { corpus: [], pages: {} };
}
