// Crawls sites into the triplestore, as a TOML file sets out.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { naming, UsageError } from "../../lib/base/errors.ts";
import { writeAtomic } from "../../lib/base/files.ts";
import { readConfig } from "../../lib/web/crawl/config.ts";
import { Crawler } from "../../lib/web/crawl/crawler.ts";
import { Frontier } from "../../lib/web/crawl/frontier.ts";
import { outcomesAsTsv, summarise } from "../../lib/web/crawl/outcomes.ts";
import { PoliteClient } from "../../lib/web/crawl/polite.ts";
import { parseInteger } from "../../lib/web/rdf/options.ts";
import { exportPages } from "../../lib/web/store/export.ts";
import { PageStore } from "../../lib/web/store/store.ts";

export const usage = `Usage: glyphmend crawl -c FILE [options]

Crawls from the seeds in a TOML file into the triplestore. Run it again to resume.
The least that FILE holds is: seeds = ["https://example.org/"]

  -c, --config FILE
  -t, --threads N    Hosts at a time
  --restart          Forget what was crawled, and fetch every page again`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      config: { type: "string", short: "c" },
      threads: { type: "string", short: "t" },
      restart: { type: "boolean" },
      log: { type: "string", short: "l" }, // log4j's settings, which mean nothing here.
    },
  });
  const [file, ...others] = [values.config ?? [], positionals].flat();
  if (!file || others.length > 0) throw new UsageError("name one TOML file.");
  const config = readConfig(file);
  if (values.threads) config.client.threads = parseInteger("--threads", values.threads, 1);

  const client = new PoliteClient(config.client);
  const store = await PageStore.open(config.store);
  const frontier = await Frontier.open(config.state, config.resume && !values.restart);
  const report = (message: string): void => console.error(`glyphmend: ${message}`);
  try {
    const { pages, outcomes } = await new Crawler({
      config,
      client,
      store,
      frontier,
      log: "crawled-urls.log",
      report,
    }).run();
    const { output } = config;
    if (output) await naming(output, () => exportPages(store, pages, output, report));
    writeAtomic(join(config.state, "outcomes.tsv"), outcomesAsTsv(outcomes));
    console.log(summarise(outcomes));
    return outcomes.some(({ ending }) => ending === "failed") ? 1 : 0;
  } finally {
    client.close();
    await Promise.all([frontier.close(), store.close()]);
  }
}
