// Asks how some words should read, and shows what else that would change before it is applied.
import { messageOf } from "../../base/errors.ts";
import type { Selection } from "../../mend/typed-text.ts";
import type { ProofLine, ProofWord } from "../../write/proof.ts";
import { button, byId, counted, element, isolated, sentence } from "./dom.ts";
import type { DroppedPdf, Session } from "./session.ts";
import type { Preview } from "./tasks.ts";

/** Around the words' boxes, in heights of them: marks reach beyond a font's ascent and descent. */
const MARGIN = 0.3;
const ZOOM = 2;

interface Place {
  pdf: DroppedPdf;
  line: ProofLine;
  /** Of the whole page. It may not have come yet. */
  picture: HTMLImageElement;
}

function drawWords(words: ProofWord[], picture: HTMLImageElement): void {
  const canvas = byId<HTMLCanvasElement>("printed");
  const [[left, width], [top, height]] = [picture.naturalWidth, picture.naturalHeight].map((pixels, axis) => {
    const start = Math.min(...words.map(({ box }) => box[axis]));
    const end = Math.max(...words.map(({ box }) => box[axis] + box[axis + 2]));
    return [(start * pixels) / 100, ((end - start) * pixels) / 100];
  });
  const margin = MARGIN * height;
  canvas.hidden = !(picture.src && width > 0 && height > 0);
  if (canvas.hidden) return;
  const source = [left - margin, top - margin, width + 2 * margin, height + 2 * margin] as const;
  Object.assign(canvas, { width: ZOOM * source[2], height: ZOOM * source[3] });
  canvas.getContext("2d")?.drawImage(picture, ...source, 0, 0, canvas.width, canvas.height);
}

export class CorrectionDialog {
  private readonly session: Session;
  private readonly dialog = byId<HTMLDialogElement>("correction");
  private readonly field = byId<HTMLInputElement>("typed");
  /** Rises whenever the preview on show, or on its way, stops being about what is typed. */
  private edition = 0;

  constructor(session: Session) {
    this.session = session;
    byId("close-correction").onclick = () => this.dialog.close();
    this.field.oninput = () => this.show();
  }

  open(place: Place, selection: Selection): void {
    const { from, to } = selection;
    const words = place.line.words.slice(from, to);
    const widen = (id: string, disabled: boolean, wider: Partial<Selection>): void => {
      Object.assign(byId(id), { disabled, onclick: () => this.open(place, { ...selection, ...wider }) });
    };
    widen("take-previous", from === 0, { from: from - 1 });
    widen("take-next", to === place.line.words.length, { to: to + 1 });
    drawWords(words, place.picture);
    this.field.value = words.map(({ text }) => text).join(" ");
    this.show();
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      this.preview(place.pdf, selection);
    };
    this.dialog.showModal();
    this.field.focus();
  }

  private show(...content: (Node | string)[]): void {
    this.edition++;
    byId("preview").replaceChildren(...content);
  }

  private async preview(pdf: DroppedPdf, selection: Selection): Promise<void> {
    const { session } = this;
    this.show("Working it out…");
    const { edition } = this;
    const content = await session
      .call("Trying the correction", "preview", session.jobOf(pdf), selection, this.field.value)
      .then(
        (preview) => this.describe(preview),
        (error) => [element("p", { className: "notice bad" }, sentence(messageOf(error)))],
      );
    if (edition !== this.edition) return;
    this.show(...content);
    byId("preview").querySelector("button")?.focus();
  }

  private describe({ total, changes, maps }: Preview): HTMLElement[] {
    const apply = button("Apply", () => {
      this.dialog.close();
      this.session.correct(maps);
    });
    const items = changes.map(({ before, after, count }) =>
      element("li", {}, isolated(before), " → ", isolated(after), count > 1 ? ` (${count} times)` : ""),
    );
    const effect = total > 0 ? `This changes ${counted(total, "word")} in this PDF:` : "No other word changes.";
    return [element("p", {}, effect), element("ul", { className: "script" }, ...items), apply];
  }
}
