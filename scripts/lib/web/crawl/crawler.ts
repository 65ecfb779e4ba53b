// Crawls breadth first, with one queue for each host. A URL counts as finished only once all that it gave is written.
import { appendFileSync } from "node:fs";
import PQueue from "p-queue";
import { InputError, LimitError } from "../../base/errors.ts";
import { extractParsed } from "../rdf/extract.ts";
import { encodeReference } from "../rdf/iri.ts";
import { parsePage } from "../rdf/page.ts";
import { keepGraph, removeGraph } from "../store/keep.ts";
import { metadataOf } from "../store/page-graph.ts";
import { RemoteStoreError } from "../store/remote.ts";
import type { PageStore } from "../store/store.ts";
import { PrivateAddressError } from "./address.ts";
import type { CrawlConfig } from "./config.ts";
import { FETCH_LIMITS, type Fetched, type Resource, tooManyRedirects } from "./fetch.ts";
import { isTransient, redirectLoop } from "./fetch-error.ts";
import type { Entry, Frontier } from "./frontier.ts";
import { linksOf } from "./links.ts";
import type { Outcome } from "./outcomes.ts";
import { type PoliteClient, RobotsError } from "./polite.ts";
import { hasPdf, save } from "./save.ts";
import { requireRealPage } from "./stand-in.ts";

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
  /** For every URL in scope, found in this run or one that it resumes, in order of URL. */
  outcomes: Outcome[];
  /** The IRIs of the pages whose graphs are this crawl's. */
  pages: string[];
}

/** A URL is finished, or else stays pending for a run with other settings or better luck. */
type Visit = { finished: Partial<Entry>; found?: Entry[] } | Omit<Outcome, "url">;

const skipped = (reason: string): Visit => ({ ending: "skipped", reason });
const passed = (reason: string): Visit => ({ finished: { outcome: "passed", reason } });
const NOT_SAVING = skipped("PDFs, as save is not set");
const TOO_DEEP = skipped("past max_depth");
const TOO_MANY = skipped("past max_pages");

class RejectedRedirect extends InputError {}

/** Refusals that a change of the settings or the site's rules can lift. */
const REFUSALS: [new (...args: never[]) => InputError, string][] = [
  [RobotsError, "forbidden by robots.txt"],
  [RejectedRedirect, "redirects that the rules reject"],
  [PrivateAddressError, "at private addresses"],
  [LimitError, "past a limit of size"],
];

export class Crawler {
  private readonly job: CrawlJob;
  private readonly queues = new Map<string, PQueue>();
  /** Pages stored or being stored. */
  private readonly pages = new Set<string>();
  /** Why this run leaves a URL pending. */
  private readonly pending = new Map<string, Omit<Outcome, "url">>();
  private fatal: unknown;

  constructor(job: CrawlJob) {
    this.job = job;
  }

