// The server's HTML pages. They are rendered here and run no script.
import { readFileSync } from "node:fs";
import { type OutgoingHttpHeaders, type ServerResponse, STATUS_CODES } from "node:http";
import Handlebars from "handlebars";
import { messageOf } from "../../base/errors.ts";
import { packagePath } from "../../base/paths.ts";
import { FORMAT_NAMES } from "../../web/rdf/formats.ts";
import { DCTERMS, graphOf } from "../../web/rdf/vocabulary.ts";
import { type Exchange, readParameters, send, textField } from "./exchange.ts";
import { extractRequested } from "./extract-route.ts";
import type { Table } from "./jobs.ts";
import { negotiateRdf } from "./negotiate.ts";
import { statusOf } from "./status.ts";

const ROWS_SHOWN = 1000;
const LONGEST_CELL = 300;
const EXAMPLE = `PREFIX dcterms: <${DCTERMS}>

SELECT ?graph ?site ?modified
WHERE { ?graph dcterms:isPartOf ?site ; dcterms:modified ?modified }
LIMIT 100`;
// A page's own triples may use these properties too. Only a graph's name ends in #graph.
const GRAPHS = `?graph <${DCTERMS}isPartOf> ?site FILTER(isIRI(?graph) && STRENDS(STR(?graph), "#graph"))`;
const SITES = `SELECT ?site (COUNT(?graph) AS ?pages) WHERE { ${GRAPHS} } GROUP BY ?site ORDER BY DESC(?pages) ?site`;
const PAGES = `SELECT ?graph ?modified WHERE { ?graph <${DCTERMS}modified> ?modified . ${GRAPHS} }
  ORDER BY DESC(?modified) ?graph LIMIT ${ROWS_SHOWN}`;
const TYPES = `SELECT ?type (COUNT(DISTINCT ?thing) AS ?instances) WHERE { GRAPH ?graph { ?thing a ?type } }
  GROUP BY ?type ORDER BY DESC(?instances) ?type`;

const handlebars = Handlebars.create();
for (const name of ["layout", "table", "home", "presser", "sparql", "dashboard"]) {
  const source = readFileSync(packagePath("templates", "server", `${name}.hbs`), "utf8");
  handlebars.registerPartial(name, handlebars.compile(source, { preventIndent: true }));
}
const layout = handlebars.compile("{{> layout}}");

function show(response: ServerResponse, status: number, data: object, headers: OutgoingHttpHeaders = {}): void {
  // Unlike no-store, this lets the browser's Back button show the answer to a form.
  send(response, status, "text/html", layout(data), { "cache-control": "private, no-cache", ...headers });
}

/** A failure is shown on the page, beside the form as the user left it. `work` fills `form` as it reads the request. */
async function render(
  { response }: Exchange,
  form: { page: string; title: string },
  work?: () => Promise<object>,
): Promise<void> {
  try {
    const result = await work?.();
    show(response, 200, { ...form, ...result });
  } catch (error) {
    show(response, statusOf(error), { ...form, error: messageOf(error) });
  }
}

export function errorPage(response: ServerResponse, status: number, error: string, headers: OutgoingHttpHeaders): void {
  show(response, status, { title: STATUS_CODES[status], error }, headers);
}

function ask({ services, gone }: Exchange, text: string): Promise<Table> {
  return services.storeWorker.run("table", { folder: services.storeFolder, text }, services.limits.query_seconds, gone);
}

/** A long value, such as a page's text, is folded. */
function shown({ variables, rows }: Table): object {
  const cellOf = (text: string): object => ({
    text,
    start: text.length > LONGEST_CELL && text.slice(0, LONGEST_CELL).toWellFormed(),
  });
  return { variables, rows: rows.slice(0, ROWS_SHOWN).map((row) => row.map(cellOf)), total: rows.length };
}

function linkToTriples(graph: string): string {
  const query = `SELECT ?subject ?predicate ?object\nWHERE { GRAPH <${graph}> { ?subject ?predicate ?object } }`;
  return `/sparql?${new URLSearchParams({ query })}`;
}

export function homePage(exchange: Exchange): Promise<void> {
  return render(exchange, { page: "home", title: "glyphmend" });
}

/** With a `refusal`, the query is shown and not run. */
export function queryPage(exchange: Exchange, query: string | undefined, refusal?: unknown): Promise<void> {
  const form = { page: "sparql", title: "Query", query: query ?? EXAMPLE };
  return render(exchange, form, async () => {
    if (refusal) throw refusal;
    return query ? { result: shown(await ask(exchange, query)) } : {};
  });
}

export function dashboardPage(exchange: Exchange): Promise<void> {
  return render(exchange, { page: "dashboard", title: "Dashboard" }, async () => {
    const sites = await ask(exchange, SITES);
    const pages = (await ask(exchange, PAGES)).rows.map(([graph, modified]) => ({
      url: graph.replace(/#graph$/, ""),
      modified,
      date: modified.slice(0, 16).replace("T", " "),
      triples: linkToTriples(graph),
    }));
    const total = sites.rows.reduce((sum, [, count]) => sum + Number(count), 0);
    return { pages, total, sites: shown(sites), types: shown(await ask(exchange, TYPES)) };
  });
}

export function tryPage(exchange: Exchange): Promise<void> {
  const formatsWith = (chosen: string): object[] => FORMAT_NAMES.map((name) => ({ name, selected: name === chosen }));
  const form = { page: "presser", title: "Try a page", formats: formatsWith("turtle") };
  return render(exchange, form, async () => {
    const parameters = await readParameters(exchange, exchange.services.limits.page_bytes);
    Object.assign(form, { uri: textField(parameters, "uri"), content: textField(parameters, "content") });
    const format = negotiateRdf({ format: textField(parameters, "format") ?? "turtle" });
    form.formats = formatsWith(format);
    if (exchange.request.method !== "POST") return {};
    const stored = parameters.fields.has("store");
    const result = await extractRequested(exchange, parameters, format, stored);
    return { stored, result, triples: linkToTriples(graphOf(result.url)) };
  });
}
