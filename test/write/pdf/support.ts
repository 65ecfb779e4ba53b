import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as mupdf from "mupdf";
import { plainText } from "../../../scripts/lib/decode/plain-text.ts";
import { keyOf } from "../../../scripts/lib/maps/types.ts";
import { MendedDocument } from "../../../scripts/lib/mend/document.ts";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { needs, scratch } from "../../support/programs.ts";
import { RENDERERS, TEXT_READERS } from "../../support/readers.ts";

export const PEERS = needs("pdftotext", "pdftoppm", "qpdf");

/** No evidence from outside the PDF. */
export const ALONE = { fontPath: [], ocr: false, jobs: 1 };

export const FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>";

export function stream(content, entries = "") {
  return `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;
}

export function form(content, entries = "/Resources<</Font<</F 3 0 R>>>>") {
  return stream(content, `/Type/XObject/Subtype/Form/BBox[0 0 300 200]${entries}`);
}

/** A PDF whose font F is object 3. `objects` are numbered from 4, and `pages` gives each page's own entries. */
export function build({ objects, pages = ["/Contents 4 0 R"], resources = "", catalog = "", font = FONT }) {
  const kids = pages.map((_, index) => `${4 + objects.length + index} 0 R`).join(" ");
  const inherited = `/MediaBox[0 0 300 200]/Resources<</Font<</F 3 0 R>>${resources}>>`;
  const bodies = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Kids[${kids}]/Count ${pages.length}${inherited}>>`,
    font,
    ...objects,
    ...pages.map((entries) => `<</Type/Page/Parent 2 0 R${entries}>>`),
  ];
  let file = "%PDF-1.7\n";
  let table = `xref\n0 ${bodies.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of bodies.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${bodies.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}

/** Makes a legacy font of Helvetica: "ikt" is drawn in that order, and reads "कित". */
export const LEGACY = { i: "ि", k: "क", t: "त", m: "म", a: "ा", u: "ु", x: "क्ष" };

/** The document with these entries, each under the character that has its code. A string is a manual entry. */
export async function mendWith(bytes, entries, options = {}) {
  const { pdf, survey, maps } = await mendPdf(bytes, { ...ALONE, ...options });
  const given = Object.entries(entries).map(([character, entry]) => [
    keyOf(character.charCodeAt(0)),
    typeof entry === "string" ? { text: entry, source: "manual", confidence: 1 } : entry,
  ]);
  const merged = maps.map((map) => new Map([...map, ...given.filter(([key]) => map.has(key))]));
  return new MendedDocument(pdf, survey, merged, []);
}

export function textOf({ survey, decoder }) {
  return Buffer.from(plainText(survey, decoder).bytes).toString();
}

/** Readers differ in white space, marks of direction and the order of marks that NFC sorts, and in nothing else. */
export function wordsOf(text) {
  return (
    text
      .normalize()
      .replace(/[\u200F\u202A-\u202C]/g, "")
      .match(/\S+/g) ?? []
  );
}

export async function assertReads(bytes, expected, { readers = Object.keys(TEXT_READERS), password = "" } = {}) {
  for (const reader of readers) {
    const found = wordsOf(await TEXT_READERS[reader](bytes, password));
    assert.deepEqual({ reader, words: found }, { reader, words: wordsOf(expected) });
  }
}

/** How many glyphs MuPDF finds in the invisible mode on the first page. */
export function invisibleGlyphs(bytes) {
  let count = 0;
  const device = new mupdf.Device({ ignoreText: (text) => text.walk({ showGlyph: () => count++ }) });
  new mupdf.PDFDocument(bytes).loadPage(0).run(device, mupdf.Matrix.identity);
  device.close();
  return count;
}

export function qpdf(bytes, ...args) {
  const path = join(scratch(), "file.pdf");
  writeFileSync(path, bytes);
  return spawnSync("qpdf", [path, ...args]);
}

export async function assertLooksAlike(before, after, password = "") {
  for (const [reader, render] of Object.entries(RENDERERS)) {
    assert.equal(await render(after, password), await render(before, password), `${reader} draws it otherwise`);
  }
  const { status, stderr } = qpdf(after, `--password=${password}`, "--check");
  assert.equal(status, 0, stderr.toString());
}
