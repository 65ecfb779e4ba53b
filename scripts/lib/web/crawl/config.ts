// A crawl's TOML file. Paths in it are relative to the file.
import { dirname, join, parse, resolve } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { refuseOverwrite } from "../../base/files.ts";
import { readContexts } from "../rdf/contexts.ts";
import { readToml } from "../rdf/toml.ts";
import { EXTRACTORS, type ExtractOptions } from "../rdf/types.ts";
import { CRAWL_STATE } from "../store/format.ts";
import { checkEndpoint } from "../store/remote.ts";
import { POLITE_DEFAULTS, type PoliteSettings } from "./polite.ts";
import { inputFolderOf } from "./save.ts";
import { DEFAULT_RULES, MATCHES, type Rewrite, type Rule, Scope } from "./scope.ts";
import { SettingsTable } from "./settings-table.ts";
import { readLines, requireHttpUrl } from "./urls.ts";

export interface CrawlConfig {
  scope: Scope;
  client: PoliteSettings;
  maxDepth: number;
  maxPages: number;
  store: string;
  state: string;
  resume: boolean;
  remote?: string;
  output?: string;
  inputFolder?: string;
  graphAware: boolean;
  xhtmlFirst: boolean;
  extract: ExtractOptions;
}

export function readConfig(file: string): CrawlConfig {
  return new SettingsTable(readToml(file), file).whole((table) => {
    const path = (key: string): string | undefined => {
      const value = table.string(key);
      return value && resolve(dirname(file), value);
    };
    const limit = (key: string): number => {
      const value = table.integer(key, -1) ?? -1;
      return value < 0 ? Number.POSITIVE_INFINITY : value;
    };
    const [seedFile, work, output, contexts] = ["seed_file", "save", "output", "contexts"].map(path);
    const seeds = [...(table.strings("seeds") ?? []), ...(seedFile ? readLines(seedFile) : [])].map(requireHttpUrl);
    if (seeds.length === 0) throw table.error('there is no seed. Add seeds = ["https://..."] or a seed_file.');
    if (output) refuseOverwrite(output, [file, seedFile ?? file, contexts ?? file]);
    const rules = table.tables("rules", readRule) ?? DEFAULT_RULES;
    const scope = new Scope(seeds, rules, table.tables("rewrites", readRewrite) ?? []);
    const store = path("store") ?? resolve(work ?? dirname(file), "store");
    const remote = table.string("remote");
    const allowPrivate = table.boolean("allow_private");
    return {
      scope,
      client: {
        policy: { allows: (url) => allowPrivate || scope.names(url), remedy: "Set allow_private = true to fetch it." },
        delayMs: table.integer("delay_ms", 0) ?? POLITE_DEFAULTS.delayMs,
        threads: table.integer("threads", 1) ?? POLITE_DEFAULTS.threads,
        userAgent: table.string("user_agent"),
        seconds: table.integer("timeout_seconds", 1),
        maxBytes: table.integer("max_bytes", 1),
      },
      maxDepth: limit("max_depth"),
      maxPages: limit("max_pages"),
      store,
      state: path("state") ?? join(store, CRAWL_STATE.folder, parse(file).name),
      resume: table.boolean("resume") ?? true,
      remote: remote && checkEndpoint(remote),
      output,
      inputFolder: work && inputFolderOf(work),
      graphAware: table.boolean("graph_aware") ?? true,
      xhtmlFirst: table.boolean("xhtml_first") ?? false,
      extract: {
        extractors: table.table("extractors", (switches) =>
          EXTRACTORS.filter((name) => switches.boolean(name) ?? true),
        ),
        contexts: contexts ? readContexts(contexts) : undefined,
      },
    };
  });
}

/** Takes Java's leading `(?i)` too, so that patterns carry over from structured-data-extractor. */
function compile(table: SettingsTable, pattern: string, whole: boolean): RegExp {
  const source = pattern.replace(/^\(\?i\)/, "");
  try {
    return new RegExp(whole ? `^(?:${source})$` : source, (whole ? "" : "g") + (source === pattern ? "" : "i"));
  } catch (error) {
    throw table.error(`${messageOf(error)}. Correct the pattern.`);
  }
}

function readRule(table: SettingsTable): Rule {
  const rule = { decision: table.choice("decision", ["accept", "reject"]), match: table.choice("match", MATCHES) };
  const list = (key: string): string[] => {
    const values = table.strings(key);
    if (!values?.length) throw table.error(`match = "${rule.match}" needs ${key}. Add that list.`);
    return values;
  };
  if (rule.match === "hosts") return { ...rule, hosts: list("hosts") };
  if (!rule.match.includes("regex")) return rule;
  return { ...rule, regexes: list("regexes").map((pattern) => compile(table, pattern, true)) };
}

function readRewrite(table: SettingsTable): Rewrite {
  const [regex, replacement] = [table.string("regex"), table.string("replacement")];
  if (!regex || replacement === undefined) throw table.error("a rewrite needs regex and replacement. Add them.");
  return { regex: compile(table, regex, false), replacement };
}