  async run(): Promise<CrawlResult> {
    const { config, frontier, store, report } = this.job;
    for (const entry of frontier.entries.values()) {
      // The store may have been removed, or have lost its last writes in a power cut. A PDF may have been deleted.
      if (entry.outcome === "stored" && !(await store.has(encodeReference(entry.url)))) entry.outcome = undefined;
      if (entry.outcome === "saved" && config.inputFolder && !hasPdf(config.inputFolder, new URL(entry.url)))
        entry.outcome = undefined;
      if (entry.outcome === "stored") this.pages.add(entry.url);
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
    await this.removeMoved();
    return this.result();
  }

  private result(): CrawlResult {
    const entries = [...this.job.frontier.entries.values()].sort((a, b) => (a.url < b.url ? -1 : 1));
    const outcomes = entries.flatMap(({ url, outcome, reason = "with nothing to keep" }): Outcome | [] => {
      if (outcome === "stored" || outcome === "saved") return { url, ending: outcome };
      if (outcome === "passed") return { url, ending: "skipped", reason };
      const why = this.pending.get(url);
      return why ? { url, ...why } : [];
    });
    // A page that failed keeps the graph that it had, and so do those that only it may lead to.
    const failed = outcomes.flatMap(({ url, ending }) => (ending === "failed" ? url : []));
    const former = failed.length > 0 ? entries.flatMap(({ url, outcome }) => (outcome === "former" ? url : [])) : [];
    return { outcomes, pages: [...new Set([...this.pages, ...failed, ...former])].map(encodeReference) };
  }

  /** A page that has moved for good is stored under its new URL, and would count twice. */
  private async removeMoved(): Promise<void> {
    const { config, frontier, store, report } = this.job;
    for (const { url, redirect } of frontier.entries.values()) {
      if (!redirect?.permanent || !(await store.has(encodeReference(url)))) continue;
      const target = [...frontier.chainFrom(url)].find((hop) => !frontier.entries.get(hop)?.redirect?.permanent);
      if (!target || !this.pages.has(target)) continue;
      await removeGraph(store, encodeReference(url), config.remote);
      report(`${url}: it has moved to ${target}, whose graph replaces its own.`);
    }
  }

  /** Under a depth limit, a shorter way to a known page may bring its links within reach. */
  private isNew({ url, depth, pdf }: Entry): boolean {
    const known = this.job.frontier.entries.get(url);
    if (!known || known.outcome === "former") return true;
    // A URL that is out of bounds as a page is still fetched as a PDF.
    if (pdf) return !known.pdf && !known.outcome && this.outOfBounds(known) !== undefined;
    return depth < known.depth && Number.isFinite(this.job.config.maxDepth);
  }

  private enqueue(entry: Entry): void {
    const queue = this.queues.getOrInsertComputed(new URL(entry.url).host, () => new PQueue({ concurrency: 1 }));
    queue.add(() =>
      this.process(entry).catch((error) => {
        this.fatal ??= error;
      }),
    );
  }

  private outOfBounds({ url, depth, pdf }: Entry): Visit | undefined {
    const { inputFolder, maxDepth, maxPages } = this.job.config;
    if (pdf) return inputFolder ? undefined : NOT_SAVING;
    if (depth > maxDepth) return TOO_DEEP;
    return this.pages.size >= maxPages && !this.pages.has(url) ? TOO_MANY : undefined;
  }

  private async process(entry: Entry): Promise<void> {
    const { config, frontier } = this.job;
    const isCurrent = (): boolean => frontier.entries.get(entry.url) === entry;
    if (this.fatal || !isCurrent() || !config.scope.accepts(new URL(entry.url))) return;
    const visit = this.outOfBounds(entry) ?? (await this.visit(entry).catch((error) => this.fail(entry, error)));
    if (!("finished" in visit)) return void this.pending.set(entry.url, visit);
    const fresh = new Map(visit.found?.filter((link) => this.isNew(link)).map((link) => [link.url, link]));
    await frontier.record([...(isCurrent() ? [{ ...entry, ...visit.finished }] : []), ...fresh.values()]);
    for (const link of fresh.values()) this.enqueue(link);
  }

  /** A fault of our own side, such as a full disk, stops the crawl. One of the site's costs only that URL. */
  private fail(entry: Entry, error: unknown): Visit {
    if (!(error instanceof InputError) || error instanceof RemoteStoreError) throw error;
    const retry = isTransient(error) || (entry.depth === 0 && !entry.pdf);
    if (retry || !(error instanceof RobotsError)) this.job.report(`${entry.url}: ${error.message}`);
    if (retry) return { ending: "failed", reason: error.message };
    const refusal = REFUSALS.find(([kind]) => error instanceof kind);
    return refusal ? skipped(refusal[1]) : passed(`dead links: ${error.message.split(". ")[0]}`);
  }

  private async visit(entry: Entry): Promise<Visit> {
    const { config, client, report } = this.job;
    const fetched = await client.get(new URL(entry.url), config.inputFolder ? "page or pdf" : "page");
    if (fetched.kind === "redirect") return this.followRedirect(entry, fetched);
    if (fetched.kind === "pdf") {
      if (!config.inputFolder) return NOT_SAVING;
      const note = save(config.inputFolder, fetched);
      if (note) report(`${entry.url}: ${note}`);
      return { finished: { outcome: "saved" } };
    }
    if (entry.pdf) report(`${entry.url}: it is linked as a PDF, and is ${fetched.contentType || "none"}.`);
    if (fetched.kind !== "page")
      return entry.pdf ? skipped("linked as PDFs, and none") : passed("neither pages nor PDFs");
    // A page behind a link to a PDF, such as a viewer, is one link away like any other.
    return this.keepPage(entry.pdf ? { ...entry, depth: entry.depth + 1, pdf: false } : entry, fetched);
  }

  private followRedirect(entry: Entry, { location, permanent }: Extract<Fetched, { kind: "redirect" }>): Visit {
    const found = this.entriesOf([location], { ...entry, redirects: entry.redirects + 1 });
    if (found.length === 0) throw new RejectedRedirect(`it redirects to ${location}, which the rules reject.`);
    const to = found[0].url;
    if (this.job.frontier.chainFrom(to).has(entry.url)) throw redirectLoop();
    if (entry.redirects >= FETCH_LIMITS.redirects) throw tooManyRedirects();
    return { finished: { outcome: "passed", reason: "redirects", redirect: { to, permanent } }, found };
  }

  private async keepPage(entry: Entry, resource: Resource): Promise<Visit> {
    const { config, store, log, report } = this.job;
    const { contentType, body } = resource;
    const page = await parsePage(body, { base: entry.url, contentType, xhtmlFirst: config.xhtmlFirst });
    const { url, quads, problems } = await extractParsed(page, config.extract);
    const { mayBeGate } = requireRealPage(page, quads);
    const bound = this.outOfBounds(entry);
    if (bound) return bound;
    this.pages.add(entry.url);

    const graph = { url, quads, metadata: config.graphAware ? metadataOf(url, new Date()) : [] };
    const { leftOut } = await keepGraph(store, graph, { remote: config.remote, mayBeGate }).catch((error) => {
      this.pages.delete(entry.url);
      throw error;
    });
    if (config.inputFolder) save(config.inputFolder, resource);
    for (const problem of [...problems, ...leftOut]) report(`${entry.url}: ${problem}`);
    appendFileSync(log, `${entry.url}\n`);

    const { pages, pdfs } = linksOf(page, quads);
    const { depth } = entry;
    const found = [
      ...this.entriesOf(pages, { depth: depth + 1, redirects: 0, pdf: false }),
      ...this.entriesOf(pdfs, { depth, redirects: 0, pdf: true }),
    ];
    return { finished: { outcome: "stored" }, found };
  }

  private entriesOf(urls: URL[], way: Omit<Entry, "url">): Entry[] {
    const { scope } = this.job.config;
    return urls
      .map((url) => scope.rewrite(url))
      .filter((url) => scope.accepts(url))
      .map(({ href }) => ({ ...way, url: href }));
  }
}
