import { keyOf, SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Scannable } from "../../scans/scans.ts";
import { unreadPages } from "../../scans/scans.ts";
import { isFailure, outcomeOf, type Scan } from "../../scans/types.ts";

export interface Diagnostic {
  code: string;
  message: string;
  page_index: number | null;
}

function diagnostic(code: string, page: number, message: string): Diagnostic {
  return { code, message: `page ${page + 1}: ${message}`, page_index: page };
}

export function damageOn(page: number, problems: readonly string[]): Diagnostic[] {
  return problems.map((problem) => diagnostic("damaged_page", page, problem));
}

export function offPage(page: number, words: number): Diagnostic[] {
  const message = `words outside the crop box, left out of the blocks: ${words}. The plain text has them.`;
  return words > 0 ? [diagnostic("off_page_text", page, message)] : [];
}

export function scanWarnings(scans: readonly Scan[]): Diagnostic[] {
  const pictures = scans.filter((scan) => !scan.whole && isFailure(outcomeOf(scan).status));
  return [
    ...unreadPages(scans).map(({ page, reason }) => diagnostic("unread_page", page, reason)),
    ...pictures.map((scan) =>
      diagnostic("unread_picture", scan.page, `a picture was not read: ${outcomeOf(scan).message}`),
    ),
  ];
}

export function glyphWarnings({ survey, maps }: Pick<Scannable, "survey" | "maps">): Diagnostic[] {
  let unknown = 0;
  let doubtful = 0;
  for (const { font, code, count, blank } of survey.glyphs) {
    const entry = maps[font].get(keyOf(code));
    if (blank || (entry?.confidence ?? 0) >= SURE) continue;
    if (!entry || entry.text.includes(UNKNOWN_TEXT)) unknown += count;
    else doubtful += count;
  }
  const remedy = "Give the font with --helper-fonts, or settle them with glyphmend review.";
  const warnings: Diagnostic[] = [];
  if (unknown > 0)
    warnings.push({
      code: "unknown_glyphs",
      message: `unknown glyphs, printed as U+FFFD: ${unknown}. ${remedy}`,
      page_index: null,
    });
  if (doubtful > 0)
    warnings.push({
      code: "doubtful_glyphs",
      message: `doubtful glyphs, printed as guessed: ${doubtful}. ${remedy}`,
      page_index: null,
    });
  return warnings;
}
