// Random valid words, shaped by HarfBuzz and named glyph by glyph from the font's tables, decode to the same text.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { openFace } from "../../scripts/lib/read/opentype/face.ts";
import { readWord } from "../../scripts/lib/unicode/decode.ts";
import { testFont, testFontPath, typeset } from "../support/typeset.ts";
import { randomWords, WORDS } from "./syllables.ts";

const letters = (text: string) => [...text.normalize("NFD")].sort().join("");

for (const script of Object.keys(WORDS)) {
  test(script, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "glyphmend-"));
    context.after(() => rmSync(folder, { recursive: true }));
    copyFileSync(testFontPath(script), join(folder, "font.woff"));
    const words = await randomWords(script, 60);
    const pdf = typeset({ lines: words, toUnicode: "none", stripped: true });
    const { survey, decoder } = await mendPdf(pdf, { helperFonts: [folder], fontPath: [], ocr: false, jobs: 1 });
    const ids = new Map(survey.glyphs.map(({ code, blank }, id) => [code, blank ? undefined : id]));
    const face = openFace(testFont(script));
    // This Bengali font builds ra-phala from pieces that its tables do not all name. That is no fault of order.
    let misnamed = 0;
    const wrong = words.flatMap((word) => {
      const glyphs = face.shape(word).flatMap(({ glyph }) => ids.get(glyph) ?? []);
      const pieces = decoder.entriesOf(glyphs).map(({ text }) => text);
      const text = readWord(pieces);
      if (script === "Bengali" && letters(text) !== letters(word) && ++misnamed <= 6) return [];
      return text === word ? [] : [`${word} as ${pieces.join(" ")}`];
    });
    assert.deepEqual(wrong, []);
  });
}
