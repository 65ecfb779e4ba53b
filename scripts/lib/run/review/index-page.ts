import { existsSync, readFileSync } from "node:fs";
import { type Report, STATUSES } from "../../write/report/types.ts";
import { LOOK, OUT } from "../build/folders.ts";
import type { Input } from "../build/inputs.ts";
import { DOCUMENT_STAGES, type DocumentStage, PDF_OUTPUTS } from "../build/stages.ts";
import { type Frame, renderPage, urlPath } from "./render.ts";

const FONTS_SHOWN = 200;

function linksOf(input: Input, stages: DocumentStage[], root: string, exists: (path: string) => boolean): object[] {
  const paths = stages.flatMap((stage) => DOCUMENT_STAGES[stage](input)).filter(exists);
  return paths.map((path) => ({ href: root + urlPath(path), label: path.slice(`${OUT}/${input.name}.`.length) }));
}

function sharesOf({ words: { total, doubtful, unknown, shaped, proved } }: Report): object[] {
  const sure = Math.max(0, total - doubtful - unknown);
  const shown = Math.min(sure, shaped > 0 ? Math.round((total * proved) / shaped) : 0);
  const counts = { proved: shown, sure: sure - shown, guessed: doubtful, unknown };
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([kind, count]) => ({ kind, count, share: ((100 * count) / total).toFixed(1) }));
}

function fontsInDoubt(reports: Report[], root: string): object[] {
  const fonts = new Map<
    string,
    { id: string; href: string; unknown: number; doubtful: number; drawn: number; documents: number }
  >();
  for (const { id, unknown, doubtful } of reports.flatMap((report) => (report.status === "ok" ? [] : report.fonts))) {
    if (unknown.distinct + doubtful.distinct === 0) continue;
    const font = fonts.get(id) ?? {
      id,
      href: `${root}${LOOK}/${urlPath(id)}.html`,
      unknown: unknown.distinct,
      doubtful: doubtful.distinct,
      drawn: 0,
      documents: 0,
    };
    font.drawn += unknown.drawn + doubtful.drawn;
    font.documents++;
    fonts.set(id, font);
  }
  return [...fonts.values()].sort((a, b) => b.drawn - a.drawn);
}

/** The corpus at a glance, from the reports in out/. The worst documents come first. */
export function indexPage(
  corpus: { pdfs: Input[]; pages: Input[] },
  frame: Omit<Frame, "title">,
  exists: (path: string) => boolean = existsSync,
): string {
  const reported = corpus.pdfs.flatMap((input) => {
    const [path] = DOCUMENT_STAGES["write-report"](input);
    return existsSync(path) ? { input, report: JSON.parse(readFileSync(path, "utf8")) as Report } : [];
  });
  reported.sort((a, b) => STATUSES.indexOf(b.report.status) - STATUSES.indexOf(a.report.status));
  const documents = reported.map(({ input, report }) => ({
    id: input.id,
    file: input.file,
    status: report.status,
    pages: report.pages,
    shares: sharesOf(report),
    sample: report.sample,
    changed: report.changes.length > 0 || report.sample.before !== report.sample.after,
    remarks: [
      ...report.errors,
      ...report.unread_pages.slice(0, 3).map(({ page, reason }) => `Page ${page}: ${reason}`),
      ...report.notes,
    ],
    links: linksOf(input, PDF_OUTPUTS, frame.root, exists),
  }));
  const fonts = fontsInDoubt(
    reported.map(({ report }) => report),
    frame.root,
  );
  return renderPage(
    "index",
    { ...frame, title: "MadeCorpus" },
    {
      tallies: STATUSES.map((status) => ({ status, count: documents.filter((each) => each.status === status).length })),
      documents,
      fonts: fonts.slice(0, FONTS_SHOWN),
      moreFonts: Math.max(0, fonts.length - FONTS_SHOWN),
      webPages: corpus.pages.map((input) => ({
        file: input.file,
        links: linksOf(input, ["extract-rdf"], frame.root, exists),
      })),
    },
  );
}
