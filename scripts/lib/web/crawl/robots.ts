// robots.txt, as RFC 9309 defines it, and its common extension Crawl-delay.
import { percentEncodeOctets } from "./urls.ts";

/** §2.5: the rules within this many bytes hold. */
export const ROBOTS_BYTES = 500 * 1024;

interface PathRule {
  allow: boolean;
  /** The text between the pattern's wildcards. */
  pieces: string[];
  /** Whether the pattern ends in `$`. */
  anchored: boolean;
  /** In octets. */
  length: number;
}

/** All that the groups for one product token say (§2.2.1 combines them). */
export interface RobotsRules {
  /** The most specific first, and of equals the one that allows (§2.2.2). */
  paths: PathRule[];
  delayMs: number;
}

const PRODUCT_TOKEN = /^(\*(?!\S)|[\w-]+)/;

/**
 * The names that a User-Agent header gives its crawler, the likeliest first: one after "compatible;", then its
 * products outside comments (RFC 9110 §10.1.5). "Mozilla" is only a custom.
 */
function productTokens(userAgent: string): string[] {
  const text = userAgent.toLowerCase();
  const products = text.replace(/\([^)]*\)/g, " ").split(/\s+/);
  const tokens = [/compatible;\s*(\S+)/.exec(text)?.[1], ...products].flatMap(
    (product = "") => PRODUCT_TOKEN.exec(product)?.[0] ?? [],
  );
  return tokens.length > 1 ? tokens.filter((token) => token !== "mozilla") : tokens;
}

/** One spelling for each path (§2.2.2): unreserved characters plain, reserved ones as written, all others encoded. */
function normalise(octets: string): string {
  return percentEncodeOctets(octets, /[^\w\-.~:/?[\]@!&()+,;=%]/g).replace(/%[\da-f]{2}/gi, (encoded) => {
    const character = String.fromCharCode(Number.parseInt(encoded.slice(1), 16));
    return /[\w\-.~]/.test(character) ? character : encoded.toUpperCase();
  });
}

/** In a query, `https://a` and `https%3A%2F%2Fa` are the same, by the table of §2.2.2. */
function withQueryEncoded(path: string): string {
  return path.replace(/\?.*/s, (query) => percentEncodeOctets(query, /[:/]/g));
}

function pathRule(allow: boolean, pattern: string): PathRule {
  const anchored = pattern.endsWith("$");
  const pieces = withQueryEncoded(anchored ? pattern.slice(0, -1) : pattern)
    .split("*")
    .map(normalise);
  return { allow, pieces, anchored, length: pieces.join("*").length + Number(anchored) };
}

function linesOf(file: Buffer): [key: string, value: string][] {
  const text = file.toString("latin1", 0, ROBOTS_BYTES).replace(/^\xef\xbb\xbf/, "");
  // A line that the limit cuts would be another rule.
  const lines = text.split(/[\r\n]/).slice(0, file.length > ROBOTS_BYTES ? -1 : undefined);
  return lines.map((line) => {
    const [, key = "", value = ""] = /^[ \t]*([a-z-]+)[ \t]*:[ \t]*([^#]*)/i.exec(line) ?? [];
    // `trim` would take A0 for a space, which here is a byte of UTF-8.
    return [key.toLowerCase(), value.slice(0, value.search(/(?<![ \t])[ \t]*$/))];
  });
}

export function parseRobots(file: Buffer, userAgent: string): RobotsRules {
  const names = [...productTokens(userAgent), "*"];
  const byName = new Map<string, RobotsRules>();
  const group = new Set<RobotsRules>();
  // Only a rule ends a group's list of agents. No other record may (§2.2.4).
  let hasRules = false;
  for (const [key, value] of linesOf(file)) {
    if (key === "user-agent") {
      if (hasRules) group.clear();
      hasRules = false;
      const name = PRODUCT_TOKEN.exec(value.toLowerCase())?.[0] ?? "";
      if (names.includes(name)) group.add(byName.getOrInsert(name, { paths: [], delayMs: 0 }));
    } else if (key === "allow" || key === "disallow") {
      hasRules = true;
      if (value) for (const { paths } of group) paths.push(pathRule(key === "allow", value));
    } else if (key === "crawl-delay") {
      for (const rules of group) rules.delayMs ||= Number(value) * 1000 || 0;
    }
  }
  const rules = names.map((name) => byName.get(name)).find(Boolean) ?? { paths: [], delayMs: 0 };
  rules.paths.sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
  return rules;
}

/** Each piece is taken where it first occurs, which leaves the most for the rest, so no pattern takes long. */
function matches({ pieces: [first, ...rest], anchored }: PathRule, path: string): boolean {
  if (!path.startsWith(first)) return false;
  let end = first.length;
  for (const piece of rest) {
    const start = path.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return !anchored || (rest.length === 0 ? end === path.length : path.endsWith(rest[rest.length - 1]));
}

export function isAllowed({ paths }: RobotsRules, url: URL): boolean {
  const path = normalise(url.href.slice(url.origin.length));
  if (path === "/robots.txt") return true;
  const spellings = [path, withQueryEncoded(path)];
  return paths.find((rule) => spellings.some((spelling) => matches(rule, spelling)))?.allow ?? true;
}
