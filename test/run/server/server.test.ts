import assert from "node:assert/strict";
import { after, test } from "node:test";
import { parse } from "oxigraph";
import { SaxesParser } from "saxes";
import { page, redirect, site } from "../../web/crawl/site.ts";
import { serve } from "./support.ts";

const server = await serve({ limits: { page_bytes: 10_000 } });
after(() => server.close());
const uri = "https://example.org/a";
const form = (content, more = {}) => new URLSearchParams({ uri, content, ...more });
const TITLES = "SELECT ?title { ?page <http://purl.org/dc/terms/title> ?title }";
const titles = async () =>
  (await (await server.get("/sparql", { query: TITLES, format: "json" })).json()).results.bindings.map(
    ({ title }) => title.value,
  );

test("content negotiation weighs q-values, and format outranks it", async () => {
  for (const [accept, format, expected] of [
    ["*/*", "", "application/rdf+xml"],
    ["application/rdf+xml;q=0.1, text/turtle;q=0.9", "", "text/turtle"],
    ["text/*, text/turtle;q=0", "", "text/n3"],
    ["application/n-quads; charset=utf-8", "", "application/n-quads"],
    ["text/turtle", "application/ld+json", "application/ld+json"],
  ]) {
    const response = await server.post("/api/v1/extract", form(page("धर्म"), { format }), { accept });
    assert.equal(response.headers.get("content-type"), `${expected}; charset=utf-8`);
    assert.ok(parse(await response.text(), { format: expected }).some(({ object }) => object.value === "धर्म"));
  }
  assert.equal((await server.post("/api/v1/extract", form("x"), { accept: "image/png" })).status, 406);
});

test("a page may come as a file or as the body, and its problems are told", async () => {
  const body = new FormData();
  body.set("content", new Blob([Buffer.from(`<meta charset="latin1">${page("é")}`, "latin1")]), "a.html");
  assert.match(await (await server.post("/api/v1/extract?format=nt", body)).text(), /"é"/);
  const broken = await server.post("/api/v1/extract", `<script type="application/ld+json">ध</script>`, {
    "content-type": "text/html",
  });
  assert.match(broken.headers.get("glyphmend-problem"), /script 1: skipped/);
});

test("only an allowed host is fetched, judged after resolution and at each redirect", async (t) => {
  const routes = { "/": page("A"), "/moved": redirect("/") };
  const { port, paths } = await site(t, routes);
  const extract = (url) => server.get("/api/v1/extract", { uri: url, format: "nt" });
  assert.ok(
    (await (await extract(`http://allowed.test:${port}/moved`)).text()).startsWith(`<http://allowed.test:${port}/> `),
  );
  for (const host of ["other.test", "127.0.0.1", "2130706433", "[::ffff:127.0.0.1]"]) {
    routes["/away"] = redirect(`http://${host}:${port}/secret`);
    assert.equal((await extract(`http://${host}:${port}/secret`)).status, 403);
    assert.equal((await extract(`http://allowed.test:${port}/away`)).status, 403);
  }
  assert.ok(!paths().includes("/secret"));
  assert.equal((await extract(`file://${server.root}/a.html`)).status, 400);
  assert.equal((await extract(`http://allowed.test:${port}/missing`)).status, 502);
});

test("a stored page replaces its graph, and SPARQL reads it but cannot write", async (t) => {
  for (const title of ["old", "a, &lt;b>"])
    assert.equal((await server.post("/api/v1/store", form(page(title)))).status, 200);
  const other = await site(t, {});
  for (const query of [
    "DELETE WHERE { GRAPH ?g { ?s ?p ?o } }",
    "DROP ALL",
    `LOAD <${other.url}>`,
    `SELECT * { SERVICE <${other.url}> { ?s ?p ?o } }`,
    "SELECT",
  ]) {
    assert.equal((await server.get("/sparql", { query })).status, query.startsWith("SELECT") ? 400 : 403, query);
  }
  assert.deepEqual([await titles(), other.paths()], [["a, <b>"], []]);
  const ask = async (query, accept) =>
    (await server.post("/sparql", query, { "content-type": "application/sparql-query", accept })).text();
  assert.equal(await ask(TITLES, "text/csv"), `title\r\n"a, <b>"\r\n`);
  assert.equal(JSON.parse(await ask(`ASK { GRAPH <${uri}#graph> { ?s ?p ?o } }`, "*/*")).boolean, true);
  assert.equal(parse(await ask("CONSTRUCT WHERE { ?s ?p ?o }", "text/turtle"), { format: "ttl" }).length, 4);
  const [xml, texts] = [new SaxesParser(), []];
  xml.on("text", (text) => texts.push(text));
  xml.write(await ask(TITLES, "application/sparql-results+xml")).close();
  assert.ok(texts.includes("a, <b>"));
});

