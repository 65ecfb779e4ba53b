// What passes from one document or manual map to another document, and what must not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../scripts/lib/maps/types.ts";
import { carryByOutline } from "../../scripts/lib/mend/by-outline.ts";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { onePage, stream } from "../support/pdf.ts";
import { scribbled } from "../support/scribbles.ts";
import { typeset } from "../support/typeset.ts";
import { Work } from "../support/work.ts";

const mute = (line) => typeset({ lines: [line], toUnicode: "none", stripped: true });

/** The manual map that gives a document's most drawn glyph this text. */
function correct(work, name, text) {
  const font = work.report(name).fonts[0].id;
  const [, key] = /\[(\w+)\].*\nreplacement_text = "[^ ]/.exec(work.read(`maps/look/${font}.toml`));
  return { [`maps/manual/${font}.toml`]: `${key} = "${text}"` };
}

test("a correction outlasts its document and make clean", () => {
  const work = new Work({ "input/a.pdf": mute("कम कल") });
  work.make("text");
  work.write(...Object.entries(correct(work, "a", "ॐ"))[0]);
  work.make("text");
  work.write("input/a.pdf", mute("नया कर"));
  assert.doesNotMatch(work.make("clean", "text").stdout, /matches no font|guesses/);
  assert.match(work.read("out/a.txt"), /^\S+ ॐ/);
  assert.equal(work.report("a").changes.find(({ to }) => to === "ॐ").source, "manual");
});

test("a colleague's map alone names the same code of another subset, as a guess", () => {
  const hers = new Work({ "input/a.pdf": scribbled("1 2") });
  hers.make("text");
  const map = `maps/manual/${hers.report("a").fonts.find(({ type }) => type === "Type3").id}.toml`;
  const mine = new Work({ "input/b.pdf": scribbled("1"), [map]: '0001 = "ॐ"' });
  assert.match(mine.make("text").stdout, /is for another subset .* guesses/);
  assert.equal(mine.read("out/b.txt"), "ॐ\n\f");
  assert.deepEqual([mine.report("b").status, mine.report("b").changes[0].source], ["doubtful", "related-map"]);
});

test("fonts with no ink share no map, and a map under their one former name holds for both", () => {
  const invoice = (digit) =>
    onePage("BT /G 12 Tf 50 700 Td <0001> Tj ET", {
      resources:
        "/Font<</G<</Type/Font/Subtype/Type0/BaseFont/Bare/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Bare>>]/ToUnicode 4 0 R>>>>",
      objects: [stream(`1 beginbfchar <0001> <003${digit}> endbfchar`)],
    });
  const work = new Work({ "input/a.pdf": invoice(1), "input/b.pdf": invoice(9) });
  work.make("text");
  assert.deepEqual([work.read("out/a.txt"), work.read("out/b.txt")], ["1\n\f", "9\n\f"]);
  work.write(`maps/manual/${work.report("a").fonts[0].id.slice(0, -9)}.toml`, '0001 = "x"');
  work.make("text");
  assert.deepEqual([work.read("out/a.txt"), work.read("out/b.txt")], ["x\n\f", "x\n\f"]);
});

test("what is known of an outline elsewhere is taken only where it fits the words", async () => {
  const { survey, maps } = await mendPdf(typeset({ lines: ["legal bells 2019"], toUnicode: "cmap" }), {
    ocr: false,
    fontPath: [],
  });
  const taken = (own, text) => {
    const { shape } = survey.glyphs.find(({ claims }) => claims[0]?.text === own);
    const pooled = new Map([[shape, [{ text, source: "embedded-font", confidence: 0.99 }]]]);
    const outside = { corrections: new Map(), byOutline: [{ font: "Other", shapes: [shape], text }], pooled };
    const { corrections, evidence } = carryByOutline(survey, { maps, alternatives: new Map() }, outside);
    return [corrections[0].size, evidence.length];
  };
  for (const [own, text] of ["lا", "l1", "1l", "l।"]) assert.deepEqual(taken(own, text), [0, 0], `${text} for ${own}`);
  for (const [own, text] of ["lt", "17"]) assert.deepEqual(taken(own, text), [1, 1], `${text} for ${own}`);
  const key = keyOf(survey.glyphs.find(({ claims }) => claims[0]?.text === "l").code);
  maps[0].set(key, { text: "l", source: "legacy-map", confidence: 0.95 });
  assert.deepEqual(taken("l", "t"), [1, 0], "a table's entry yields to a person, and to no other document");
  const [e, g] = [..."eg"].map((letter) => survey.glyphs.find(({ claims }) => claims[0]?.text === letter));
  g.shape = e.shape;
  assert.deepEqual(taken("e", "t"), [0, 0], "the font has one outline for two letters");
});
