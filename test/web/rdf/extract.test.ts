import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { parse } from "oxigraph";
import { extractPage, serialiseRdf } from "../../../scripts/lib/run/library/web.ts";

const base = "https://example.org/a/page";
const STRUCTURED = ["jsonld", "rdfa", "microdata"];
const script = (json) => `<script type="application/ld+json">${json}</script>`;
const thing = (fields) => script(`{"@context": "https://schema.org", "@id": "#t", ${fields}}`);
const show = (term) =>
  term.termType === "BlankNode"
    ? "_"
    : term.value.replace(base, "").replace("http://schema.org/", "s:") + (term.language ? `@${term.language}` : "");

async function triples(html, options = {}) {
  const { quads } = await extractPage(html, { base, extractors: STRUCTURED, ...options });
  return quads.map(({ subject, predicate, object }) => [subject, predicate, object].map(show).join(" ")).sort();
}

const CASES = [
  ["RDFa in noscript", `<noscript><meta property="schema:name" content="A"></noscript>`, [" s:name A"]],
  ["unclosed paragraphs", `<p property="schema:name"><b>A<p property="schema:text">B`, [" s:name A", " s:text B"]],
  [
    "a property within a property",
    `<p property="schema:text">A <b><i property="schema:name">B</i></b></p>`,
    [" s:name B", " s:text A B"],
  ],
  [
    "a hanging rel",
    `<div rel="schema:hasPart"><p><a href="x y">x</a></div>`,
    [" s:hasPart https://example.org/a/x%20y"],
  ],
  [
    "a colon in a relative link",
    `<a rel="schema:url" href="/wiki/File:a?b=c:d"></a>`,
    [" s:url https://example.org/wiki/File:a?b=c:d"],
  ],
  [
    "a stray word among prefixes",
    `<p prefix="e: http://e.org/ ${"x".repeat(60)}" property="e:p">A`,
    [" http://e.org/p A"],
  ],
  [
    "a late base",
    `<link rel="schema:url" href="b" about="/s"><base href="/c/">`,
    ["https://example.org/s s:url https://example.org/c/b"],
  ],
  ["a locale for a language", `<p lang="en_US" property="schema:name">A`, [" s:name A@en-us"]],
  ["script text in a value", `<p property="schema:name">A<script>code()</script></p>`, [" s:name A"]],
  ["a search template", thing(`"url": "/?s={term} x"`), ["#t s:url https://example.org/?s=%7Bterm%7D%20x"]],
  [
    "JSON-LD 1.1",
    script(`{"@context": {"@version": 1.1, "@vocab": "http://schema.org/", "n": "@nest"}, "n": {"name": "A"}}`),
    ["_ s:name A"],
  ],
  ["a trailing comma", thing(`"name": ["A, ]",],`), ["#t s:name A, ]"]],
  ["a raw line break", thing(`"name": "A\nB"`), ["#t s:name A\nB"]],
  ["a CDATA wrapper", script(`//<![CDATA[\n{"@id": "#t", "http://e.org/p": "A"};\n//]]>`), ["#t http://e.org/p A"]],
  [
    "https schema.org",
    `<p vocab="https://schema.org/" typeof="Book"><a property="url" href="https://schema.org/x"></a>`,
    ["_ http://www.w3.org/1999/02/22-rdf-syntax-ns#type s:Book", "_ s:url https://schema.org/x"],
  ],
  [
    "data-vocabulary.org",
    `<p vocab="http://rdf.data-vocabulary.org/#" typeof="Breadcrumb"><b property="title">A</b>`,
    [],
  ],
  [
    "a link to itself, blank text and roles",
    `<link rel="schema:url" href=""><p role="main" property="schema:name"> </p>`,
    [],
  ],
];
for (const [name, html, expected] of CASES) test(name, async () => assert.deepEqual(await triples(html), expected));

test("Microdata takes each item's own vocabulary and each element's own language", async () => {
  const found = await triples(`<html lang="hi"><title>T</title><q cite="/q"></q>
    <div itemscope itemtype="http://schema.org/Book" itemref="far"><b itemprop="name" lang="sa">गीता</b><b itemprop="genre">काव्य</b>
    <p itemprop="author" itemscope itemtype="http://xmlns.com/foaf/0.1/Person"><b itemprop="nick">व्यास</b></div>
    <a id="far" itemprop="url" href="b"></a>`);
  assert.deepEqual(
    found.filter((line) => !line.includes("#type")),
    [
      " http://purl.org/dc/terms/source https://example.org/q",
      " http://purl.org/dc/terms/title T",
      " http://www.w3.org/1999/xhtml/microdata#item _",
      "_ http://xmlns.com/foaf/0.1/nick व्यास@hi",
      "_ s:author _",
      "_ s:genre काव्य@hi",
      "_ s:name गीता@sa",
      "_ s:url https://example.org/a/b",
    ],
  );
});