test("another origin can neither write nor read", async () => {
  for (const headers of [
    { origin: "http://other.test" },
    { origin: "null" },
    { referer: "http://127.0.0.1:1/" },
    { "sec-fetch-site": "cross-site" },
    { host: "other.test" },
  ]) {
    assert.equal(await server.raw(`/api/v1/store?${form(page("forged"))}`, headers), 403);
  }
  assert.ok(!(await titles()).includes("forged"));
  assert.equal(await server.raw("/", { "sec-fetch-site": "cross-site" }), 200);
});

test("a body past the limit gets 413, whether or not its length is declared", async () => {
  assert.equal((await server.post("/api/v1/extract", form("a".repeat(500_000)))).status, 413);
  const body = new Blob(["a".repeat(500_000)]).stream();
  assert.equal((await fetch(`${server.url}/api/v1/extract`, { method: "POST", body, duplex: "half" })).status, 413);
});

test("beyond loopback a token is needed, and then it is checked", async (t) => {
  await assert.rejects(serve({ host: "0.0.0.0" }), /needs a token/);
  const token = "0123456789abcdef";
  const guarded = await serve({ token });
  t.after(() => guarded.close());
  const basic = `Basic ${btoa(`anyone:${token}`)}`;
  const statuses = ["", "Bearer wrong", `Bearer ${token}`, basic].map((authorization) =>
    guarded.raw("/v1/capabilities", { authorization }),
  );
  assert.deepEqual(await Promise.all(statuses), [401, 401, 200, 200]);
  assert.equal(await guarded.raw(`/api/v1/store?${form("a")}`, { authorization: basic }), 401);
  assert.equal(await guarded.raw("/healthz", {}), 200);
});

test("an endless query is stopped, blocks no health check, and a full queue refuses", async (t) => {
  const small = await serve({ limits: { query_seconds: 2, waiting: 0 } });
  t.after(() => small.close());
  const query = `ASK { FILTER(REGEX("${"a".repeat(60)}!", "^(a+)+$")) }`;
  const both = [1, 2].map(() => small.get("/sparql", { query }).then((response) => response.json()));
  assert.match((await Promise.race(both)).message, /busy/);
  assert.equal((await Promise.race([Promise.all(both), small.get("/healthz")])).status, 200);
  assert.match((await Promise.all(both)).map(({ message }) => message).join(), /longer than the limit of 2 seconds/);
  assert.equal((await small.post("/api/v1/store", form(page("A")))).status, 200);
});

test("HEAD answers as GET does, and stores nothing", async () => {
  for (const path of ["/", "/sparql?query=ASK{}", "/v1/capabilities"]) {
    const [head, get] = await Promise.all(["HEAD", "GET"].map((method) => fetch(server.url + path, { method })));
    assert.deepEqual([head.status, Number(head.headers.get("content-length"))], [200, (await get.bytes()).length]);
  }
  assert.equal((await fetch(`${server.url}/api/v1/store?${form("a")}`, { method: "HEAD" })).status, 405);
});

test("a graph is replaced only by a real page, which takes the place of the URL that led to it", async (t) => {
  const routes = { "/old": page("before") };
  const uri = `http://allowed.test:${(await site(t, routes)).port}/old`;
  const store = async (content) => (await server.post("/api/v1/store", form(content, { uri }))).status;
  assert.deepEqual([await store(" \r\n"), await store("<p></p>")], [200, 422]);
  routes["/old"] = "<title>Access denied</title>";
  assert.equal(await store(""), 502);
  assert.ok((await titles()).includes("before"));
  Object.assign(routes, { "/old": redirect("/new"), "/new": page("after") });
  await store("");
  assert.deepEqual(
    (await titles()).filter((title) => /before|after/.test(title)),
    ["after"],
  );
});
