import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCMap } from "../../../scripts/lib/read/fonts/cmap.ts";
import { textOfGlyphName } from "../../../scripts/lib/read/fonts/glyph-names.ts";
import { fontOf, textOf } from "./support.ts";

const composite = (encoding, descendant = "") =>
  `<</Subtype/Type0/Encoding ${encoding}/DescendantFonts[<</Subtype/CIDFontType0/BaseFont/Song${descendant}>>]>>`;

test("glyph names", () => {
  const names = {
    ...{ A: "A", eacute: "é", afii57673: "י", uni0915094D: "क्", u1D49C: "𝒜", "f_f_i.alt": "ffi", Asmall: "a" },
    ...{ zerooldstyle: "0", summationdisplay: "∑", parenleftBig: "(", angbracketleft: "⟨", "`": "`" },
    ...{ g12: undefined, uniD800: undefined, f_g12: undefined, ".notdef": undefined, constructor: undefined },
  };
  for (const [name, text] of Object.entries(names)) assert.equal(textOfGlyphName(name), text, name);
});

test("the standard fonts have their widths and encodings", async () => {
  const [times, symbol, dingbats] = await Promise.all(
    ["Times-Roman", "Symbol", "ZapfDingbats"].map((name) => fontOf(`<</Subtype/Type1/BaseFont/${name}>>`)),
  );
  assert.deepEqual([textOf(times, 39), textOf(symbol, 97), textOf(dingbats, 52)], ["’", "α", "✔"]);
  assert.deepEqual([times.width(65), times.width(32), symbol.width(97)], [0.722, 0.25, 0.631]);
  assert.deepEqual([times.isBlank(32), times.isBlank(65), await times.outlines([65])], [true, false, [undefined]]);
});

test("the Symbol font's private characters stand for its own encoding", async () => {
  const toUnicode = "2 beginbfchar <01> <F0B7> <02> <F061> endbfchar";
  const claims = async (name) => {
    const font = await fontOf(`<</Subtype/TrueType/BaseFont/${name}/ToUnicode 2 0 R>>`, ["", toUnicode]);
    return [1, 2].map((code) => font.claims(code).at(-1).text);
  };
  assert.deepEqual(await claims("SymbolMT"), ["•", "α"]);
  assert.deepEqual(await claims("Wingdings"), ["\uF0B7", "\uF061"]);
});

test("ToUnicode comes before Differences, and those before the base encoding", async () => {
  const font = await fontOf(
    "<</Subtype/TrueType/BaseFont/Arial,BoldItalic/Encoding<</BaseEncoding/MacRomanEncoding/Differences[65/alpha/beta]>>/ToUnicode 2 0 R>>",
    ["", "2 beginbfchar <41> <0915> <43> <0000> endbfchar"],
  );
  assert.deepEqual(font.claims(65), [
    { text: "क", source: "to-unicode" },
    { text: "α", source: "encoding" },
  ]);
  assert.deepEqual(
    [66, 67, 0x80].map((code) => textOf(font, code)),
    ["β", "C", "Ä"],
  );
  assert.deepEqual([font.bold, font.italic, font.monospaced], [true, true, false]);
});

test("ToUnicode ranges, arrays, surrogates and short strings", () => {
  const cmap = parseCMap(
    Buffer.from(`beginbfrange <00000000> <7fffffff> <0000> <10> <12> <D835DC9C> <20> <21> [<00660069> <42>] endbfrange
      beginbfchar <11> <D835> endbfchar`),
  );
  const texts = [0x915, 0x10, 0x12, 0x11, 0x20, 0x21].map((code) => cmap.text(code));
  assert.deepEqual(texts, ["क", "𝒜", "𝒞", undefined, "fi", "B"]);
});

test("a predefined CMap splits codes of mixed lengths and leads to Unicode", async () => {
  const font = await fontOf(composite("/90ms-RKSJ-H", "/W[231 389 500]"));
  const bytes = Uint8Array.of(0x41, 0x93, 0xfa);
  assert.deepEqual([font.codeBytes, font.codeLength(bytes, 0), font.codeLength(bytes, 1)], [0, 1, 2]);
  assert.deepEqual(font.claims(0x93fa), [{ text: "日", source: "collection" }]);
  assert.deepEqual([font.width(0x41), font.width(0x93fa)], [0.5, 1]);
});

test("an embedded CMap adds to the one that it uses", async () => {
  const font = await fontOf(composite("2 0 R"), ["", "/GBK-EUC-H usecmap 1 begincidchar <B0A1> 34 endcidchar"]);
  assert.deepEqual([textOf(font, 0xb0a1), textOf(font, 0xd6d0)], ["A", "中"]);
});

test("vertical metrics", async () => {
  const font = await fontOf(composite("/Identity-V", "/DW 800/W2[5[-500 250 700] 7 9 -600 100 200]"));
  assert.ok(font.vertical);
  assert.deepEqual([5, 8, 1].map(font.verticalMetrics), [
    { advance: -0.5, x: 0.25, y: 0.7 },
    { advance: -0.6, x: 0.1, y: 0.2 },
    { advance: -1, x: 0.4, y: 0.88 },
  ]);
});

test("an unknown CMap is a problem, and is never taken for a path", async () => {
  const font = await fontOf(composite("/..#2Fcmaps#2FH"));
  assert.match(font.problems[0], /not a predefined CMap/);
  assert.deepEqual(font.claims(0x467c), []);
});

test("a simple font that is named in a code page of East Asia shows text in it", async () => {
  const fonts = [
    ["#CB#CE#CC#E5", [0xd6, 0xd0], "中"],
    ["#B2#D3#A9#FA#C5#E9", [0xa4, 0xa4], "中"],
    ["#82l#82r#96#BE#92#A9", [0x82, 0xa0], "あ"],
    ["#B9#D9#C5#C1", [0xc7, 0xd1], "한"],
    ["Caf#E9", [0xe9, 0x41], "é"],
  ];
  for (const [name, shown, text] of fonts) {
    const font = await fontOf(`<</Subtype/TrueType/BaseFont/${name}/Encoding/WinAnsiEncoding>>`);
    const code = Buffer.from(shown).readUIntBE(0, font.codeLength(Uint8Array.from(shown), 0));
    assert.equal(font.claims(code)[0].text, text, name);
  }
});
