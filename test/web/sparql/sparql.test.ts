import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as fc from "fast-check";
import { DataFactory, Parser } from "n3";
import { Store } from "oxigraph";
import { runQuery } from "../../../scripts/lib/web/sparql/query.ts";
import { PageStore } from "../../../scripts/lib/web/store/store.ts";
import { scratch } from "../../support/programs.ts";
import { BASE, expressions, PAGES, queries, stores } from "./random-queries.ts";

const { namedNode, quad } = DataFactory;
const PREFIXES = `PREFIX : <${BASE}> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>`;
const store = await PageStore.open(scratch());
after(() => store.close());

/** Each text is one page's Turtle. */
async function fill(...texts) {
  const pages = PAGES.map((url, index) => ({
    url,
    metadata: [],
    quads: new Parser()
      .parse(`${PREFIXES} ${texts[index] ?? ""}`)
      .map(({ subject, predicate, object }) => quad(subject, predicate, object, namedNode(`${url}#graph`))),
  }));
  for (const page of pages) await store.replace(page);
  return pages.flatMap(({ quads }) => quads);
}

const values = async (query) =>
  (await runQuery(store, `${PREFIXES} ${query}`)).rows.map((row) =>
    row.map((term) => term?.value.replace(BASE, ":")).join(),
  );
const spell = (term) => `${term.value} ${term.language ?? ""} ${term.datatype?.value}`;
const tripleOf = ({ subject, predicate, object }) => [subject, predicate, object].map(spell).join();
const rowOf = (entries) =>
  entries
    .flatMap(([name, term]) => (term ? `${name}=${spell(term)}` : []))
    .sort()
    .join();

async function ours(query) {
  const { value, quads, variables, rows } = await runQuery(store, query);
  return (
    value ?? (quads?.map(tripleOf) ?? rows.map((row) => rowOf(row.map((term, at) => [variables[at], term])))).sort()
  );
}

/** Oxigraph's own union of graphs repeats triples too, so it is given the query's dataset ready made. */
function theirs(quads, query) {
  const has = (clause, { graph }) => !query.includes("FROM") || query.includes(`${clause} <${graph.value}>`);
  const merged = quads
    .filter((each) => has("FROM ", each))
    .map((each) => quad(each.subject, each.predicate, each.object));
  const oracle = new Store([...merged, ...quads.filter((each) => has("FROM NAMED", each))]);
  const result = oracle.query(query.replace(/FROM \w* <.*?>/g, ""));
  return result.map?.((row) => (row instanceof Map ? rowOf([...row]) : tripleOf(row))).sort() ?? result;
}

test("random queries over random stores give what Oxigraph gives", async () => {
  let answered = 0;
  for (const [seed, pages] of (await fc.sample(stores, { seed: 2, numRuns: 15 })).entries()) {
    const quads = await fill(...pages);
    for (const query of await fc.sample(queries, { seed: 100 + seed, numRuns: 40 })) {
      const expected = theirs(quads, query);
      assert.deepEqual(await ours(query), expected, `${query}\n${pages.join("\n\n")}`);
      if (expected.length > 0) answered++;
    }
  }
  assert.ok(answered > 100);
});

test("random expressions have the value and type that Oxigraph gives", async () => {
  for (const expression of await fc.sample(expressions, { seed: 1, numRuns: 1000 })) {
    const query = `${PREFIXES} SELECT (${expression} AS ?value) {}`;
    const unsigned = (rows) => rows.map((row) => row.replace("=-0 ", "=0 "));
    assert.deepEqual(await ours(query), unsigned(theirs([], query)), expression);
  }
});

