// A crawl in a folder of its own.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "oxigraph";
import * as crawl from "../../../scripts/bin/commands/crawl.ts";
import { scratch } from "../../support/programs.ts";
import { runIn } from "./site.ts";

export function setUp(seed, settings = "") {
  const folder = scratch();
  const configure = (text) =>
    writeFileSync(join(folder, "crawl.toml"), `seeds = ["${seed}"]\ndelay_ms = 0\noutput = "all.nq"\n${text}`);
  configure(settings);
  const output = () => readFileSync(join(folder, "all.nq"), "utf8");
  const titles = () =>
    parse(output(), { format: "nq" })
      .flatMap(({ predicate, object }) => (predicate.value.endsWith("title") ? object.value : []))
      .sort();
  return { folder, configure, output, titles, run: (...args) => runIn(folder, crawl, ["-c", "crawl.toml", ...args]) };
}
