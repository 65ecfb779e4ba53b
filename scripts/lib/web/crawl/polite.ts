// Fetches politely: robots.txt, one request at a time to each host with a pause between, and Retry-After.
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { InputError } from "../../base/errors.ts";
import { type Fetched, Fetcher, type FetchSettings, follow, USER_AGENT, type Wanted } from "./fetch.ts";
import { FetchError, isTransient } from "./fetch-error.ts";
import { isAllowed, parseRobots, type RobotsRules } from "./robots.ts";

export const POLITE_DEFAULTS = { delayMs: 1000, threads: 8 };
const TRIES = 3;
/** A host that asks for a longer wait is left for the next run. */
const LONGEST_WAIT_MS = 300_000;
/** RFC 9309 §2.4. */
const ROBOTS_LIFE_MS = 24 * 3600_000;

export interface PoliteSettings extends FetchSettings {
  delayMs: number;
  /** Requests at a time, each to another host. */
  threads: number;
}

interface Host {
  turns: PQueue;
  delayMs: number;
  lastAt: number;
  /** When a Retry-After or a back-off ends. */
  closedUntil: number;
}

export class RobotsError extends InputError {
  override name = "RobotsError";
}

export class PoliteClient {
  private readonly settings: PoliteSettings;
  private readonly fetcher: Fetcher;
  private readonly slots: PQueue;
  private readonly hosts = new Map<string, Host>();
  private readonly robots = new Map<string, { rules: Promise<RobotsRules>; expires: number }>();

  constructor(settings: PoliteSettings) {
    this.settings = settings;
    this.fetcher = new Fetcher(settings);
    this.slots = new PQueue({ concurrency: settings.threads });
  }

  async get(url: URL, wanted: Wanted): Promise<Fetched> {
    const rules = await this.robotsOf(url);
    if (!isAllowed(rules, url)) throw new RobotsError(`robots.txt forbids ${url.href}.`);
    const host = this.hostOf(url);
    host.delayMs = Math.max(host.delayMs, rules.delayMs);
    return this.inTurn(url, wanted);
  }

  close(): void {
    this.fetcher.close();
  }

  private hostOf(url: URL): Host {
    const { delayMs } = this.settings;
    return this.hosts.getOrInsertComputed(url.host, () => ({
      turns: new PQueue({ concurrency: 1 }),
      delayMs,
      lastAt: 0,
      closedUntil: 0,
    }));
  }

  /** A host that is waiting holds no slot, so the others carry on. */
  private inTurn(url: URL, wanted: Wanted): Promise<Fetched> {
    const host = this.hostOf(url);
    return host.turns.add(async () => {
      for (let tries = 1; ; tries++) {
        const wait = Math.max(host.lastAt + host.delayMs, host.closedUntil) - Date.now();
        if (wait > Math.max(LONGEST_WAIT_MS, this.settings.delayMs)) {
          throw new FetchError(`${url.host} asks for a wait of ${Math.ceil(wait / 1000)} s. Run again then.`, {
            transient: true,
          });
        }
        if (wait > 0) await sleep(wait);
        try {
          return await this.slots.add(() => this.fetcher.get(url, wanted));
        } catch (error) {
          if (!isTransient(error)) throw error;
          host.closedUntil = Date.now() + (error.retryAfterMs ?? Math.max(host.delayMs, 50) * 2 ** tries);
          if (tries === TRIES) throw error;
        } finally {
          host.lastAt = Date.now();
        }
      }
    });
  }

  private robotsOf(url: URL): Promise<RobotsRules> {
    const known = this.robots.get(url.origin);
    if (known && known.expires > Date.now()) return known.rules;
    const entry = { rules: this.readRobots(new URL("/robots.txt", url)), expires: Date.now() + ROBOTS_LIFE_MS };
    entry.rules.catch(() => Object.assign(entry, { expires: Date.now() + LONGEST_WAIT_MS }));
    this.robots.set(url.origin, entry);
    return entry.rules;
  }

  /** RFC 9309 §2.3.1: a site without the file allows everything, and one that cannot be asked allows nothing. */
  private async readRobots(url: URL): Promise<RobotsRules> {
    try {
      const { body } = await follow(url, (hop) => this.inTurn(hop, "robots"));
      return parseRobots(body, this.settings.userAgent ?? USER_AGENT);
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      if (error.transient) throw new FetchError(`${url.href}: ${error.message}`, { transient: true });
      return { paths: [], delayMs: 0 };
    }
  }
}
