// The chosen PDF: what became of it, and its downloads.
import { byId, counted, element, save, say, sentence } from "./dom.ts";
import { ProofView } from "./proof-view.ts";
import type { DroppedPdf, Session } from "./session.ts";
import type { Summary } from "./tasks.ts";

const DOWNLOADS = {
  text: { ending: ".txt", type: "text/plain", activity: "Writing the text" },
  markdown: { ending: ".md", type: "text/markdown", activity: "Writing the Markdown" },
  pdf: { ending: ".fixed.pdf", type: "application/pdf", activity: "Repairing the PDF" },
} as const;
const MOST_PAGES_NAMED = 12;

function verdictOf({ pages, words: { total, doubtful, unknown }, status }: Summary): string {
  const size = `${counted(total, "word")} on ${counted(pages, "page")}`;
  if (status === "ok") return `${size}. Nothing is in doubt.`;
  const doubts = [
    ...(doubtful > 0 ? [`${counted(doubtful, "word")} in doubt`] : []),
    ...(unknown > 0 ? [`${counted(unknown, "word")} with an unknown letter, shown as \uFFFD`] : []),
    ...(status === "partial" ? ["some pages not read in full"] : []),
  ];
  return `${size}: ${doubts.join("; ")}.`;
}

function notesOf({ scans, unread_pages: damaged, notes }: Summary): string[] {
  const named = scans.slice(0, MOST_PAGES_NAMED).join(", ") + (scans.length > MOST_PAGES_NAMED ? " and more" : "");
  const which = scans.length === 1 ? `Page ${named} is a scan` : `Pages ${named} are scans`;
  const remedy =
    "so the downloads lack that text. Reading scans needs the installed glyphmend program, with Tesseract.";
  return [
    ...(scans.length > 0 ? [`${which}, ${remedy}`] : []),
    ...damaged.slice(0, MOST_PAGES_NAMED).map(({ page, reason }) => `Page ${page}: ${reason}`),
    ...notes.map(sentence),
  ];
}

export class DocumentView {
  private readonly session: Session;
  private readonly proof: ProofView;
  /** What is on show. */
  private summary: Summary | undefined;

  constructor(session: Session) {
    this.session = session;
    this.proof = new ProofView(session);
    byId("retry").onclick = () => session.retry(this.pdf);
    byId("undo").onclick = () => session.undo();
    byId("unlock").onsubmit = (event) => {
      event.preventDefault();
      const field = byId<HTMLInputElement>("password");
      session.retry(this.pdf, field.value);
      field.value = "";
    };
    for (const kind of ["text", "markdown", "pdf"] as const) byId(`save-${kind}`).onclick = () => this.download(kind);
  }

  show(): void {
    if (!this.session.selected) return;
    const { file, state, error = "", password } = this.pdf;
    const isStopped = state === "failed" || state === "cancelled";
    const summary = isStopped ? undefined : this.pdf.summary;
    const wasLocked = !byId("unlock").hidden;
    byId("document").hidden = false;
    byId("name").textContent = file.name;
    byId("unlock").hidden = state !== "locked";
    byId("password-prompt").textContent = password
      ? "That password does not open it. Try another:"
      : "This PDF needs its password:";
    if (state === "locked" && !wasLocked) byId("password").focus();
    byId("failure").hidden = !isStopped;
    byId("cause").textContent = state === "cancelled" ? "Mending was cancelled." : sentence(error);
    byId("undo").hidden = this.session.history.length === 0;
    byId("result").hidden = !summary;
    if (summary && summary !== this.summary) this.showSummary(summary);
    this.summary = summary;
  }

  private get pdf(): DroppedPdf {
    return this.session.selected as DroppedPdf;
  }

  private showSummary(summary: Summary): void {
    byId("verdict").textContent = verdictOf(summary);
    byId("verdict").className = summary.status === "ok" ? "ok" : "";
    byId("notes").replaceChildren(...notesOf(summary).map((note) => element("li", {}, note)));
    byId("sample").hidden = summary.sample.before === summary.sample.after;
    byId("before").textContent = summary.sample.before;
    byId("after").textContent = summary.sample.after;
    this.proof.show(this.pdf, this.pdf.page);
  }

  private async download(kind: keyof typeof DOWNLOADS): Promise<void> {
    const { ending, type, activity } = DOWNLOADS[kind];
    const job = this.session.jobOf(this.pdf);
    const output = await this.session.ask(activity, kind, job);
    if (!output) return;
    save(job.file.name.replace(/\.pdf$/i, "") + ending, output.content, type);
    say(output.notes.map(sentence).join("\n"));
  }
}
