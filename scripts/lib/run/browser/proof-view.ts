// One page's picture beside its text.
import { messageOf } from "../../base/errors.ts";
import type { ProofLine, ProofWord } from "../../write/proof.ts";
import { Client } from "./client.ts";
import { CorrectionDialog } from "./correction-dialog.ts";
import { byId, element, say } from "./dom.ts";
import type { DroppedPdf, Session } from "./session.ts";
import type { ShownPage } from "./tasks.ts";

export class ProofView {
  private readonly session: Session;
  private readonly dialog: CorrectionDialog;
  /** Pictures have a worker of their own: their code is large, and no text should wait for it. */
  private readonly painter = new Client();
  private readonly picture = byId<HTMLImageElement>("picture");
  private readonly showsBefore = byId<HTMLInputElement>("show-before");
  /** The PDF and the page that were last asked for, and those that `page` and the picture are of. */
  private wanted = "";
  private shown = "";
  private page: ShownPage | undefined;
  private words: { word: ProofWord; node: HTMLElement; correct: () => void }[] = [];
  /** The word that Tab leads to; -1 until one is chosen. */
  private current = -1;

  constructor(session: Session) {
    this.session = session;
    this.dialog = new CorrectionDialog(session);
    const number = byId<HTMLInputElement>("page-number");
    byId("previous").onclick = () => this.show(this.pdf, this.pdf.page - 1);
    byId("next").onclick = () => this.show(this.pdf, this.pdf.page + 1);
    number.onchange = () => this.show(this.pdf, Math.round(number.valueAsNumber || 1) - 1);
    byId("next-doubt").onclick = () => this.goToNextDoubt();
    byId("text").onkeydown = (event) => this.onKey(event);
    this.showsBefore.onchange = () => this.writeText();
  }

  async show(pdf: DroppedPdf, asked: number): Promise<void> {
    const { pages = 1, words } = pdf.summary ?? {};
    const index = Math.max(0, Math.min(pages - 1, asked));
    const place = `${pdf.id} ${index}`;
    const job = this.session.jobOf(pdf);
    pdf.page = index;
    this.wanted = place;
    Object.assign(byId("page-number"), { value: index + 1, max: pages });
    byId("page-count").textContent = `${pages}`;
    byId<HTMLButtonElement>("previous").disabled = index === 0;
    byId<HTMLButtonElement>("next").disabled = index === pages - 1;
    byId("next-doubt").hidden = !(words?.doubtful || words?.unknown);
    if (place !== this.shown) this.clear();
    const page = await this.session.ask("Reading the page", "page", job, index);
    if (!page || place !== this.wanted) return;
    this.page = page;
    this.writeText();
    if (place === this.shown) return;
    this.shown = place;
    byId("sheet").style.aspectRatio = `${page.width} / ${page.height}`;
    this.painter.call("picture", job, index).then(
      (png) => {
        if (place !== this.shown) return;
        this.picture.alt = `Page ${index + 1} as it is printed`;
        this.picture.src = URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" }));
      },
      (error) => say(`the page could not be drawn: ${messageOf(error)}`),
    );
  }

  private get pdf(): DroppedPdf {
    return this.session.selected as DroppedPdf;
  }

  private clear(): void {
    Object.assign(this, { shown: "", page: undefined, words: [], current: -1 });
    URL.revokeObjectURL(this.picture.src);
    this.picture.removeAttribute("src");
    byId("spot").hidden = true;
    byId("text").replaceChildren();
  }

  private writeText(): void {
    if (!this.page) return;
    const hadFocus = byId("text").contains(document.activeElement);
    this.words = [];
    const lines = this.showsBefore.checked
      ? this.page.before.map((text) => element("p", { dir: "auto" }, text))
      : this.page.lines.flatMap((line, index) => (line.words.length > 0 ? this.lineNode(line, index) : []));
    const isScan = this.pdf.summary?.scans.includes(this.pdf.page + 1);
    const absence = isScan ? "This page is a scan. Reading it needs the installed program." : "This page has no text.";
    if (isScan || lines.length === 0) lines.unshift(element("p", { className: "notice" }, absence));
    byId("text").replaceChildren(...lines);
    const { node } = this.words[this.current] ?? this.words[0] ?? {};
    if (node) node.tabIndex = 0;
    if (hadFocus) node?.focus();
  }

  private lineNode(line: ProofLine, index: number): HTMLElement {
    const { pdf, picture } = this;
    const nodes = line.words.map((word, from) =>
      this.wordNode(word, () =>
        this.dialog.open({ pdf, line, picture }, { page: pdf.page, line: index, from, to: from + 1 }),
      ),
    );
    return element("p", { dir: line.rightToLeft ? "rtl" : "ltr" }, ...nodes.flatMap((node) => [node, " "]));
  }

  private wordNode(word: ProofWord, correct: () => void): HTMLElement {
    const at = this.words.length;
    const node = element("span", { role: "button", tabIndex: -1 }, word.text);
    if (word.state !== "sure") Object.assign(node, { className: word.state, title: word.state });
    node.onpointerenter = () => this.point(word);
    node.onfocus = () => {
      for (const other of [this.words[0], this.words[this.current]]) if (other) other.node.tabIndex = -1;
      node.tabIndex = 0;
      this.current = at;
      this.point(word);
    };
    // A drag selects text to copy.
    node.onclick = () => getSelection()?.isCollapsed === false || correct();
    this.words.push({ word, node, correct });
    return node;
  }

  /** Frames the word in the picture, and scrolls only the picture to it. */
  private point({ box }: ProofWord): void {
    const spot = byId("spot");
    const [left, top, width, height] = box.map((share) => `${share}%`);
    Object.assign(spot.style, { left, top, width, height });
    spot.hidden = false;
    const frame = byId("sheet").parentElement as HTMLElement;
    const offset = spot.offsetTop - frame.scrollTop;
    if (offset < 0 || offset + spot.offsetHeight > frame.clientHeight)
      frame.scrollTop = spot.offsetTop - frame.clientHeight / 2;
  }

  private onKey(event: KeyboardEvent): void {
    const { node, correct } = this.words[this.current] ?? {};
    const line = node?.parentElement;
    if (!line || event.altKey || event.ctrlKey || event.metaKey) return;
    const rightwards = line.dir === "rtl" ? -1 : 1;
    const focus = (target: Element | null | undefined): void => (target as HTMLElement | null)?.focus();
    const actions: Record<string, (() => void) | undefined> = {
      ArrowRight: () => focus(this.words[this.current + rightwards]?.node),
      ArrowLeft: () => focus(this.words[this.current - rightwards]?.node),
      ArrowDown: () => focus(line.nextElementSibling?.firstElementChild),
      ArrowUp: () => focus(line.previousElementSibling?.firstElementChild),
      Enter: correct,
      " ": correct,
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }

  private async goToNextDoubt(): Promise<void> {
    const { pdf } = this;
    this.showsBefore.checked = false;
    this.writeText();
    const after = (start: number) => this.words.find(({ word }, at) => at > start && word.state !== "sure");
    let found = after(this.current);
    if (!found) {
      const page = await this.session.ask("Looking for a doubt", "nextDoubtfulPage", this.session.jobOf(pdf), pdf.page);
      if (page === undefined || pdf !== this.pdf) return;
      await this.show(pdf, page);
      found = after(-1);
    }
    found?.node.focus();
  }
}
