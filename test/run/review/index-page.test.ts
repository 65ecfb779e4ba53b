import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "cheerio";
import { indexPage } from "../../../scripts/lib/run/review/index-page.ts";
import { headlineOf } from "../../../scripts/lib/write/report/report.ts";
import { failedReport } from "../../../scripts/lib/write/report/types.ts";
import { scratch } from "../../support/programs.ts";

const NONE = { distinct: 0, drawn: 0 };

test("the index and make's closing lines count a font's doubts alike, those on whole words too", () => {
  const fonts = [
    { id: "Both", unknown: NONE, doubtful: { distinct: 1, drawn: 5 }, doubtful_keys: 3 },
    { id: "Words", unknown: NONE, doubtful: NONE, doubtful_keys: 2 },
    { id: "Sure", unknown: NONE, doubtful: NONE, doubtful_keys: 0 },
  ].map((font) => ({ ...font, problems: [] }));
  const report = { ...JSON.parse(failedReport("a.pdf", [])), status: "doubtful", fonts };
  process.chdir(scratch());
  mkdirSync("out");
  writeFileSync("out/a.report.json", JSON.stringify(report));
  const $ = load(indexPage({ pdfs: [{ name: "a", file: "a.pdf", id: "a" }], pages: [] }, { root: "../" }));
  const rows = $("table.fonts tbody tr")
    .toArray()
    .map((row) => {
      const [id, unknown, doubtful, drawn] = [...$("td", row)].map((cell) => $(cell).text());
      return { id, unknown: Number(unknown), doubtful: Number(doubtful), drawn: Number(drawn) };
    });
  assert.deepEqual(rows, [
    { id: "Both", unknown: 0, doubtful: 4, drawn: 8 },
    { id: "Words", unknown: 0, doubtful: 2, drawn: 2 },
  ]);
  assert.deepEqual(headlineOf(report, "").fonts, rows);
});
