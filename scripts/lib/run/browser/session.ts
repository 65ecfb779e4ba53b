// What the user has given the page, and the queue that mends it.
import { messageOf } from "../../base/errors.ts";
import type { MendProgress } from "../../mend/mend.ts";
import { Cancelled, Client } from "./client.ts";
import { byId, say } from "./dom.ts";
import type { Job, TaskInput, TaskName, TaskResult } from "./protocol.ts";
import type { Summary } from "./tasks.ts";

export interface DroppedPdf {
  id: number;
  file: File;
  password?: string;
  state: "waiting" | "mending" | "mended" | "locked" | "failed" | "cancelled";
  /** It stays while the PDF is mended again. */
  summary?: Summary;
  error?: string;
  /** The one in view, from 0. */
  page: number;
}

type Maps = Job["maps"];

export class Session {
  readonly pdfs: DroppedPdf[] = [];
  selected: DroppedPdf | undefined;
  fonts: File[] = [];
  maps: Maps = {};
  /** The maps before each correction. */
  readonly history: Maps[] = [];
  onChange: () => void = () => {};

  private readonly client = new Client((progress) => this.showProgress(progress));
  /** What each call that is under way does, the running one first. */
  private readonly activities: string[] = [];
  private isMending = false;

  constructor() {
    // A worker that cannot start is reported with the first PDF.
    this.client.call("prepare").catch(() => {});
  }

  jobOf({ id, file, password }: DroppedPdf): Job {
    return { id, file, password, fonts: this.fonts, maps: this.maps };
  }

  add(files: File[]): void {
    const added = files.map((file, at): DroppedPdf => ({ id: this.pdfs.length + at, file, state: "waiting", page: 0 }));
    this.pdfs.push(...added);
    this.selected = added[0] ?? this.selected;
    this.mendWaiting();
  }

  select(pdf: DroppedPdf): void {
    this.selected = pdf;
    this.onChange();
  }

  retry(pdf: DroppedPdf, password = pdf.password): void {
    Object.assign(pdf, { password, state: "waiting" });
    this.mendWaiting();
  }

  setFonts(fonts: File[]): void {
    this.fonts = fonts;
    this.mendAgain();
    // A worker keeps what it has found out about its fonts.
    this.client.stop();
  }

  setMaps(maps: Maps): void {
    this.maps = maps;
    this.history.length = 0;
    this.mendAgain();
  }

  correct(maps: Maps): void {
    this.history.push(this.maps);
    this.maps = maps;
    this.mendAgain();
  }

  undo(): void {
    this.maps = this.history.pop() ?? this.maps;
    this.mendAgain();
  }

  cancel(): void {
    for (const pdf of this.pdfs) if (pdf.state === "waiting" || pdf.state === "mending") pdf.state = "cancelled";
    this.client.stop();
    this.onChange();
  }

  /** Like `call`, but a failure is shown, and gives undefined. */
  async ask<Name extends TaskName>(
    activity: string,
    task: Name,
    ...input: TaskInput<Name>
  ): Promise<TaskResult<Name> | undefined> {
    try {
      return await this.call(activity, task, ...input);
    } catch (error) {
      if (!(error instanceof Cancelled)) say(messageOf(error));
      return undefined;
    }
  }

  /** Asks the worker, and meanwhile shows `activity` with the means to cancel. */
  async call<Name extends TaskName>(
    activity: string,
    task: Name,
    ...input: TaskInput<Name>
  ): Promise<TaskResult<Name>> {
    if (this.activities.push(activity) === 1) this.showProgress();
    try {
      return await this.client.call(task, ...input);
    } finally {
      this.activities.shift();
      this.showProgress();
    }
  }

  private showProgress({ pagesRead, pages }: MendProgress = { pagesRead: 0, pages: 0 }): void {
    const [activity] = this.activities;
    const isReading = pagesRead < pages;
    const step = isReading ? `: page ${pagesRead + 1} of ${pages}` : ": naming its glyphs";
    byId("working").hidden = activity === undefined;
    byId("activity").textContent = `${activity ?? ""}${pages > 0 ? step : "…"}`;
    if (isReading) byId<HTMLProgressElement>("progress").value = pagesRead / pages;
    else byId("progress").removeAttribute("value");
  }

  private mendAgain(): void {
    for (const pdf of this.pdfs) if (pdf.state !== "locked" && pdf.state !== "cancelled") pdf.state = "waiting";
    queueMicrotask(() => this.mendWaiting());
  }

  private nextWaiting(): DroppedPdf | undefined {
    return [this.selected, ...this.pdfs].find((pdf) => pdf?.state === "waiting");
  }

  private async mendWaiting(): Promise<void> {
    this.onChange();
    if (this.isMending) return;
    this.isMending = true;
    for (let pdf = this.nextWaiting(); pdf; pdf = this.nextWaiting()) {
      pdf.state = "mending";
      this.onChange();
      const outcome = await this.call(`Mending \u2068${pdf.file.name}\u2069`, "summary", this.jobOf(pdf)).then(
        (summary): Partial<DroppedPdf> => (summary === "locked" ? { state: summary } : { state: "mended", summary }),
        (error): Partial<DroppedPdf> => ({ state: "failed", summary: undefined, error: messageOf(error) }),
      );
      // Meanwhile it may have been cancelled, or queued again with other maps or fonts.
      if (pdf.state === "mending") Object.assign(pdf, outcome);
      this.onChange();
    }
    this.isMending = false;
  }
}
