import { existsSync, readFileSync } from "node:fs";
import { doubtsOf, type FontReport, type Report, STATUSES } from "../../write/report/types.ts";
import { LOOK, OUT } from "../build/folders.ts";
import type { Input } from "../build/inputs.ts";
import { readRemarks } from "../build/remarks.ts";
import { DOCUMENT_STAGES, type DocumentStage, PDF_OUTPUTS } from "../build/stages.ts";
import { type Frame, renderPage, urlPath } from "./render.ts";
import { remarksOf, sharesOf } from "./report-summary.ts";

const FONTS_SHOWN = 200;
const USERS_SHOWN = 3;

interface Reported {
  input: Input;
  report: Report;
}

function linksOf(input: Input, stages: DocumentStage[], root: string, exists: (path: string) => boolean): object[] {
  const paths = stages
    .flatMap((stage) => DOCUMENT_STAGES[stage](input))
    .filter((path) => path.startsWith(`${OUT}/`) && exists(path));
  return paths.map((path) => ({ href: root + urlPath(path), label: path.slice(`${OUT}/${input.name}.`.length) }));
}

function fontLink(font: FontReport, root: string): { id: string; href: string; state: string } {
  const { id, unknown, doubtful } = doubtsOf(font);
  const state = unknown > 0 ? "unknown" : doubtful > 0 ? "doubtful" : "sure";
  return { id, href: `${root}${LOOK}/${urlPath(id)}.html`, state };
}

function fontsInDoubt(reported: Reported[], root: string): object[] {
  const uses = reported.flatMap(({ input, report }) =>
    report.status === "ok" ? [] : report.fonts.map((font) => ({ input, font, doubts: doubtsOf(font) })),
  );
  const unsure = uses.filter(({ doubts }) => doubts.unknown + doubts.doubtful > 0);
  const rows = [...Map.groupBy(unsure, ({ font }) => font.id).values()].map((own) => ({
    ...fontLink(own[0].font, root),
    unknown: own[0].doubts.unknown,
    doubtful: own[0].doubts.doubtful,
    drawn: own.reduce((sum, { doubts }) => sum + doubts.drawn, 0),
    documents: own.slice(0, USERS_SHOWN).map(({ input }) => input),
    moreDocuments: Math.max(0, own.length - USERS_SHOWN),
  }));
  return rows.sort((a, b) => b.drawn - a.drawn);
}

/** The corpus at a glance, from the reports in out/ and make's remarks. The worst documents come first. */
export function indexPage(
  corpus: { pdfs: Input[]; pages: Input[] },
  frame: Omit<Frame, "title">,
  exists: (path: string) => boolean = existsSync,
): string {
  const { root } = frame;
  const remarks = readRemarks();
  const reported = corpus.pdfs.flatMap((input) => {
    const [path] = DOCUMENT_STAGES["write-report"](input);
    return existsSync(path) ? { input, report: JSON.parse(readFileSync(path, "utf8")) as Report } : [];
  });
  const pdfs = reported.map(({ input, report }) => ({
    ...input,
    status: report.status,
    pages: report.pages,
    shares: sharesOf(report),
    sample: report.sample,
    changed: report.changes.length > 0 || report.sample.before !== report.sample.after,
    remarks: remarksOf(report),
    links: linksOf(input, PDF_OUTPUTS, root, exists),
    fonts: report.fonts.map((font) => fontLink(font, root)),
    isOpen: report.words.doubtful + report.words.unknown > 0,
  }));
  const pages = corpus.pages.map((input) => {
    const { errors = [], problems = [] } = remarks.pages[input.id] ?? {};
    const status: Report["status"] = errors.length > 0 ? "failed" : problems.length > 0 ? "partial" : "ok";
    return {
      ...input,
      status,
      isWebPage: true,
      remarks: [...errors, ...problems],
      links: linksOf(input, ["extract-rdf"], root, exists),
    };
  });
  const badness = (card: (typeof pdfs | typeof pages)[number]): number =>
    2 * STATUSES.indexOf(card.status) + Math.sign(card.remarks.length);
  const documents = [...pdfs, ...pages].sort((a, b) => badness(b) - badness(a));
  const tallies = [
    ...STATUSES.map((status) => ({
      status,
      label: status,
      count: documents.filter((each) => each.status === status).length,
    })),
    { status: "noted", label: "with notes", count: documents.filter((each) => each.remarks.length > 0).length },
  ];
  const fonts = fontsInDoubt(reported, root);
  const shown = { fonts: fonts.slice(0, FONTS_SHOWN), moreFonts: Math.max(0, fonts.length - FONTS_SHOWN) };
  return renderPage("index", { ...frame, title: "Corpus" }, { remarks: remarks.corpus, tallies, documents, ...shown });
}
