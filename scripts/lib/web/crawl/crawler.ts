// Crawls breadth first, with one queue for each host. A URL counts as finished only once all that it gave is written.
import { appendFileSync } from "node:fs";
import PQueue from "p-queue";
import { InputError } from "../../base/errors.ts";
import { extractParsed } from "../rdf/extract.ts";
import { encodeReference } from "../rdf/iri.ts";
import { parsePage } from "../rdf/page.ts";
import { metadataOf } from "../store/page-graph.ts";
import { putRemote, RemoteStoreError } from "../store/remote.ts";
import type { PageStore } from "../store/store.ts";
import type { CrawlConfig } from "./config.ts";
import { FETCH_LIMITS, FetchError, isTransient, type Resource, tooManyRedirects } from "./fetch.ts";
import type { Entry, Frontier } from "./frontier.ts";
import { linksOf } from "./links.ts";
import { type PoliteClient, RobotsError } from "./polite.ts";
import { save } from "./save.ts";

export interface CrawlJob {
  config: CrawlConfig;
  client: PoliteClient;
  store: PageStore;
  frontier: Frontier;
  /** Each stored page's URL is appended here. */
  log: string;
  report(message: string): void;
}

export interface CrawlResult {
  /** The IRIs of the pages stored, in this run and those that it resumes. */
  pages: string[];
  pdfs: number;
  /** URLs left pending for the next run. */
  failed: number;
}

type Visit = { outcome: Entry["outcome"]; found: Entry[] };

export class Crawler {
  private readonly job: CrawlJob;
  private readonly queues = new Map<string, PQueue>();
  /** Pages stored or being stored. */
  private readonly pages = new Set<string>();
  private failed = 0;
  private fatal: unknown;

  constructor(job: CrawlJob) {
    this.job = job;
  }

  async run(): Promise<CrawlResult> {
    const { config, frontier, store, report } = this.job;
    for (const entry of frontier.entries.values()) {
      if (entry.outcome !== "stored") continue;
      // The store may have been removed, or have lost its last writes in a power cut.
      if (await store.has(encodeReference(entry.url))) this.pages.add(entry.url);
      else entry.outcome = undefined;
    }
    for (const seed of config.scope.seeds) {
      if (!config.scope.accepts(seed)) report(`${seed}: the rules reject this seed.`);
    }
    const seeds = config.scope.seeds.map(({ href }) => ({ url: href, depth: 0, redirects: 0, pdf: false }));
    await frontier.record(seeds.filter((seed) => this.isNew(seed)));
    const pending = [...frontier.entries.values()].filter(({ outcome }) => !outcome);
    for (const entry of pending.sort((a, b) => a.depth - b.depth)) this.enqueue(entry);

    const busy = (): PQueue[] => [...this.queues.values()].filter((queue) => queue.size + queue.pending > 0);
    while (busy().length > 0) await Promise.all(busy().map((queue) => queue.onIdle()));
    if (this.fatal) throw this.fatal;
    const pdfs = [...frontier.entries.values()].filter(({ outcome }) => outcome === "saved").length;
    return { pages: [...this.pages].map(encodeReference), pdfs, failed: this.failed };
  }

  /** Under a depth limit, a shorter way to a known page may bring its links within reach. */
  private isNew({ url, depth, pdf }: Entry): boolean {
    const known = this.job.frontier.entries.get(url);
    return !known || (!pdf && depth < known.depth && Number.isFinite(this.job.config.maxDepth));
  }

  private enqueue(entry: Entry): void {
    const { host } = new URL(entry.url);
    const queue = this.queues.get(host) ?? new PQueue({ concurrency: 1 });
    this.queues.set(host, queue);
    queue.add(() =>
      this.process(entry).catch((error) => {
        this.fatal ??= error;
      }),
    );
  }

  private isOverLimit(url: string): boolean {
    return this.pages.size >= this.job.config.maxPages && !this.pages.has(url);
  }