test("what several pages state counts once, and in each of their graphs", async () => {
  const book = ":b a :Book ; :price 19.99 ; :name 'A' .";
  await fill(book, book, `${book} :c a :Book ; :price 0.01 ; :name 'C' .`);
  const books = "{ ?book a :Book ; :name ?name ; :price ?price }";
  assert.deepEqual(await values(`SELECT (COUNT(*) AS ?n) (SUM(?price) AS ?sum) (AVG(?price) AS ?mean) ${books}`), [
    "2,20,10",
  ]);
  assert.deepEqual(await values(`SELECT (COUNT(*) AS ?n) { GRAPH ?g ${books} }`), ["4"]);
  assert.deepEqual(
    await values(`SELECT (MIN(?price) AS ?a) (MAX(?name) AS ?b) (GROUP_CONCAT(DISTINCT STRLEN(?name)) AS ?c) ${books}`),
    ["0.01,C,1"],
  );
  assert.equal((await runQuery(store, `DESCRIBE <${BASE}b>`)).quads.length, 3);
});

test("where Oxigraph departs from the specification, the specification holds", async () => {
  await fill(":a :p :b ; :q :b ; :n 1, 1.0, 01 .", ":c :p :b .");
  assert.deepEqual(await values("SELECT ?o { :a :p|:q ?o }"), [":b", ":b"]);
  assert.deepEqual(await values("SELECT ?s { ?s :p* :absent }"), [":absent"]);
  assert.deepEqual(await values("SELECT ?n { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s ?p ?o } } } ORDER BY ?n"), [
    "1",
    "5",
  ]);
  assert.deepEqual(await values("SELECT (COUNT(DISTINCT *) AS ?n) { [] :p ?o }"), ["1"]);
  assert.deepEqual(await values("SELECT ?s { ?s ?p 1 }"), [":a"]);
});

test("a triple on every page is read once by a join, and not once for each row", async (t) => {
  for (let n = 0; n < 30; n++) {
    const [graph, publisher] = [namedNode(`urn:page:${n}#graph`), namedNode("urn:publisher")];
    const quads = [
      quad(namedNode(`urn:book:${n}`), namedNode("urn:by"), publisher, graph),
      quad(publisher, namedNode("urn:in"), namedNode("urn:town"), graph),
    ];
    await store.replace({ url: `urn:page:${n}`, quads, metadata: [] });
    t.after(() => store.replace({ url: `urn:page:${n}`, quads: [], metadata: [] }));
  }
  const match = t.mock.method(store, "match");
  assert.deepEqual(await values("SELECT (COUNT(*) AS ?n) { ?book <urn:by> ?p . ?p <urn:in> ?town }"), ["30"]);
  assert.equal(match.mock.callCount(), 2);
});

test("a long join is whole, and ORDER BY with OFFSET and LIMIT takes the right rows", async () => {
  const items = Array.from({ length: 300 }, (_, n) => `:i${n} :rank ${(n * 7) % 300} ; :next :i${n + 1} .`).join("");
  await fill(items, items);
  assert.deepEqual(await values("SELECT (COUNT(*) AS ?n) { ?a :next ?b . ?b :rank ?r . ?c :rank ?r }"), ["299"]);
  assert.deepEqual(await values("SELECT ?r { ?a :rank ?r } ORDER BY DESC(?r) OFFSET 2 LIMIT 3"), ["297", "296", "295"]);
  assert.deepEqual((await runQuery(store, "SELECT * { ?s ?p ?o } LIMIT 1")).variables, ["s", "p", "o"]);
});

test("a query that cannot be run is told with line, column and cause", async () => {
  for (const [query, message] of [
    ["SELECT *\nWHERE { ?s ?p }", /^Line 2, column 15: "}" cannot stand here\. Expected .*a variable/],
    ["SELECT * { ?s ?p ?o\n", /^Line 1, column 20: the query ends too early/],
    ["SELEKT * {}", /^Line 1, column 1: "SELEKT" cannot stand here/],
    ["ASK {\r\n  ?s dc:title ?o }", /^Line 2, column 6: the prefix is not declared\. Put PREFIX dc: /],
    ["# nothing", /^There is no query/],
    ["DELETE WHERE { ?s ?p ?o }", /read-only/],
    ["ASK { FILTER(<urn:f>(1)) }", /no function <urn:f>/],
  ]) {
    await assert.rejects(runQuery(store, query), { message });
  }
});
