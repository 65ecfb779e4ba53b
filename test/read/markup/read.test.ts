import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { parse } from "parse5";
import { SaxesParser } from "saxes";
import { InputError } from "../../../scripts/lib/base/errors.ts";
import { readMarkup } from "../../../scripts/lib/read/markup/read.ts";
import { sourceText } from "../../../scripts/lib/read/markup/source-text.ts";
import { scratch } from "../../support/programs.ts";

const read = (text, name = "a.xml") => readMarkup(Buffer.from(text), name);
const textOf = (text, name = "a.xml") => sourceText(Buffer.from(text), name);

test("running text has a line for each block, whatever the vocabulary", async () => {
  const html = "<title>T</title><style>p{}</style><h1>One</h1><p>t<b>w</b><i>o</i>\n  2<br>three<script>x()</script>";
  assert.equal(await textOf(html, "a.HTML"), "One\ntwo 2\nthree");
  const akn =
    "<act><num>1</num><heading>Title</heading><p>A <term>w</term>ord<authorialNote><p>Note</p></authorialNote></p></act>";
  assert.equal(await textOf(akn), "1\nTitle\nA word\nNote");
});

test("named entities of HTML, MathML and JATS need no DTD", async () => {
  const body = "<a>&eacute;&InvisibleTimes;&agr;&OHgr;&eeacgr;&idiagr;&b.alpha;&b.Omega;&gcaron;</a>";
  for (const doctype of ["", '<!DOCTYPE a SYSTEM "a.dtd">'])
    assert.equal(await textOf(doctype + body), "é\u2062αΩήΐ𝛂𝛀ǧ");
  assert.equal((await read("<a b='&eacute;'>&nbsp;&lt;</a>")).xml, "<a b='&#233;'>&#160;&lt;</a>");
});

test("declared entities nest, come first, and may be declared through parameter entities", async () => {
  const subset = `<!ENTITY nbsp "x"><!ENTITY nbsp "y"><!ENTITY % p '<!ENTITY b "&nbsp;&#38;#38;#60;">'> %p;`;
  assert.equal(await textOf(`<!DOCTYPE a [${subset}]><a>&b;</a>`), "x<");
});

test("no other file is read", async () => {
  const other = join(scratch(), "other.txt");
  writeFileSync(other, '<!ENTITY inner "leaked">');
  const source = `<!DOCTYPE a SYSTEM "${other}" [<!ENTITY e SYSTEM "${other}"><!ENTITY % p SYSTEM "${other}"> %p;]><a>x&e;&inner;</a>`;
  assert.equal(await textOf(source), "x");
  assert.deepEqual((await read(source)).unreadEntities, ["e", "inner"]);
});

test("declared encodings are decoded, and bytes that do not fit are refused", async () => {
  const sjis = Buffer.from('<?xml version="1.0" encoding="Shift_JIS"?><a>\x93\xfa\x96\x7b</a>', "latin1");
  assert.equal(await textOf(sjis), "日本");
  assert.equal(await textOf(Buffer.from("<meta charset=windows-1252><p>\x93x\x94", "latin1"), "a.html"), "“x”");
  assert.equal(await textOf('<html><meta charset="koi8-r"/>é</html>'), "é");
  await assert.rejects(read(Buffer.from("<a>\xe9</a>", "latin1")), /a.xml: the file is not valid UTF-8/i);
});

test("ill-formed XML is refused with its file, line and column", async () => {
  await assert.rejects(read("<a>\n  <b></a>"), /^InputError: a.xml:2:9: ill-formed XML/);
  await assert.rejects(read("<a>\n&what;</a>"), /^InputError: a.xml:2:6: .*&what; is not declared/);
  await assert.rejects(read("<a>\nAT&T\n\n</a>"), /^InputError: a.xml:2:3: .*&amp;/);
  await assert.rejects(read(""), /^InputError: a.xml:1:\d: ill-formed XML/);
});

test("expansion and nesting stop at their limits", async () => {
  const levels = Array.from({ length: 10 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join("");
  const sources = [
    `<!DOCTYPE a [<!ENTITY e0 "ha">${levels}]><a>&e10;</a>`,
    `<!DOCTYPE a [<!ENTITY e "${"x".repeat(100_000)}">]><a>${"&e;".repeat(101)}</a>`,
    '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>',
    '<!DOCTYPE a [<!ENTITY % p "&#37;p;"> %p;]><a/>',
    "<a>".repeat(1001),
  ];
  for (const source of sources) await assert.rejects(read(source), /^LimitError: a.xml:1:\d+: .*limit/);
  await assert.rejects(read(`<p>${"<div>".repeat(999)}`, "a.html"), /^LimitError: a.html.*limit/);
  assert.equal(await textOf(`${"<a>".repeat(1000)}x${"</a>".repeat(1000)}`), "x");
});

const soup = (parts) => fc.array(fc.constantFrom(...parts), { maxLength: 25 }).map((chosen) => chosen.join(""));

test("HTML becomes well-formed XML with the tree that a browser builds", async () => {
  const tags = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    "<table>",
    "<td>",
    "<li a=1 b>",
    "<br>",
    "<svg><a xlink:href=x>",
    "<math>",
    "<pre>\n",
  ];
  const others = [
    "x",
    " ",
    "&amp",
    "&notin;",
    "< ",
    "]]>",
    "<script>a < b&&c</script>",
    "<!--c-->",
    "<textarea>",
    "&#13;",
  ];
  const ours = (node) => node.text ?? `<${node.name}>${node.children.map(ours).join("")}</>`;
  const theirs = (node) =>
    node.value ?? (node.tagName ? `<${node.tagName}>${node.childNodes.map(theirs).join("")}</>` : "");
  const property = fc.property(soup([...tags, ...others]), async (html) => {
    const { root, xml } = await read(html, "a.html");
    new SaxesParser({ xmlns: true }).write(xml).close();
    assert.equal(ours(root), parse(html).childNodes.map(theirs).join(""));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("what HTML can say and XML cannot is coerced", async () => {
  const parts = [
    "<o:p>",
    "<a @click=x 1=y>",
    "<!-- a--b--->",
    "\x01",
    "\f",
    "<i xmlns:o=urn:o>",
    "<i xmlns:o>",
    "<i xmlns=x>",
    "<a<b>",
  ];
  const doctypes = ["", "<!doctype>", `<!DOCTYPE html PUBLIC "a<b" 'c"'>`];
  const property = fc.property(fc.constantFrom(...doctypes), soup(parts), async (doctype, html) => {
    new SaxesParser({ xmlns: true }).write((await read(doctype + html, "a.html")).xml).close();
  });
  await fc.assert(property, { seed: 2, numRuns: 200 });
});

test("any input is read or refused with a message", async () => {
  const parts = [
    "<!DOCTYPE a [",
    "]>",
    "<!ENTITY e ",
    "<!ENTITY % e ",
    '"',
    "'",
    ">",
    "&e;",
    "%e;",
    "&#0;",
    "&#x110000;",
    "<a>",
    "</a>",
    "<![CDATA[",
    "]]>",
    "&",
  ];
  const property = fc.property(soup(parts), async (xml) => {
    await read(xml).catch((error) => assert.ok(error instanceof InputError && /^a.xml:\d+:\d+: /.test(error.message)));
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});
