import * as mupdf from "mupdf";
import { SaxesParser } from "saxes";
import { mapXml } from "../../../scripts/lib/run/library/xml.ts";

/** A PDF with one page for each content stream, in Helvetica (`/F`) and Courier (`/C`). `entries` go in every page. */
export function drawPdf(contents, entries = {}, saveOptions = "") {
  const pdf = new mupdf.PDFDocument();
  const font = (name) => pdf.addObject({ Type: "Font", Subtype: "Type1", BaseFont: name, Encoding: "WinAnsiEncoding" });
  const resources = pdf.addObject({ Font: { F: font("Helvetica"), C: font("Courier") } });
  for (const content of contents) {
    const page = pdf.addPage([0, 0, 600, 800], 0, resources, content);
    for (const [key, value] of Object.entries(entries)) page.put(key, value);
    pdf.insertPage(-1, page);
  }
  return pdf.saveToBuffer(saveOptions).asUint8Array().slice();
}

/** Operators that show Latin-1 text in 10 point Courier, whose glyphs are 6 points wide. `y` is from the top. */
export function show(text, x = 50, y = 100) {
  return `BT /C 10 Tf ${x} ${800 - y} Td <${Buffer.from(text, "latin1").toString("hex")}> Tj ET\n`;
}

/** A PDF of pages of lines, 12 points apart. */
export function linesPdf(...pages) {
  return drawPdf(pages.map((lines) => lines.map((line, index) => show(line, 50, 50 + 12 * index)).join("")));
}

export function map(source, pdf, options = {}, name = "source.xml") {
  const files = [
    { name, bytes: Buffer.from(source) },
    { name: "print.pdf", bytes: pdf },
  ];
  return mapXml(files[0], files[1], { ocr: false, fontPath: [], ...options });
}

/** Every wrapper of a mapped document, read by a parser that checks namespaces: its text, element and attributes. */
export function wrappers(xml) {
  const parser = new SaxesParser({ xmlns: true });
  const found = [];
  const open = [];
  let current = null;
  parser.on("opentag", (tag) => {
    if (current) throw new Error("a wrapper holds an element");
    if (tag.uri === "http://kmcs.nii.ac.jp/#ns") {
      const attributes = Object.fromEntries(Object.values(tag.attributes).map(({ local, value }) => [local, value]));
      current = {
        ...attributes,
        kind: tag.local,
        own: "",
        parent: open.at(-1).name,
        id: open.at(-1).attributes.id?.value,
      };
      found.push(current);
    }
    open.push(tag);
  });
  parser.on("closetag", () => {
    open.pop();
    current = null;
  });
  const append = (text) => {
    if (current) current.own += text;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  parser.write(xml).close();
  return found;
}

/** A mapped document's text, with `|` after each span and brackets round what is unmapped. */
export function outline(xml) {
  return wrappers(xml)
    .map(({ kind, own }) => (kind === "span" ? `${own}|` : `[${own}]`))
    .join("");
}

export function unwrap(xml) {
  return xml.replace(/<\/?pdf:(?:span|unmapped)\b[^>]*>/g, "").replace(' xmlns:pdf="http://kmcs.nii.ac.jp/#ns"', "");
}

/** Seeded prose of made-up words. */
export function prose(seed) {
  let state = seed;
  const random = (below) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const syllable = () => "bdfghklmnprstvw"[random(15)] + "aeiou"[random(5)];
  const words = Array.from({ length: 400 }, () => Array.from({ length: 1 + random(4) }, syllable).join(""));
  const sentence = (length) => `${Array.from({ length }, () => words[random(1 + random(400))]).join(" ")}.`;
  return { random, sentence };
}
