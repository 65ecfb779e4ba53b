import { STATUSES } from "../../write/report/types.ts";
import { labelOf } from "./crew.ts";
import { LOOK, OUT } from "./folders.ts";
import type { Plan } from "./plan.ts";

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** make's closing lines. `reviewable` says that the review pages are up to date. */
export function summarise({ pdfs, pages, remarks }: Plan, reviewable: boolean): string {
  const lines = [...remarks];
  for (const { unit, facts } of pdfs) {
    const { warnings = [] } = (facts["map-xml"] ?? {}) as { warnings?: string[] };
    lines.push(...warnings.map((warning) => `${labelOf(unit)}: ${warning}`));
  }
  const headlines = pdfs.flatMap((item) => (item.errors.length > 0 ? [] : (item.facts["write-report"] ?? [])));
  const failed = pdfs.filter((item) => item.errors.length > 0).length;
  const tally = STATUSES.map(
    (status) => `${status === "failed" ? failed : headlines.filter((each) => each.status === status).length} ${status}`,
  );
  if (pdfs.length + pages.length === 0)
    lines.push("There is nothing in input/ yet. Put PDFs or web pages there and run make again.");
  else lines.push(`${count(pdfs.length, "document")}: ${tally.join(", ")}.`);
  const extracted = pages.filter((item) => "extract-rdf" in item.facts || item.errors.length > 0);
  if (extracted.length > 0) {
    const broken = extracted.filter((item) => item.errors.length > 0).length;
    lines.push(`${count(extracted.length, "web page")}${broken > 0 ? `, ${broken} not read` : ""}.`);
  }
  const unread = headlines.reduce((sum, each) => sum + each.unreadPages, 0);
  if (unread > 0) lines.push(`${count(unread, "page")} could not be read; the reports in ${OUT}/ say which and why.`);
  const fonts = [...new Map(headlines.flatMap((each) => each.fonts).map((font) => [font.id, font])).values()];
  const unknown = fonts.reduce((sum, font) => sum + font.unknown, 0);
  const doubtful = fonts.reduce((sum, font) => sum + font.doubtful, 0);
  if (headlines.length > 0) lines.push(`${count(unknown, "glyph")} unknown, ${doubtful} doubtful.`);
  if (fonts.length > 0) {
    const worst = fonts.reduce((a, b) => (b.drawn > a.drawn ? b : a));
    lines.push(
      `To settle them, run "glyphmend review", or ${reviewable ? "" : 'run "make review" and '}open ${LOOK}/${worst.id}.html.`,
    );
  }
  if (pdfs.length + pages.length > 0)
    lines.push(reviewable ? `Open ${OUT}/index.html for the results.` : `The results are in ${OUT}/.`);
  return `${lines.join("\n")}\n`;
}
