// Which URLs a crawl may fetch. Each rule accepts, rejects or abstains, and the last that does not abstain wins.
import { hasHost } from "./address.ts";
import { httpUrl } from "./urls.ts";

export const MATCHES = ["all", "hosts", "seed-hosts", "seeds", "any-regex", "all-regexes"] as const;

export interface Rule {
  decision: "accept" | "reject";
  match: (typeof MATCHES)[number];
  hosts?: string[];
  /** Each must match the whole URL. */
  regexes?: RegExp[];
}

export interface Rewrite {
  regex: RegExp;
  replacement: string;
}

const NO_PAGE =
  /^https?:\/\/[^/]+\/[^?]*\.(m?js|css|bmp|gif|jpe?g|png|svg|tiff?|webp|avif|ico|woff2?|[ot]tf|mp[234g]|mpeg|m4[av]|wav|avi|mov|og[gv]|webm|wm[av]|flv|swf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|zip|rar|7z|tar|t?gz|bz2|xz|exe|iso)(\?.*)?$/i;

/** The seeds' hosts, less scripts, styles, images, media, office documents and archives. */
export const DEFAULT_RULES: Rule[] = [
  { decision: "accept", match: "seed-hosts" },
  { decision: "reject", match: "any-regex", regexes: [NO_PAGE] },
];

export class Scope {
  private readonly rules: readonly Rule[];
  private readonly rewrites: readonly Rewrite[];
  private readonly seedUrls: Set<string>;
  private readonly seedHosts: Set<string>;
  readonly seeds: URL[];

  constructor(seeds: readonly URL[], rules: readonly Rule[], rewrites: readonly Rewrite[]) {
    this.rules = rules;
    this.rewrites = rewrites;
    this.seeds = seeds.map((seed) => this.rewrite(seed));
    this.seedUrls = new Set(this.seeds.map(({ href }) => href));
    this.seedHosts = new Set(this.seeds.map(({ host }) => host));
  }

  rewrite(url: URL): URL {
    const href = this.rewrites.reduce((text, { regex, replacement }) => text.replace(regex, replacement), url.href);
    return href === url.href ? url : (httpUrl(href) ?? url);
  }

  accepts(url: URL): boolean {
    return this.rules.findLast((rule) => this.matches(rule, url))?.decision === "accept";
  }

  /** Whether the user named this host, as a seed's or in a rule that accepts it. */
  names(url: URL): boolean {
    const listed = this.rules.some(({ decision, hosts = [] }) => decision === "accept" && hasHost(hosts, url));
    return listed || this.seedHosts.has(url.host);
  }

  private matches({ match, hosts = [], regexes = [] }: Rule, url: URL): boolean {
    switch (match) {
      case "all":
        return true;
      case "hosts":
        return hasHost(hosts, url);
      case "seed-hosts":
        return this.seedHosts.has(url.host);
      case "seeds":
        return this.seedUrls.has(url.href);
      case "any-regex":
        return regexes.some((regex) => regex.test(url.href));
      case "all-regexes":
        return regexes.every((regex) => regex.test(url.href));
    }
  }
}
