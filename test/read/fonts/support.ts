// Small PDFs written by hand around one font, and MuPDF as the judge of what they draw.
import assert from "node:assert/strict";
import { rasterise } from "../../../scripts/lib/base/raster/bitmap.ts";
import { loadFont } from "../../../scripts/lib/read/fonts/load.ts";
import { loadMupdf } from "../../../scripts/lib/read/pdf/mupdf.ts";
import { asDict } from "../../../scripts/lib/read/pdf/objects.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";

/** A dictionary's source, or a stream's entries and its data. */
export type Source = string | [string, string | Uint8Array];

const EM = 40;
const bytesOf = (data) => (typeof data === "string" ? Buffer.from(data, "latin1") : data);

/** One page that draws `content` with the font /F. The font is object 1, and `objects` goes on from there. */
export function pdfOf(objects: Source[], content = "", side = 3 * EM) {
  const n = objects.length;
  const all: Source[] = [
    ...objects,
    `<</Type/Catalog/Pages ${n + 2} 0 R>>`,
    `<</Type/Pages/Count 1/Kids[${n + 3} 0 R]>>`,
    `<</Type/Page/Parent ${n + 2} 0 R/MediaBox[0 0 ${side} ${side}]/Resources<</Font<</F 1 0 R>>>>/Contents ${n + 4} 0 R>>`,
    ["", content],
  ];
  let file = Buffer.from("%PDF-1.7\n");
  let table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`;
  for (const [i, source] of all.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    const body =
      typeof source === "string"
        ? [source]
        : [`<<${source[0]}/Length ${source[1].length}>>stream\n`, source[1], "\nendstream"];
    file = Buffer.concat([file, ...[`${i + 1} 0 obj\n`, ...body, "\nendobj\n"].map(bytesOf)]);
  }
  const trailer = `trailer\n<</Size ${all.length + 1}/Root ${n + 1} 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.concat([file, Buffer.from(table + trailer)]);
}

export async function fontOf(...objects: Source[]) {
  return loadFont(asDict((await openPdf(pdfOf(objects))).file.object(1)));
}

export const textOf = (font, code) => font.claims(code)[0]?.text;

/** Each code has ink, and the same ink as MuPDF draws. */
export async function assertDrawsLikeMupdf(objects: Source[], codes: number[], tolerance = 0.08) {
  const mupdf = await loadMupdf();
  const font = await fontOf(...objects);
  for (const [i, outline] of (await font.outlines(codes)).entries()) {
    const hex = codes[i].toString(16).padStart(2 * font.codeBytes, "0");
    const document = new mupdf.PDFDocument(pdfOf(objects, `BT /F ${EM / font.em} Tf ${EM} ${EM} Td <${hex}> Tj ET`));
    const theirs = document.loadPage(0).toPixmap(mupdf.Matrix.identity, mupdf.ColorSpace.DeviceGray).getPixels();
    assert.ok(outline?.length, `code ${hex} has an outline`);
    const ours = rasterise([{ outline, x: 0, y: 0 }], EM, 0, { x0: -1, y0: -1, x1: 2, y1: 2 }).pixels;
    const difference = ours.reduce((sum, pixel, at) => sum + Math.abs(pixel - theirs[at]), 0);
    const ink = ours.reduce((sum, pixel, at) => sum + 510 - pixel - theirs[at], 0);
    assert.ok(difference < tolerance * ink, `code ${hex} differs by ${difference / ink}`);
  }
  assert.deepEqual(font.problems, []);
}

/** A simple font around an embedded program. */
export function embedding(key: string, program: Uint8Array, entries = "", flags = 32): Source[] {
  const subtype = key === "FontFile2" ? "TrueType" : "Type1";
  return [
    `<</Type/Font/Subtype/${subtype}/BaseFont/Test/FontDescriptor<</FontName/Test/Flags ${flags}/${key} 2 0 R>>${entries}>>`,
    [key === "FontFile3" ? "/Subtype/Type1C" : "", program],
  ];
}

