import { SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { type HiddenText, hiddenWordCount } from "../../read/survey/hidden.ts";
import type { Survey } from "../../read/survey/types.ts";
import { unreadPages } from "../../scans/scans.ts";
import { isFailure, outcomeOf, type Scan } from "../../scans/types.ts";

export interface Diagnostic {
  code: string;
  message: string;
  page_index: number | null;
}

const PAGES_LISTED = 10;

/** "page 3", or "pages 1, 4 and 20 more", from rising indices. */
export function pageList(indices: readonly number[]): string {
  const listed = indices.slice(0, PAGES_LISTED).map((index) => index + 1);
  const more = indices.length > PAGES_LISTED ? ` and ${indices.length - PAGES_LISTED} more` : "";
  return `page${indices.length > 1 ? "s" : ""} ${listed.join(", ")}${more}`;
}

function diagnostic(code: string, page: number, message: string): Diagnostic {
  return { code, message: `page ${page + 1}: ${message}`, page_index: page };
}

export function damageOn(page: number, problems: readonly string[]): Diagnostic[] {
  return problems.map((problem) => diagnostic("damaged_page", page, problem));
}

/** One warning for the words outside the crop box, and one for those that are covered or clipped away. */
export function hiddenWarnings(survey: Survey, pages: readonly number[] = [...survey.pages.keys()]): Diagnostic[] {
  const warning = (code: string, where: string, countOf: (hidden: HiddenText | undefined) => number): Diagnostic[] => {
    const hiding = pages.filter((page) => countOf(survey.pages[page].hidden) > 0);
    const count = hiding.reduce((sum, page) => sum + countOf(survey.pages[page].hidden), 0);
    const message = `hidden words ${where}, on ${pageList(hiding)}: ${count}. They are not mended, but are still in the PDF.`;
    return count > 0 ? [{ code, message, page_index: hiding[0] }] : [];
  };
  return [
    ...warning("off_page_text", "outside the crop box", (hidden) => hidden?.offPage ?? 0),
    ...warning(
      "hidden_text",
      "that are covered or clipped away",
      (hidden) => hiddenWordCount(hidden) - (hidden?.offPage ?? 0),
    ),
  ];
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

/** How often the glyphs of these pages are printed as U+FFFD, and how often as a guess. */
function countDoubts(
  { survey, maps, decoder }: MendedDocument,
  pages: readonly number[],
): { unknown: number; doubtful: number } {
  const counts = { unknown: 0, doubtful: 0 };
  if (maps.every((map) => map.values().every(({ confidence }) => confidence >= SURE))) return counts;
  const drawn = new Uint32Array(survey.words.length);
  for (const page of pages) for (const word of survey.pages[page].words) drawn[word]++;
  survey.words.forEach((word, id) => {
    if (drawn[id] === 0 || word.glyphs.every((glyph) => decoder.plain[glyph])) return;
    const { text, confidence } = decoder.decode(word);
    if (confidence >= SURE) return;
    const unknown = text.split(UNKNOWN_TEXT).length - 1;
    const unsure = decoder.entriesOf(word.glyphs).filter((entry) => entry.confidence < SURE).length;
    counts.unknown += drawn[id] * unknown;
    // A doubt may be of the word as a whole.
    counts.doubtful += drawn[id] * Math.max(0, (unsure || word.glyphs.length) - unknown);
  });
  return counts;
}

export function glyphWarnings(
  document: MendedDocument,
  pages: readonly number[] = [...document.pdf.pages.keys()],
): Diagnostic[] {
  const { unknown, doubtful } = countDoubts(document, pages);
  const remedy = "Give the font with --helper-fonts, or settle them with glyphmend review.";
  const warnings = hiddenWarnings(document.survey, pages);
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

/** All that the reader of these pages' text should be told. */
export function textWarnings(document: MendedDocument, scans: readonly Scan[], pages: readonly number[]): Diagnostic[] {
  const damage = pages.flatMap((page) => damageOn(page, document.survey.pages[page].problems));
  return [...damage, ...scanWarnings(scans), ...glyphWarnings(document, pages)];
}
