import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { setEntry } from "../../scripts/lib/maps/edit.ts";
import { allProblems, readManualMaps } from "../../scripts/lib/maps/manual.ts";
import { readMap, readMapFile } from "../../scripts/lib/maps/read.ts";
import { writeMap } from "../../scripts/lib/maps/write.ts";
import { scratch } from "../support/programs.ts";

const texts = (toml) => Object.fromEntries([...readMap(toml)].map(([key, { text }]) => [key, text]));

function manual(files) {
  const folder = scratch();
  for (const [name, toml] of Object.entries(files)) writeFileSync(join(folder, name), toml);
  const font = (id, baseFont, object, codes, shapes) => ({
    id,
    baseFont,
    keys: [object],
    codes: Uint32Array.from(codes),
    shapes: Float64Array.from(shapes),
  });
  const fonts = [
    font("One-1", "AAAAAA+One", "7", [1, 2], [11, 12]),
    font("One-2", "BBBBBB+One", "8", [5], [11]),
    font("F1-1", "F1", "3", [1], [21]),
    font("F1-2", "F1", "4", [1], [22]),
  ];
  return readManualMaps(folder, fonts);
}

test("every form of an entry", () => {
  const toml = `00a4 = "ि<CCsucc>"\n41 = [2352, 2381, -1]\n"6b 41" = "कि"\n[0003]\nreplacement_text = "क"\nreplacement_codes = [2325]
replacement_desc = ["0915 DEVANAGARI LETTER KA"]\n[0004]\nreplacement_desc = ["093F X", "<CCsucc>"]`;
  assert.deepEqual(texts(toml), {
    "00A4": "ि<CCsucc>",
    "0041": "र्<CCprec>",
    "006B 0041": "कि",
    "0003": "क",
    "0004": "ि<CCsucc>",
  });
});

test("all of a file's faults come with their lines", () => {
  const { problems } = readMapFile(
    `0001 = "र्<CCpre>"\nxyz = "a"\n0002 = 5\n[0003]\nreplacement_text = "a"\nreplacement_codes = [98]\n`,
    "f.toml",
  );
  assert.equal(problems.length, 4);
  for (const pattern of [
    /f.toml:1: .*not a marker/,
    /f.toml:2: .*not a character code/,
    /f.toml:3: .*quotes/,
    /f.toml:4: .*disagree/,
  ])
    assert.match(problems.join("\n"), pattern);
  const syntax = readMapFile(`0001 = क\n0002 = “b”\n0003 = "<ccsucc>"`, "f.toml").problems;
  assert.deepEqual(
    syntax.map((problem) => problem.split(":")[1]),
    ["1", "2", "3"],
  );
});

test("a written map reads back, whatever its texts", async () => {
  const entry = fc.record(
    {
      text: fc.string({ unit: "binary", maxLength: 5 }),
      source: fc.constant("ocr"),
      confidence: fc.nat(1000).map((n) => n / 1000),
    },
    { noNullPrototype: true },
  );
  const property = fc.property(fc.array(entry, { maxLength: 5 }), (entries) => {
    const map = new Map(entries.map((each, code) => [`00A${code}`, each]));
    assert.deepEqual(readMap(writeMap(map, "heading\n")), map);
  });
  await fc.assert(property, { seed: 5 });
});

test("a copied guess stays a guess until it is edited", () => {
  const toml = writeMap(new Map([["0001", { text: "ख", source: "ocr", confidence: 0.6 }]]));
  assert.deepEqual(readMap(toml).get("0001"), { text: "ख", source: "ocr", confidence: 0.6 });
  assert.deepEqual(readMap(toml.replace("ख", "स्व")).get("0001"), { text: "स्व", source: "manual", confidence: 1 });
  assert.equal(readMap(toml.replace(/check.*/, "")).get("0001").confidence, 1);
});

