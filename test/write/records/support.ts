// Small PDFs, and their records, each of which is checked against the published schema.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { extractMarkdown } from "../../../scripts/lib/run/library/markdown.ts";
import { extractPdfDocument } from "../../../scripts/lib/run/library/records.ts";
import { assemble, stream } from "../../support/pdf.ts";
import { GLYPHMEND, ROOT, scratch } from "../../support/programs.ts";

export const OFFLINE = { fontPath: [], ocr: false };
const schema = JSON.parse(readFileSync(join(ROOT, "data/records.schema.json"), "utf8"));
export const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);

export function validated(records) {
  for (const record of records) assert.ok(isValid(record), `${record.record_type}: ${JSON.stringify(isValid.errors)}`);
  return records;
}

export function parseLines(text) {
  assert.ok(text.endsWith("\n"));
  return validated(
    text
      .slice(0, -1)
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}

export async function extract(bytes, options = {}) {
  const document = await extractPdfDocument(bytes, { ...OFFLINE, ...options });
  validated(JSON.parse(JSON.stringify(document.records)));
  return document;
}

/** Without the comments that say where each page begins. */
export async function markdown(bytes, keepFurniture = false) {
  return (await extractMarkdown(bytes, { ...OFFLINE, keepFurniture })).markdown.replace(
    /<!-- page \d+ -->(\n\n?)?/g,
    "",
  );
}

const FONTS = { F: "Helvetica", B: "Helvetica-Bold", C: "Courier" };

/** Pages of 600 by 800 points. `objects` are numbered from 3, and page `n` is object 3 + objects.length + n. */
export function pdfOf(contents, { catalog = "", page = "", resources = "", objects = [] } = {}) {
  const pages = [contents].flat();
  const first = 3 + objects.length;
  const fonts = Object.entries(FONTS).map(
    ([key, name]) => `/${key}<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`,
  );
  return assemble([
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${first + at} 0 R`).join(" ")}]/MediaBox[0 0 600 800]/Resources<</Font<<${fonts.join("")}>>${resources}>>>>`,
    ...objects,
    ...pages.map((_, at) => `<</Type/Page/Parent 2 0 R/Contents ${first + pages.length + at} 0 R${page}>>`),
    ...pages.map((content) => stream(content)),
  ]);
}

export function put(x, y, text, font = "F", size = 10) {
  return `BT /${font} ${size} Tf ${x} ${y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;
}

export function lines(x, y, texts, font = "F", size = 10) {
  return texts.map((text, at) => put(x, y - 1.2 * size * at, text, font, size)).join("");
}

export function rule(x0, y0, x1, y1) {
  return `${x0} ${y0} m ${x1} ${y1} l S\n`;
}

export const PROSE = [
  "The river rises in the northern hills and runs through a wide plain where",
  "farmers have grown barley for as long as anyone there can remember it,",
  "before it meets the sea at a small and very quiet harbour.",
];

export function saved(bytes, name = "a file.pdf") {
  const path = join(scratch(), name);
  writeFileSync(path, bytes);
  return path;
}

export function glyphmend(...args) {
  const env = { ...process.env, FONT_PATH: "", OCR: "auto", KEEP_FURNITURE: "", XDG_CACHE_HOME: scratch() };
  return spawnSync(process.execPath, [...GLYPHMEND, ...args], { encoding: "utf8", env, maxBuffer: 2 ** 28 });
}
