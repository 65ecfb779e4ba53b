import assert from "node:assert/strict";
import { test } from "node:test";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { at, onePage, stream, textOf } from "../../support/pdf.ts";

const utf16 = (text) => `<feff${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
const withField = (entries, objects = []) =>
  onePage(at(50, 700, "Name:"), {
    page: "/Annots[4 0 R]",
    objects: [`<</Rect[90 695 240 712]${entries}>>`, ...objects],
  });

test("a field with no appearance shows its value", async () => {
  const cases = [
    ["/Subtype/Widget/FT/Tx/V(Zo\\353 Smith)", "Name: Zoë Smith"],
    [`/Subtype/Widget/FT/Tx/V${utf16("किताब की दुकान")}`, "Name: किताब की दुकान"],
    [`/Subtype/Widget/FT/Tx/V${utf16("שלום")}`, "Name: שלום"],
    ["/Subtype/Widget/Parent 5 0 R", "Name: inherited"],
    ["/Subtype/Widget/FT/Ch/V(de)/Opt[[(fr)(France)][(de)(Germany)]]", "Name: Germany"],
    ["/Subtype/FreeText/Contents(a note)", "Name: a note"],
    ["/Subtype/Widget/FT/Tx/Ff 8192/V(secret)", "Name:"],
    ["/Subtype/Widget/FT/Tx/F 2/V(hidden)", "Name:"],
    ["/Subtype/Widget/FT/Btn/V/Yes", "Name:"],
    ["/Subtype/Widget/FT/Tx/V(stale)/AP<</N 6 0 R>>", "Name: drawn"],
  ];
  const others = ["<</FT/Tx/V(inherited)>>", stream(at(2, 5, "drawn"), "/BBox[0 0 150 17]")];
  for (const [entries, text] of cases) assert.equal(await textOf(withField(entries, others)), `${text}\n\f`, entries);
});

test("a long value keeps the order of its words", async () => {
  const value = "one two three four five six seven eight nine ten eleven twelve";
  const text = await textOf(withField(`/Subtype/Widget/FT/Tx/Ff 4096/V(${value})`));
  assert.equal(text.replace("Name:", "").trim().split(/\s+/).join(" "), value);
});

test("a page that only stands in for a dynamic form or a portfolio is reported", async () => {
  const problemsOf = async (catalog) => {
    const { survey } = await mendPdf(onePage(at(50, 700, "Please wait"), { catalog }), { ocr: false, fontPath: [] });
    return survey.pages[0].problems.join();
  };
  assert.match(await problemsOf("/NeedsRendering true/AcroForm<</XFA[]>>"), /XFA/);
  assert.match(await problemsOf("/Collection<<>>/Names<</EmbeddedFiles<<>>>>"), /portfolio/);
  assert.equal(await problemsOf("/AcroForm<</XFA[]>>"), "");
});
