// Writes small PDFs by hand, for tests that need an exact content stream.
import { deflateSync } from "node:zlib";
import { Decoder } from "../../scripts/lib/decode/decoder.ts";
import { plainText } from "../../scripts/lib/decode/plain-text.ts";
import { keyOf } from "../../scripts/lib/maps/types.ts";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { openPdf } from "../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../scripts/lib/read/survey/survey.ts";

export function stream(data, entries = "") {
  const bytes = typeof data === "string" ? Buffer.from(data, "latin1") : data;
  return `<<${entries}/Length ${bytes.length}>>\nstream\n${bytes.toString("latin1")}\nendstream`;
}

export function deflated(data, entries = "") {
  return stream(deflateSync(data), `${entries}/Filter/FlateDecode`);
}

/** A file of these objects, numbered from 1. The first is the catalog. */
export function assemble(objects) {
  let file = "%PDF-1.7\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}

/** One page with Helvetica as /F and Times as /T. `objects` are numbered from 4. */
export function onePage(content, { page = "", resources = "", catalog = "", objects = [] } = {}) {
  const parts = [content].flat();
  const first = 4 + objects.length;
  const font = (name) => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;
  return assemble([
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    "<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 600 800]>>",
    `<</Type/Page/Parent 2 0 R/Resources<</Font<</F${font("Helvetica")}/T${font("Times-Roman")}>>${resources}>>` +
      `/Contents[${parts.map((_, index) => `${first + index} 0 R`).join(" ")}]${page}>>`,
    ...objects,
    ...parts.map((part) => stream(part)),
  ]);
}

/** Draws `text` at `x`, `y` in Helvetica. */
export function at(x, y, text, size = 10) {
  return `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET\n`;
}

export async function textOf(bytes, options = {}) {
  const { survey, decoder } = await mendPdf(bytes, { fontPath: [], ocr: false, ...options });
  return new TextDecoder().decode(plainText(survey, decoder).bytes);
}

/** The text of a PDF if every glyph is what the PDF calls it, with no last line feed: a test of layout alone. */
export async function claimedText(bytes) {
  const survey = await surveyPdf(await openPdf(bytes));
  const maps = survey.fonts.map(() => new Map());
  for (const { font, code, claims } of survey.glyphs) {
    if (claims[0]) maps[font].set(keyOf(code), { ...claims[0], confidence: 1 });
  }
  return new TextDecoder().decode(plainText(survey, new Decoder(survey, maps)).bytes).trimEnd();
}
