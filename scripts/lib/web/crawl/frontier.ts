// What a crawl has found and what it has finished, kept on disk so that it resumes after any kind of stop.
import type { ClassicLevel } from "classic-level";
import { CRAWL_STATE } from "../store/format.ts";
import { openLevel } from "../store/level.ts";

export interface Entry {
  url: string;
  /** Links followed from a seed. A redirect adds none, nor does a link to a PDF. */
  depth: number;
  redirects: number;
  /** Linked as a PDF, and so still fetched once the page limit is reached. */
  pdf: boolean;
  /**
   * Absent while the URL is pending. `passed` is a redirect, or a URL that gave nothing to keep. `former` was stored
   * before a restart, and has not been found since.
   */
  outcome?: "stored" | "saved" | "passed" | "former";
  /** Why it was passed. */
  reason?: string;
  redirect?: { to: string; permanent: boolean };
}

export class Frontier {
  readonly entries: Map<string, Entry>;
  private readonly level: ClassicLevel;
  private lastWrite: Promise<void> = Promise.resolve();

  private constructor(level: ClassicLevel, entries: Map<string, Entry>) {
    this.level = level;
    this.entries = entries;
  }

  static async open(folder: string, resume: boolean): Promise<Frontier> {
    const level = await openLevel(folder, CRAWL_STATE);
    const entries = new Map<string, Entry>();
    for await (const [url, json] of level.iterator()) entries.set(url, JSON.parse(json));
    const frontier = new Frontier(level, entries);
    if (!resume) await frontier.restart();
    return frontier;
  }

  private async restart(): Promise<void> {
    const all = [...this.entries.values()];
    const stored = all.filter(({ outcome }) => outcome === "stored" || outcome === "former");
    this.entries.clear();
    await this.level.clear();
    await this.record(stored.map((entry) => ({ ...entry, outcome: "former" })));
  }

  /** The URLs that redirects lead through from this one, itself first. A loop is given once. */
  chainFrom(url: string): Set<string> {
    const chain = new Set([url]);
    for (const hop of chain) chain.add(this.entries.get(hop)?.redirect?.to ?? hop);
    return chain;
  }

  /** One atomic batch, so that no page is finished without its links. Batches reach the disk in order. */
  record(changed: readonly Entry[]): Promise<void> {
    for (const entry of changed) this.entries.set(entry.url, entry);
    const batch = changed.map((entry) => ({ type: "put" as const, key: entry.url, value: JSON.stringify(entry) }));
    this.lastWrite = this.lastWrite.then(() => this.level.batch(batch));
    return this.lastWrite;
  }

  close(): Promise<void> {
    return this.level.close();
  }
}
