import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { extractPage } from "../../../scripts/lib/run/library/web.ts";
import { runQuery } from "../../../scripts/lib/web/sparql/query.ts";
import { metadataOf } from "../../../scripts/lib/web/store/page-graph.ts";
import { putRemote } from "../../../scripts/lib/web/store/remote.ts";
import { LONGEST_TERM, PageStore } from "../../../scripts/lib/web/store/store.ts";
import { needs, scratch } from "../../support/programs.ts";

const url = "https://www.example.org:8443/a?b=c&d";

async function graph(name, datatype = "", base = url) {
  const html = `<p typeof="schema:Book"><b property="schema:name" datatype="${datatype}">${name}</b>`;
  const { quads } = await extractPage(html, { base, extractors: ["rdfa"] });
  return { url: base, quads, metadata: metadataOf(base, new Date()) };
}

const column = async (store, query) => (await runQuery(store, query)).rows.map(([term]) => term.value).sort();
const NAMES = "SELECT ?name { ?book a <http://schema.org/Book> ; <http://schema.org/name> ?name }";

test("storing a page again replaces its graph and its date, and no other", async () => {
  const folder = scratch();
  let store = await PageStore.open(folder);
  const graphs = await Promise.all([graph("other", "", `${url}e`), graph("old"), graph("older"), graph("नया")]);
  await Promise.all(graphs.map((page) => store.replace(page)));
  await store.close();
  store = await PageStore.open(folder);
  assert.deepEqual(await column(store, NAMES), ["other", "नया"]);
  assert.deepEqual(await column(store, `SELECT ?o { <${url}#graph> ?p ?o }`), [
    graphs[3].metadata[0].object.value,
    "http://www.example.org:8443",
  ]);
  assert.deepEqual(await column(store, "SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }"), [
    `${url}#graph`,
    `${url}e#graph`,
  ]);
  await store.close();
});

test("literals keep their spelling, even ill-typed, and one too long is reported", async () => {
  const store = await PageStore.open(scratch());
  for (const [text, datatype] of [
    ["01.50", "xsd:decimal"],
    ["soon", "xsd:dateTime"],
    ["1e999", "xsd:integer"],
  ]) {
    await store.replace(await graph(text, datatype));
    assert.deepEqual(await column(store, NAMES), [text]);
  }
  assert.match((await store.replace(await graph("a".repeat(LONGEST_TERM + 1))))[0], /schema\.org\/name is longer/);
  assert.equal((await store.read(url)).quads.length, 1);
  await store.close();
});

test("no iterator outlives its job, even one that is left half read", async () => {
  const store = await PageStore.open(scratch());
  await store.replace(await graph("A"));
  const iterator = await store.use(async ({ db }) => db.iterator({}));
  await assert.rejects(iterator.next(), { code: "LEVEL_ITERATOR_NOT_OPEN" });
  await store.close();
});

test("a store in use and one of a newer format are refused", async () => {
  const folder = scratch();
  const store = await PageStore.open(folder);
  await assert.rejects(PageStore.open(folder), /another process is using it/);
  await store.close();
  writeFileSync(join(folder, "graphs", "FORMAT"), "glyphmend triplestore 2\n");
  await assert.rejects(PageStore.open(folder), /has format 2.*Upgrade glyphmend/);
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test(
  "Virtuoso takes a page by the Graph Store protocol, and replaces it",
  needs("virtuoso-t", "isql-vt"),
  async (t) => {
    const [cwd, sql, http] = [scratch(), await freePort(), await freePort()];
    writeFileSync(
      join(cwd, "virtuoso.ini"),
      `[Database]\nDatabaseFile = v.db\n[Parameters]\nServerPort = 127.0.0.1:${sql}\nDisableUnixSocket = 1\n[HTTPServer]\nServerPort = 127.0.0.1:${http}\nServerThreads = 4\n`,
    );
    const server = spawn("virtuoso-t", ["+foreground"], { cwd, stdio: ["ignore", "ignore", "pipe"] });
    t.after(() => server.kill("SIGKILL"));
    await new Promise((resolve, reject) => {
      server.stderr.on("data", (text) => String(text).includes("Server online") && resolve());
      server.on("exit", () => reject(new Error("Virtuoso did not start")));
    });
    const endpoint = `http://127.0.0.1:${http}/sparql-graph-crud`;
    await assert.rejects(putRemote(endpoint, await graph("refused")), /did not take the graph \(HTTP \d+\)/);
    // dba is the account of every new database.
    await once(
      spawn("isql-vt", [`127.0.0.1:${sql}`, "dba", "dba", 'exec=grant SPARQL_UPDATE to "SPARQL"'], { stdio: "ignore" }),
      "exit",
    );
    await putRemote(endpoint, await graph("old"));
    await putRemote(endpoint, await graph("नया"));
    const query = `SELECT ?name { GRAPH <${url}#graph> { ?b <http://schema.org/name> ?name . <${url}#graph> <http://purl.org/dc/terms/modified> ?date } }`;
    const response = await fetch(`http://127.0.0.1:${http}/sparql?${new URLSearchParams({ query, format: "json" })}`);
    assert.deepEqual(
      (await response.json()).results.bindings.map(({ name }) => name.value),
      ["नया"],
    );
  },
);
