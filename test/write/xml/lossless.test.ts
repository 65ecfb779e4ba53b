import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { readXml } from "../../../scripts/lib/read/markup/xml.ts";
import { mapDocument } from "../../../scripts/lib/write/xml/outputs.ts";
import { linesPdf, map, outline, unwrap, wrappers } from "./support.ts";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const pdf = linesPdf(["Red apples & green pears", "grow in the old orchard", "a < b"]);

test("everything that is not text comes back as it was written", async () => {
  const source = `<?xml version='1.0' encoding='utf-8' standalone="no"?>\r
<!DOCTYPE d PUBLIC "-//X//EN" "d.dtd" [\r
  <!-- it's ]> --><!ENTITY fruit "app&#108;es"><!ENTITY bold "<b>old</b>"><!ATTLIST d a CDATA "x>y">\r
]><?style x?>\r
<d xmlns="urn:d" a = 'x>&amp;' ><i>Red</i> <b>&fruit;</b><!-- < -->&#x26;&nbsp;green<?pi <?> pears\r
grow in the &bold; orchard<e/><![CDATA[a < b]]>&elsewhere;\r
</d ><!-- end -->\r\n`;
  const { output, coverage, warnings } = await map(source, pdf);
  assert.equal(unwrap(output), source);
  assert.equal(coverage.source, 100);
  assert.match(output, /<\/pdf:span>&bold;<pdf:span/);
  assert.match(warnings[0], /&elsewhere; lies in another file/);
});

test("a CDATA section or an entity that runs over lines stays whole, unless CDATA is to be split", async () => {
  const text = "green pears\ngrow in the old orchard";
  const cdata = `${DECLARATION}<d><![CDATA[${text}]]></d>`;
  const entity = `${DECLARATION}<!DOCTYPE d [<!ENTITY e "${text}">]><d>&e;</d>`;
  for (const source of [cdata, entity]) {
    const { output } = await map(source, pdf);
    assert.equal(unwrap(output), source);
    assert.ok(output.match(/pdf:height="(.*?)"/)[1] > 18);
  }
  assert.equal(outline((await map(cdata, pdf, { splitCdata: true })).output), "green pears\n|grow in the old orchard|");
});

test("other encodings come out as UTF-8, and say so", async () => {
  const body = "<d>Red äpples</d>";
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>${body}`;
  const utf16 = Buffer.from(`\ufeff${declared("UTF-16")}`, "utf16le");
  for (const bytes of [
    Buffer.from(declared("ISO-8859-1"), "latin1"),
    utf16,
    Buffer.from(utf16).swap16(),
    `\ufeff${body}`,
  ]) {
    assert.equal(unwrap((await map(bytes, pdf)).output), DECLARATION + body);
  }
});

test("a document's own pdf prefix is left to it", async () => {
  const { output } = await map('<d xmlns:pdf="urn:xmp"><pdf:span>Red apples</pdf:span></d>', pdf);
  assert.deepEqual(
    wrappers(output).map(({ own, parent }) => [own, parent]),
    [["Red apples", "pdf:span"]],
  );
  assert.equal((await map(output, pdf)).output, output);
});

test("JSON has mapPdfToXml's shape and keeps white space", async () => {
  const source = '<!DOCTYPE d SYSTEM "d.dtd"><d><p id="a">Red</p> <p>Never printed</p></d>';
  const { output } = await map(source, pdf, { format: "json" });
  const [prolog, [root, [first, [span, text]], space, second]] = JSON.parse(output);
  assert.equal(output.indexOf("\n"), output.length - 1);
  assert.deepEqual(
    [prolog, root],
    [{ DOCTYPE: 'd SYSTEM "d.dtd"' }, { "node name": "d", "xmlns:pdf": "http://kmcs.nii.ac.jp/#ns" }],
  );
  assert.deepEqual([first, text, space], [{ "node name": "p", id: "a" }, "Red", " "]);
  assert.deepEqual(
    [span["node name"], span["pdf:page"], span["pdf:left"], span["pdf:boundaryid"]],
    ["pdf:span", "1", 50, 1],
  );
  assert.deepEqual(second, [{ "node name": "p" }, [{ "node name": "pdf:unmapped" }, "Never printed"]]);
});

test("any document unwraps to itself, has all its text wrapped, and maps again to the same", async () => {
  const document = await mendPdf(pdf, { ocr: false, fontPath: [] });
  const leaves = [
    "Red ",
    "apples",
    " &amp; ",
    "green pears",
    "\r\n",
    "grow in",
    "&#x74;he",
    "\t",
    "😀",
    "é",
    "e\u0301",
    "ﬁ",
    "&#x1F600;",
  ];
  const markup = ["<!--c-->", "<?p x?>", "<![CDATA[pears\r\ngrow <]]>", "<![CDATA[]]>", "<e/>"];
  const { content } = fc.letrec((tie) => ({
    content: fc.array(tie("item"), { maxLength: 8 }).map((items) => items.join("")),
    item: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...leaves, ...leaves, ...markup),
      tie("content").map((inner) => `<x a=">">${inner}</x >`),
    ),
  }));
  const property = fc.property(content, fc.boolean(), (body, emptySpans) => {
    const source = `${DECLARATION}<d>${body}</d>`;
    const mapped = (xml) => [...mapDocument(readXml(xml, "d.xml"), document, { emptySpans }).output].join("");
    const output = mapped(source);
    assert.equal(unwrap(output), source);
    assert.equal(mapped(output), output);
    const wrapped = wrappers(output)
      .map(({ own }) => own)
      .join("");
    const textOf = (element) => element.children.map((child) => child.text ?? textOf(child)).join("");
    assert.equal(wrapped.replace(/\s/g, ""), textOf(readXml(source, "d.xml").root).replace(/\s/g, ""));
  });
  await fc.assert(property, { seed: 11, numRuns: 300 });
});
