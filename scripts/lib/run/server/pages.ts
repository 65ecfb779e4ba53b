// The server's HTML pages. They are rendered here and run no script.
import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { messageOf } from "../../base/errors.ts";
import { packagePath } from "../../base/paths.ts";
import { FORMAT_NAMES } from "../../web/rdf/formats.ts";
import { DCTERMS } from "../../web/rdf/vocabulary.ts";
import { type Exchange, readParameters, send, textField } from "./exchange.ts";
import { extractRequested } from "./extract-route.ts";
import type { Table } from "./jobs.ts";
import { negotiateRdf } from "./negotiate.ts";
import { statusOf } from "./status.ts";

const ROWS_SHOWN = 1000;
const EXAMPLE = `PREFIX dcterms: <${DCTERMS}>

SELECT ?graph ?site ?modified
WHERE { ?graph dcterms:isPartOf ?site ; dcterms:modified ?modified }
LIMIT 100`;
// A page's own triples may use dcterms:isPartOf too. Only a graph's name ends in #graph.
const SITES = `SELECT ?site (COUNT(?graph) AS ?pages)
  WHERE { ?graph <${DCTERMS}isPartOf> ?site FILTER(isIRI(?graph) && STRENDS(STR(?graph), "#graph")) }
  GROUP BY ?site ORDER BY DESC(?pages) ?site`;
const TYPES = `SELECT ?type (COUNT(DISTINCT ?thing) AS ?instances) WHERE { GRAPH ?graph { ?thing a ?type } }
  GROUP BY ?type ORDER BY DESC(?instances) ?type`;

const handlebars = Handlebars.create();
for (const name of ["layout", "table", "home", "presser", "sparql", "dashboard"]) {
  const source = readFileSync(packagePath("templates", "server", `${name}.hbs`), "utf8");
  handlebars.registerPartial(name, handlebars.compile(source, { preventIndent: true }));
}
const layout = handlebars.compile("{{> layout}}");

/** A failure is shown on the page, beside the form as the user left it. */
async function render(
  { response }: Exchange,
  page: string,
  title: string,
  form: object,
  work?: () => Promise<object>,
): Promise<void> {
  const show = (status: number, data?: object): void =>
    send(response, status, "text/html", layout({ page, title, ...form, ...data }));
  try {
    show(200, await work?.());
  } catch (error) {
    show(statusOf(error), { error: messageOf(error) });
  }
}

async function tableOf({ services, gone }: Exchange, text: string): Promise<Table & { total: number }> {
  const { storeWorker, storeFolder, limits } = services;
  const { variables, rows } = await storeWorker.run("table", { folder: storeFolder, text }, limits.query_seconds, gone);
  return { variables, rows: rows.slice(0, ROWS_SHOWN), total: rows.length };
}

export function homePage(exchange: Exchange): Promise<void> {
  return render(exchange, "home", "glyphmend", {});
}

export function queryPage(exchange: Exchange, text: string | undefined): Promise<void> {
  return render(exchange, "sparql", "Query", { query: text ?? EXAMPLE }, async () =>
    text ? { result: await tableOf(exchange, text) } : {},
  );
}

export function dashboardPage(exchange: Exchange): Promise<void> {
  return render(exchange, "dashboard", "Dashboard", {}, async () => ({
    sites: await tableOf(exchange, SITES),
    types: await tableOf(exchange, TYPES),
  }));
}

export async function tryPage(exchange: Exchange): Promise<void> {
  const parameters = await readParameters(exchange, exchange.services.limits.page_bytes);
  const format = negotiateRdf({ format: textField(parameters, "format") ?? "turtle" });
  const form = {
    uri: textField(parameters, "uri"),
    content: textField(parameters, "content"),
    formats: FORMAT_NAMES.map((name) => ({ name, selected: name === format })),
  };
  return render(exchange, "presser", "Try a page", form, async () => {
    if (exchange.request.method !== "POST") return {};
    const stored = parameters.fields.has("store");
    return { stored, result: await extractRequested(exchange, parameters, format, stored) };
  });
}
