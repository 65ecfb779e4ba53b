import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "oxigraph";
import { extractPage, serialiseRdf } from "../../scripts/lib/web/api.ts";
import { FORMATS, findFormat } from "../../scripts/lib/web/formats.ts";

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
    const back = parse(await serialiseRdf(quads, format, { s: "http://schema.org/" }), { format: mediaType });
    assert.equal(back.length, 3);
    assert.deepEqual(describe(back), describe(quads));
    assert.equal(back[0].graph.value, graphs ? `${base}#graph` : "");
  });
}

test("RDF/XML refuses a property that it cannot name", async () => {
  const odd = await extractPage(`<p property="http://e.org/1">A`, { base });
  await assert.rejects(serialiseRdf(odd.quads, "rdfxml"), /cannot hold the property http:\/\/e\.org\/1/);
});

test("a format is found by name, media type or extension", () => {
  const found = ["N-Quads", "RDF/XML", "ttl", "application/ld json", "text/turtle; charset=utf-8", "trix"].map(
    findFormat,
  );
  assert.deepEqual(found, ["nquads", "rdfxml", "turtle", "jsonld", "turtle", undefined]);
});