test("a file is the same with a byte-order mark, CRLF or another case", () => {
  assert.deepEqual(
    manual({ "one-1.TOML": '\uFEFF# note\r\n\r\n1 = "क"\r\n' }).byFont,
    manual({ "One-1.toml": '0001 = "क"' }).byFont,
  );
});

test("pdf-glyph-mapping's files match by name, and by object where names are shared", () => {
  const { byFont, mentions, problems } = manual({
    "font-99-0-AAAAAA+One.toml": '0001 = "a"\n0999 = "b"',
    "font-4-0-F1.toml": '0001 = "c"',
    "font-9-0-F1.toml": "",
    "Gone-1.toml": "bad",
  });
  assert.deepEqual([...byFont.keys()].sort(), ["F1-2", "One-1"]);
  assert.equal(problems.size, 0);
  assert.match(mentions.join("\n"), /could be for F1-1 or F1-2.*\n.*Gone-1.toml matches no font/);
});

test("a key that the font lacks, and two texts for one key, are errors", () => {
  assert.match(allProblems(manual({ "One-1.toml": '\n0009 = "a"' }))[0], /One-1.toml:2: .*no such code/);
  assert.match(
    allProblems(manual({ "One-1.toml": '0001 = "क"', "font-7-0-AAAAAA+One.toml": '0001 = "ख"' }))[0],
    /One.toml:1: .*disagrees .*One-1.toml:1/,
  );
});

test("two texts for one outline each hold for their own font, and for no other", () => {
  const { problems, byFont, byOutline, mentions } = manual({ "One-1.toml": '0001 = "l"', "One-2.toml": '0005 = "ا"' });
  assert.deepEqual([problems.size, byOutline], [0, []]);
  assert.deepEqual(
    [byFont.get("One-1").authored.get("0001").text, byFont.get("One-2").authored.get("0005").text],
    ["l", "ا"],
  );
  assert.match(mentions[0], /One-2.toml:1: "ا" has the outline of "l" at .*One-1.toml:1/);
  assert.deepEqual(manual({ "One-1.toml": '0001 = "o"', "One-2.toml": '0005 = "о"' }).mentions, []);
});

test("the key of a word may name glyphs of other fonts", () => {
  assert.deepEqual(texts('"Word a4  F1-1/1 2" = "x y"'), { "word 00A4 F1-1/0001 0002": "x y" });
});

test("setting an entry keeps the rest of the file", () => {
  const file =
    '\uFEFF# mine\r\n2 = "#" # hash\r\n\r\n[1] # ka\r\nreplacement_codes = [\r\n  97,\r\n]\r\n# why\r\nsource = "ocr"\r\n';
  assert.equal(setEntry(file, "f", "0002", "ख"), file.replace('"#"', '"ख"'));
  assert.equal(
    setEntry(file, "f", "0001", "क"),
    '\uFEFF# mine\r\n2 = "#" # hash\r\n\r\n[1] # ka\r\nreplacement_text = "क"\r\n# why\r\n',
  );
  assert.equal(setEntry(file, "f", "0003", "ग"), `${file}\r\n[0003]\r\nreplacement_text = "ग"\r\n`);
  assert.equal(setEntry("", "f", "0001 0002", '"'), '"0001 0002" = "\\""\n');
  assert.throws(() => setEntry("0001 = क", "f", "0002", "a"), /f:1/);
});

test("damaged maps give problems, never an exception", async () => {
  const piece = fc.constantFrom(
    "[",
    "]",
    "0001",
    "=",
    '"',
    "\n",
    "{",
    "}",
    "replacement_codes",
    "replacement_desc",
    ".",
    ",",
    "1979-05-27",
    "-1",
    "nan",
    "क",
    " ",
  );
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    for (const problem of readMapFile(pieces.join(""), "f").problems) assert.match(problem, /^f:\d+: /);
  });
  await fc.assert(property, { seed: 9, numRuns: 2000 });
});
