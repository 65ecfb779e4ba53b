import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { findTesseract } from "../../../scripts/lib/read/tesseract/installation.ts";
import { languagesOf } from "../../../scripts/lib/read/tesseract/languages.ts";
import { listLanguages } from "../../../scripts/lib/read/tesseract/tesseract.ts";
import { scratch } from "../../support/programs.ts";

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

test("the languages are asked for once, and again when one is added", async (context) => {
  const [programs, data] = [scratch(), scratch()];
  const script = `#!/bin/sh\necho asked >> "${programs}/log"\ncd "${data}" && for f in *; do echo "\${f%.*}"; done\n`;
  writeFileSync(join(programs, "tesseract"), script, { mode: 0o755 });
  writeFileSync(join(data, "hin.traineddata"), "");
  const { PATH, TESSDATA_PREFIX = "" } = process.env;
  context.after(() => Object.assign(process.env, { PATH, TESSDATA_PREFIX }));
  Object.assign(process.env, { PATH: programs, TESSDATA_PREFIX: data });
  for (const _ of [1, 2]) assert.deepEqual((await listLanguages()).languages, ["hin"]);
  writeFileSync(join(data, "tam.traineddata"), "");
  assert.deepEqual((await listLanguages()).languages, ["hin", "tam"]);
  assert.equal(readFileSync(join(programs, "log"), "utf8"), "asked\nasked\n");
});
