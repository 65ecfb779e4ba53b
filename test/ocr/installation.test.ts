import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { findTesseract } from "../../scripts/lib/ocr/installation.ts";
import { languagesOf } from "../../scripts/lib/ocr/languages.ts";
import { scratch } from "../support/programs.ts";

test("what cannot be searched or run is passed over on PATH", (context) => {
  const [plain, runnable] = [scratch(), scratch()];
  writeFileSync(join(plain, "tesseract"), "", { mode: 0o644 });
  writeFileSync(join(runnable, "tesseract"), "", { mode: 0o755 });
  const { PATH } = process.env;
  context.after(() => Object.assign(process.env, { PATH }));
  process.env.PATH = [join(plain, "x".repeat(300)), plain, runnable].join(delimiter);
  assert.equal(findTesseract(), join(runnable, "tesseract"));
});

test("the models of the whole Han script go by Tesseract's names", () => {
  assert.deepEqual(
    languagesOf("Han").filter((name) => name.startsWith("script/")),
    ["script/HanS", "script/HanT", "script/Japanese"],
  );
});