/** One of the bare CFF fonts that MuPDF carries. */
export async function cffProgram() {
  const mupdf = await loadMupdf();
  const document = new mupdf.PDFDocument();
  const font = document.addFont(new mupdf.Font("Times-Roman"));
  return font.get("DescendantFonts", 0, "FontDescriptor", "FontFile3").readStream().asUint8Array().slice();
}

const OPERATORS = {
  ...{ vmoveto: [4], rlineto: [5], hlineto: [6], vlineto: [7], rrcurveto: [8], closepath: [9], callsubr: [10] },
  ...{ return: [11], hsbw: [13], endchar: [14], rmoveto: [21], vhcurveto: [30], hvcurveto: [31], hstem: [1] },
  ...{ seac: [12, 6], div: [12, 12], callothersubr: [12, 16], pop: [12, 17], setcurrentpoint: [12, 33] },
};

function encrypt(plain: Uint8Array, key: number) {
  return Buffer.from(
    [0xd9, 0xd6, 0x6f, 0x63, ...plain].map((byte) => {
      const cipher = byte ^ (key >> 8);
      key = ((cipher + key) * 52845 + 22719) % 65536;
      return cipher;
    }),
  );
}

function charstring(source: string, reader: string) {
  const bytes = source
    .split(" ")
    .flatMap((token) => OPERATORS[token] ?? [255, ...[24, 16, 8, 0].map((shift) => (Number(token) >> shift) & 255)]);
  const cipher = encrypt(Uint8Array.from(bytes), 4330);
  return `${cipher.length} ${reader} ${cipher.toString("latin1")}`;
}

const ENCODING = `256 array 0 1 255 {1 index exch /.notdef put} for
dup 1 /A put dup 2 /Aacute put dup 3 /B put dup 32 /space put`;

/** A Type 1 program with a curve, a subroutine, a flex and an accented letter. Code 1 is `A` and code 2 `Aacute`. */
export function type1Program({ encoding = ENCODING, reader = "RD", more = {} } = {}) {
  const subroutines = [
    "3 0 callothersubr pop pop setcurrentpoint return",
    "0 1 callothersubr return",
    "0 2 callothersubr return",
    "return",
    "400 hlineto return",
  ];
  const flex = ["200 0", "-150 0", "80 90", "70 0", "70 0", "80 -90", "50 0"]
    .map((step) => `${step} rmoveto 2 callsubr`)
    .join(" ");
  const glyphs = {
    ".notdef": "0 500 hsbw endchar",
    space: "0 250 hsbw endchar",
    A: "50 600 hsbw 0 20 hstem 0 vmoveto 4 callsubr 300 -100 200 -100 vhcurveto -400 2 div -100 rlineto closepath endchar",
    B: `50 600 hsbw 0 300 rmoveto 1 callsubr ${flex} 50 450 300 0 callsubr -300 vlineto -400 hlineto closepath endchar`,
    acute: "100 300 hsbw 600 vmoveto 100 hlineto 150 200 rlineto -100 hlineto closepath endchar",
    Aacute: "50 600 hsbw 100 220 40 65 194 seac",
    ...more,
  };
  const secret = [
    `dup /Private 8 dict dup begin /${reader} {string currentfile exch readstring pop} def /password 5839 def /BlueValues [] def`,
    `/Subrs ${subroutines.length} array`,
    ...subroutines.map((source, i) => `dup ${i} ${charstring(source, reader)} NP`),
    "ND 2 index /CharStrings 6 dict dup begin",
    ...Object.entries(glyphs).map(([name, source]) => `/${name} ${charstring(source, reader)} ND`),
    "end end readonly put put dup /FontName get exch definefont pop mark currentfile closefile\n",
  ];
  const clear = `%!PS-AdobeFont-1.0: Test\n10 dict begin /FontName /Test def /FontType 1 def /PaintType 0 def
/FontMatrix [0.001 0 0 0.001 0 0] def /FontBBox {0 0 1000 1000} def
/Encoding ${encoding} readonly def currentdict end currentfile eexec\n`;
  return Buffer.concat([bytesOf(clear), encrypt(bytesOf(secret.join("\n")), 55665)]);
}