  private async process(entry: Entry): Promise<void> {
    const { config, frontier } = this.job;
    const isCurrent = (): boolean => frontier.entries.get(entry.url) === entry;
    // What is out of bounds stays pending, for a run with wider ones.
    const inBounds = entry.pdf ? config.inputFolder : entry.depth <= config.maxDepth && !this.isOverLimit(entry.url);
    if (this.fatal || !isCurrent() || !inBounds || !config.scope.accepts(new URL(entry.url))) return;
    const { outcome, found } = await this.visit(entry).catch((error) => this.fail(entry, error));
    if (!outcome) return;
    const fresh = new Map(found.filter((link) => this.isNew(link)).map((link) => [link.url, link]));
    await frontier.record([...(isCurrent() ? [{ ...entry, outcome }] : []), ...fresh.values()]);
    for (const link of fresh.values()) this.enqueue(link);
  }

  /** A fault of our own side, such as a full disk, stops the crawl. One of the site's costs only that URL. */
  private fail(entry: Entry, error: unknown): Visit {
    if (!(error instanceof InputError) || error instanceof RemoteStoreError) throw error;
    const retry = isTransient(error) || (entry.depth === 0 && !entry.pdf);
    if (retry || !(error instanceof RobotsError)) this.job.report(`${entry.url}: ${error.message}`);
    if (retry) this.failed++;
    return { outcome: retry ? undefined : "passed", found: [] };
  }

  private async visit(entry: Entry): Promise<Visit> {
    const { config, client } = this.job;
    const fetched = await client.get(new URL(entry.url), config.inputFolder ? "page or pdf" : "page");
    if (fetched.kind === "redirect") {
      const found = this.entriesOf([fetched.location], { ...entry, redirects: entry.redirects + 1 });
      if (entry.redirects >= FETCH_LIMITS.redirects || found[0]?.url === entry.url) throw tooManyRedirects();
      if (found.length > 0) return { outcome: "passed", found };
      throw new FetchError(`it redirects to ${fetched.location}, which the rules reject.`, { transient: false });
    }
    if (fetched.kind === "pdf" && config.inputFolder) {
      save(config.inputFolder, fetched);
      return { outcome: "saved", found: [] };
    }
    if (fetched.kind !== "page") return { outcome: "passed", found: [] };
    // A page behind a link to a PDF, such as a viewer, is one link away like any other.
    const asPage = entry.pdf ? { ...entry, depth: entry.depth + 1, pdf: false } : entry;
    return asPage.depth > config.maxDepth ? { outcome: undefined, found: [] } : this.keepPage(asPage, fetched);
  }

  private async keepPage(entry: Entry, resource: Resource): Promise<Visit> {
    const { config, store, log, report } = this.job;
    const { contentType, body } = resource;
    const page = await parsePage(body, { base: entry.url, contentType, xhtmlFirst: config.xhtmlFirst });
    const { url, quads, problems } = await extractParsed(page, config.extract);
    if (this.isOverLimit(entry.url)) return { outcome: undefined, found: [] };
    this.pages.add(entry.url);

    const graph = { url, quads, metadata: config.graphAware ? metadataOf(url, new Date()) : [] };
    if (config.inputFolder) save(config.inputFolder, resource);
    if (config.remote) await putRemote(config.remote, graph);
    for (const problem of [...problems, ...(await store.replace(graph))]) report(`${entry.url}: ${problem}`);
    appendFileSync(log, `${entry.url}\n`);

    const { pages, pdfs } = linksOf(page, quads);
    const { depth } = entry;
    const found = [
      ...this.entriesOf(pages, { depth: depth + 1, redirects: 0, pdf: false }),
      ...this.entriesOf(pdfs, { depth, redirects: 0, pdf: true }),
    ];
    return { outcome: "stored", found };
  }

  private entriesOf(urls: URL[], way: Omit<Entry, "url">): Entry[] {
    const { scope } = this.job.config;
    return urls
      .map((url) => scope.rewrite(url))
      .filter((url) => scope.accepts(url))
      .map(({ href }) => ({ ...way, url: href }));
  }
}
