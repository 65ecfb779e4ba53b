// The glyphmend command. Each subcommand is loaded only when it is called.
import { readFileSync } from "node:fs";
import { packagePath } from "../lib/base/paths.ts";
import { type Command, runCommand } from "../lib/run/cli/command.ts";

const COMMANDS: Record<string, [summary: string, load: () => Promise<Command>]> = {
  init: ["Make a work directory", () => import("./commands/init.ts")],
  extract: ["Print a PDF's repaired text", () => import("./commands/extract.ts")],
  fix: ["Write a PDF that copies rightly", () => import("./commands/fix.ts")],
  "map-xml": ["Annotate XML with the layout of its PDF", () => import("./commands/map-xml.ts")],
  "extract-adaptive": ["Print a PDF's records", () => import("./commands/extract-adaptive.ts")],
  search: ["Find text in a PDF", () => import("./commands/search.ts")],
  inspect: ["Show a PDF's runs, routing, fonts or structure", () => import("./commands/inspect.ts")],
  info: ["Print a PDF's metadata and outline", () => import("./commands/info.ts")],
  check: ["Report damage in a PDF", () => import("./commands/check.ts")],
  review: ["Settle doubtful glyphs in a browser", () => import("./commands/review.ts")],
  web: ["Print a saved page's RDF or main text", () => import("./commands/web.ts")],
  list: ["Fetch and extract a list of URLs", () => import("./commands/list.ts")],
  crawl: ["Crawl sites into the triplestore", () => import("./commands/crawl.ts")],
  pipe: ["Answer requests on standard input, for Python and other languages", () => import("./commands/pipe.ts")],
  serve: ["Serve the HTTP API and the SPARQL endpoint", () => import("./commands/serve.ts")],
};

const [name, ...args] = process.argv.slice(2);
if (Object.hasOwn(COMMANDS, name)) COMMANDS[name][1]().then((command) => runCommand(command, args));
else {
  const rows = Object.entries(COMMANDS).map(([command, [summary]]) => `  ${command.padEnd(18)}${summary}`);
  const usage = `Usage: glyphmend COMMAND [--help]\n\n${rows.join("\n")}`;
  if (name === "--help" || name === "help") console.log(usage);
  else if (name === "--version") console.log(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version);
  else {
    console.error(name ? `glyphmend: there is no command "${name}".\n\n${usage}` : usage);
    process.exitCode = 2;
  }
}
