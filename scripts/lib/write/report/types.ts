import type { Source } from "../../maps/types.ts";

// NAME.report.json; docs/outputs.md describes it.

export const STATUSES = ["ok", "doubtful", "partial", "failed"] as const;
export type Status = (typeof STATUSES)[number];

/** Distinct glyphs, and how many times they are drawn. */
export interface Tally {
  distinct: number;
  drawn: number;
}

export interface FontReport {
  id: string;
  name: string;
  type: string;
  embedded: boolean;
  /** The file name of the font that it was found to be a subset of. */
  original: string | undefined;
  glyphs: Tally;
  doubtful: Tally;
  unknown: Tally;
  /** Its glyphs whose claim, table entry or source text failed the audit. */
  disputed: Tally;
  /** Its doubtful entries for several glyphs or a whole word. */
  doubtful_keys: number;
  problems: string[];
}

/** A glyph that we read otherwise than the PDF's own mapping does. `from` is null where that has nothing. */
export interface Change {
  font: string;
  key: string;
  from: string | null;
  to: string;
  source: Source;
  confidence: number;
  drawn: number | undefined;
}

export interface Report {
  input: string;
  status: Status;
  errors: string[];
  notes: string[];
  pages: number;
  /** Pages count from 1. */
  unread_pages: { page: number; reason: string }[];
  words: { total: number; doubtful: number; unknown: number; hidden: number; shaped: number; proved: number };
  /** The start of the text as the PDF's own mapping gives it, and as we do. */
  sample: { before: string; after: string };
  glyphs: Partial<Record<Source, Tally>>;
  fonts: FontReport[];
  changes: Change[];
  doubtful_words: Record<string, number>;
  repair?: unknown;
  xml?: unknown;
}

/** What make's closing lines need of a report. */
export interface Headline {
  hash: string;
  status: Status;
  unreadPages: number;
  /** The fonts that need a look: their unknown and doubtful glyphs, and how often those are drawn. */
  fonts: { id: string; unknown: number; doubtful: number; drawn: number }[];
}

/** A font's unknown and doubtful entries, and how often they are drawn. An entry for several glyphs counts as drawn once. */
export function doubtsOf({ id, unknown, doubtful, doubtful_keys }: FontReport): Headline["fonts"][number] {
  return {
    id,
    unknown: unknown.distinct,
    doubtful: doubtful.distinct + doubtful_keys,
    drawn: unknown.drawn + doubtful.drawn + doubtful_keys,
  };
}

export function failedReport(input: string, errors: string[]): string {
  const report: Report = {
    input,
    status: "failed",
    errors,
    notes: [],
    pages: 0,
    unread_pages: [],
    words: { total: 0, doubtful: 0, unknown: 0, hidden: 0, shaped: 0, proved: 0 },
    sample: { before: "", after: "" },
    glyphs: {},
    fonts: [],
    changes: [],
    doubtful_words: {},
  };
  return `${JSON.stringify(report, undefined, 2)}\n`;
}