test("a page with no language gives no warning", async () => {
  assert.deepEqual((await extractPage(`<p itemscope><b itemprop="a">A`)).problems, []);
});

test("a markup literal keeps its tags and its escapes", async () => {
  const html = `<div property="schema:text" datatype="rdf:HTML">a &lt; <b>b<i>c</i></b><i>d</i> e</div>`;
  assert.deepEqual(await triples(html), [" s:text a &lt; <b>b<i>c</i></b><i>d</i> e"]);
});

test("a JSON-LD property may have any number of values, given in one place or many, and each comes once", async () => {
  const many = (count, make) => JSON.stringify(Array.from({ length: count }, (_, n) => make(n)));
  const { quads, problems } = await extractPage(
    thing(`"name": ${many(21_000, (n) => `n${n % 20_500}`)},
      "hasPart": ${many(200, (n) => ({ "@id": "urn:x:a", "@type": `T${n}`, "@reverse": { about: { "@id": "urn:x:b" } }, text: `t${n}` }))}`),
    { extractors: ["jsonld"] },
  );
  const counts = Map.groupBy(quads, ({ predicate }) => predicate.value.replace(/.*[/#]/, ""));
  assert.deepEqual(problems, []);
  assert.deepEqual(
    ["name", "hasPart", "text", "about"].map((name) => counts.get(name).length),
    [20_500, 1, 200, 1],
  );
  assert.equal(counts.get("type").filter(({ subject }) => subject.value === "urn:x:a").length, 200);
});

test("an itemref cycle is an error by the specification, and a warning otherwise", async () => {
  const html = `<div itemscope><div id="r"><p itemprop="a" itemscope itemref="r"></div></div>`;
  assert.equal((await extractPage(html, { filters: false })).complete, false);
  const lenient = await extractPage(html);
  assert.ok(lenient.complete && lenient.quads.length > 0);
  assert.match(lenient.problems[0], /holds itself/);
});

test("a broken script costs only itself, and each is reported", async () => {
  const html = [
    script(`{"a": "b"c"}`),
    script(`{"@context": "https://e.org/c"}`),
    script(`"https://e.org/"`),
    thing(`"name": "A"`),
  ].join("");
  assert.deepEqual(await triples(html), ["#t s:name A"]);
  const { problems, complete } = await extractPage(html);
  assert.equal(complete, false);
  assert.match(
    problems.join("\n"),
    /script 1: skipped: it is not JSON.*\n.*script 2.*e\.org\/c is not on.*\n.*script 3/,
  );
});

test("blank nodes are shared by no two scripts or pages", async () => {
  const html = script(`{"@id": "_:b0", "http://e.org/p": "A"}`).repeat(2);
  const pages = await Promise.all([base, `${base}2`].map((url) => extractPage(html, { base: url })));
  assert.equal(new Set(pages.flatMap(({ quads }) => quads.map(({ subject }) => subject.value))).size, 4);
});

test("options choose scripts, contexts and namespaces", async () => {
  const two = thing(`"name": "A"`) + thing(`"name": "B"`).replace("<script", "<script id=b");
  assert.deepEqual(await triples(two, { firstScriptOnly: true }), ["#t s:name A"]);
  assert.deepEqual(await triples(two, { scriptId: "b" }), ["#t s:name B"]);
  const contexts = { "https://e.org/c": { "@context": { n: "http://e.org/n" } } };
  assert.deepEqual(await triples(script(`{"@context": "https://e.org/c", "n": "A"}`), { contexts }), [
    "_ http://e.org/n A",
  ]);
  const mixed = `<p property="http://e.org/a http://e.org/x/b">A`;
  assert.deepEqual(await triples(mixed, { keepNamespaces: ["http://e.org/"] }), [" http://e.org/a A"]);
});

test("without filters there is no trimming, page graph, main text or repair", async () => {
  const { quads, complete } = await extractPage(`<p property="schema:name"> A </p>${thing(`"name": "B",`)}`, {
    base,
    filters: false,
  });
  assert.equal(await serialiseRdf(quads), `<${base}> <http://schema.org/name> " A " .\n`);
  assert.equal(complete, false);
});

test("XHTML closes empty elements", async () => {
  const html = `<html xmlns="http://www.w3.org/1999/xhtml"><span about="#x"/><p property="schema:name">A&nbsp;<![CDATA[<B>]]></p></html>`;
  assert.deepEqual(await triples(html, { contentType: "application/xhtml+xml" }), [" s:name A\u00a0<B>"]);
  assert.deepEqual(await triples(html, { xhtmlFirst: true }), [" s:name A\u00a0<B>"]);
});

test("the URL is the one given, else where the page was saved from, else canonical, else from its path", async () => {
  const canonical = `<link rel="Canonical" href="https://e.org/c#x">`;
  const saved = `<!-- saved from url=(0015)https://e.org/s -->${canonical}`;
  const urlOf = async (html, options) => (await extractPage(html, options)).url;
  assert.equal(await urlOf(saved, { base: `${base}#top` }), base);
  assert.equal(await urlOf(saved), "https://e.org/s");
  assert.equal(await urlOf(canonical), "https://e.org/c");
  assert.equal(await urlOf("", { path: "a b/c#.html" }), "https://glyphmend.invalid/a%20b/c%23.html");
  await assert.rejects(urlOf("", { base: "a/b" }), /no absolute IRI/);
});

test("ordinary encodings read rightly", async () => {
  const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const late = `<!--${" ".repeat(3000)}--><meta charset="iso-8859-1"><p>`;
  for (const [html, text, contentType] of [
    [bytes("<p>धर्म"), "धर्म"],
    [bytes(late, [0x93, 0xe9, 0x80]), "“é€"],
    [bytes(`<meta charset="shift_jis"><p>`, [0x93, 0xfa, 0x96, 0x7b]), "日本"],
    [bytes(`<meta charset="utf-8"><p>`, [0xc4, 0xe0]), "Да", "text/html; charset=windows-1251"],
    [Buffer.from("\ufeff<p>धर्म", "utf16le"), "धर्म"],
  ]) {
    assert.equal((await extractPage(html, { contentType })).content, `${text}\n`);
  }
  assert.match((await extractPage(bytes("<p>", [0xe9]))).problems[0], /declare its encoding/);
});

test("nesting is read up to its limit and refused past it", async () => {
  const nested = (depth) => `${`<div itemscope itemprop="p" typeof="">`.repeat(depth)}A`;
  assert.equal((await extractPage(nested(1490))).complete, true);
  for (const contentType of ["text/html", "application/xhtml+xml"]) {
    await assert.rejects(extractPage(nested(100_000), { contentType }), { name: "LimitError" });
  }
});

const value = fc.oneof(
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.constantFrom(
    "",
    "schema:name",
    "a",
    "_:b",
    "[x]",
    "http://e.org/{a}#b#c",
    "//h:x/",
    "http://[::1]/%zz",
    "rdf:XMLLiteral",
    "rdfa:copy",
    "rdfa:Pattern",
  ),
);
const attribute = fc.tuple(
  fc.constantFrom(
    ..."property typeof about rel rev href lang vocab datatype inlist itemscope itemprop itemtype itemid itemref id".split(
      " ",
    ),
  ),
  value,
);
const tag = fc
  .tuple(
    fc.constantFrom("p", "a", "b", "td", "table", "time", "svg", "/p", "/b", "/a"),
    fc.array(attribute, { maxLength: 4 }),
  )
  .map(([name, attributes]) => `<${name} ${attributes.map(([key, text]) => `${key}="${text}"`).join(" ")}>`);
const jsonLd = fc
  .tuple(value, value)
  .map(([id, text]) => thing(`"url": ${JSON.stringify(id)}, ${JSON.stringify(text)}: "x"`));
const soup = fc.array(fc.oneof(tag, tag, value, jsonLd), { maxLength: 25, size: "max" }).map((parts) => parts.join(""));

test("any tag soup gives N-Quads that a strict parser reads", () =>
  fc.assert(
    fc.property(soup, async (html) => {
      const { quads } = await extractPage(html, { base });
      assert.equal(parse(await serialiseRdf(quads), { format: "nq" }).length, quads.length);
    }),
    { seed: 8, numRuns: 400 },
  ));
