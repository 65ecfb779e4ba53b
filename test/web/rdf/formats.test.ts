import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "oxigraph";
import { extractPage, serialiseRdf } from "../../../scripts/lib/run/library/web.ts";
import { FORMATS, findFormat } from "../../../scripts/lib/web/rdf/formats.ts";

const base = "https://example.org/a";
const { quads } = await extractPage(
  `<p property="schema:price" datatype="xsd:decimal">1.50</p><p property="schema:name" lang="hi">"धर्म" &lt;&amp;&#13;
   datatype="x-verbatim:</p><a rel="schema:url" href="?a&amp;b"></a>`,
  { base, extractors: ["rdfa"] },
);
const describe = (all) =>
  all
    .map(({ subject, predicate, object }) =>
      [subject.value, predicate.value, object.value, object.language, object.datatype?.value].join(),
    )
    .sort();

for (const [format, { mediaType, graphs }] of Object.entries(FORMATS)) {
  test(`${format} reads back unchanged`, async () => {
    const back = parse(await serialiseRdf(quads, format, { prefixes: { s: "http://schema.org/" } }), {
      format: mediaType,
    });
    assert.equal(back.length, 3);
    assert.deepEqual(describe(back), describe(quads));
    assert.equal(back[0].graph.value, graphs ? `${base}#graph` : "");
  });
}

test("RDF/XML is the same every time", async () => {
  const page = await extractPage(`<p typeof="schema:Book"><b property="schema:author" typeof="schema:Person">A`, {
    base,
  });
  assert.equal(await serialiseRdf(page.quads, "rdfxml"), await serialiseRdf(page.quads, "rdfxml"));
});

test("what RDF/XML cannot hold is reported, or else an error", async () => {
  const odd = await extractPage(`<p property="http://e.org/1 schema:name">A\x01`, { base, extractors: ["rdfa"] });
  await assert.rejects(serialiseRdf(odd.quads, "rdfxml"), /cannot hold the property http:\/\/e\.org\/1/);
  const problems = [];
  const xml = await serialiseRdf(odd.quads, "rdfxml", { report: (problem) => problems.push(problem) });
  assert.deepEqual(
    parse(xml, { format: "rdf" }).map(({ object }) => object.value),
    ["A\ufffd"],
  );
  assert.equal(problems.length, 2);
});

test("a format is found by name, media type or extension", () => {
  const found = ["N-Quads", "RDF/XML", "ttl", "application/ld json", "text/turtle; charset=utf-8", "trix"].map(
    findFormat,
  );
  assert.deepEqual(found, ["nquads", "rdfxml", "turtle", "jsonld", "turtle", undefined]);
});
