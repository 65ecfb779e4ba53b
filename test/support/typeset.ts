// Makes real PDFs for tests: text shaped by HarfBuzz and drawn by glyph index in embedded Identity-H fonts.
import { readFileSync } from "node:fs";
import bidiFactory from "bidi-js";
import * as mupdf from "mupdf";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { type Face, openFace } from "../../scripts/lib/read/opentype/face.ts";
import { u16, u16Array, writeSfnt } from "../../scripts/lib/read/opentype/sfnt.ts";
import { type Script, scriptOf } from "../../scripts/lib/unicode/scripts.ts";

/** Text in one font. Without `font`, each character takes the test font of its script. */
export interface Run {
  text: string;
  font?: Uint8Array;
}
export type Line = string | Run[];

export interface Typesetting {
  lines?: Line[];
  pages?: Line[][];
  /** Used wherever it has the character. */
  font?: Uint8Array;
  size?: number;
  /** `cmap`, the default, names only the glyphs in the font's cmap; `wrong` also exchanges every seventh with the next. */
  toUnicode?: "none" | "cmap" | "wrong";
  /** Leaves the embedded fonts without cmap, layout tables, glyph names and names. */
  stripped?: boolean;
  /** Puts each left-to-right cluster of several characters in an ActualText span. */
  actualText?: boolean;
}

const MARGIN = 50;
const LEADING = 1.8;
const STRIPPED_TABLES = ["cmap", "GSUB", "GPOS", "GDEF", "name", "post"];
const fonts = new Map<string, Uint8Array>();
const faces = new Map<Uint8Array, Face>();
// Its types say `default`, though the package is CommonJS.
const bidi = (bidiFactory as unknown as typeof bidiFactory.default)();

/** The Noto font for a script, by Unicode's name. Devanagari also has a serif design. */
export function testFontPath(script: string, design: "sans" | "serif" = "sans", weight = 400): string {
  const subset = script.toLowerCase();
  const european = /^(latin|greek|cyrillic)/.test(subset);
  const family = european ? "noto-serif" : `noto-${subset === "tibetan" ? "serif" : design}-${subset}`;
  return packagePath("node_modules", "@fontsource", family, "files", `${family}-${subset}-${weight}-normal.woff`);
}

export function testFont(script: string, design: "sans" | "serif" = "sans", weight = 400): Uint8Array {
  const path = testFontPath(script, design, weight);
  return fonts.getOrInsertComputed(path, () => readFileSync(path));
}

function faceOf(font: Uint8Array): Face {
  return faces.getOrInsertComputed(font, () => openFace(font));
}

function chooseFace(character: string, wanted: Uint8Array | undefined, previous: Face | undefined): Face {
  const has = (face: Face | undefined) => face?.glyphOf(character.codePointAt(0) ?? 0) !== undefined;
  if (previous && /[\p{M}\p{Cf}]/u.test(character)) return previous;
  if (wanted && has(faceOf(wanted))) return faceOf(wanted);
  const script = scriptOf(character)?.name;
  if (!script && previous && has(previous)) return previous;
  const face = [script ?? "Latin", "Latin-ext"].map((name) => faceOf(testFont(name))).find(has);
  if (!face) throw new Error(`no test font has ${character}`);
  return face;
}

/** The stretches of one font, script and direction, from left to right. */
function itemise(line: Line, font: Uint8Array | undefined) {
  const runs = typeof line === "string" ? [{ text: line }] : line;
  const text = runs.map((run) => run.text).join("");
  const embedding = bidi.getEmbeddingLevels(text);
  const places = new Map(bidi.getReorderedIndices(text, embedding).map((index, place) => [index, place]));
  const items: { face: Face; level: number; script: Script | undefined; text: string; place: number }[] = [];
  let index = 0;
  for (const run of runs as Run[]) {
    for (const character of run.text) {
      const last = items.at(-1);
      const face = chooseFace(character, run.font ?? font, last?.face);
      const [level, script] = [embedding.levels[index], scriptOf(character)];
      if (last?.face === face && last.level === level && (!script || !last.script || script === last.script)) {
        last.script ??= script;
        last.text += character;
      } else items.push({ face, level, script, text: character, place: places.get(index) ?? 0 });
      index += character.length;
    }
  }
  return { items: items.sort((a, b) => a.place - b.place), rightToLeft: embedding.paragraphs[0]?.level === 1 };
}

const hex = (value: number) => value.toString(16).padStart(4, "0");
const utf16 = (text: string) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** The operators that draw a line from the origin, and its width. `used` gathers the glyphs of each font. */
function drawLine(line: Line, options: Typesetting, size: number, used: Map<Face, Set<number>>) {
  const { items, rightToLeft } = itemise(line, options.font);
  const operators = [];
  let pen = 0;
  for (const { face, level, text } of items) {
    const drawn = used.getOrInsert(face, new Set());
    operators.push(`/F${[...used.keys()].indexOf(face)} ${size} Tf`);
    const glyphs = face.shape(text, { direction: level % 2 ? "rtl" : "ltr" });
    for (const [index, { glyph, x, y, cluster }] of glyphs.entries()) {
      const typed = text.slice(cluster, glyphs.find((other) => other.cluster > cluster)?.cluster);
      const spanned = options.actualText && level % 2 === 0 && typed.length > 1;
      if (spanned && glyphs[index - 1]?.cluster !== cluster)
        operators.push(`/Span<</ActualText<feff${utf16(typed)}>>>BDC`);
      operators.push(`1 0 0 1 ${((pen + x) * size).toFixed(3)} ${(y * size).toFixed(3)} Tm <${hex(glyph)}> Tj`);
      if (spanned && glyphs[index + 1]?.cluster !== cluster) operators.push("EMC");
      drawn.add(glyph);
    }
    pen += glyphs.reduce((sum, { advance }) => sum + advance, 0);
  }
  return { operators: operators.join("\n"), width: pen * size, rightToLeft };
}

function toUnicode(face: Face, glyphs: number[], wrong: boolean): string {
  const characters = new Map([...face.cmap].sort(([a], [b]) => b - a).map(([point, glyph]) => [glyph, point]));
  const pairs = glyphs.filter((glyph) => characters.has(glyph)).map((glyph) => [glyph, characters.get(glyph) ?? 0]);
  const letters = pairs.filter(([, point]) => /[\p{L}\p{M}]/u.test(String.fromCodePoint(point)));
  for (let index = 0; wrong && index + 1 < letters.length; index += 7) {
    [letters[index][1], letters[index + 1][1]] = [letters[index + 1][1], letters[index][1]];
  }
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Test def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ...pairs.map(([glyph, point]) => `1 beginbfchar <${hex(glyph)}> <${utf16(String.fromCodePoint(point))}> endbfchar`),
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}

function postScriptName(face: Face): string {
  const table = face.table("name") ?? new Uint8Array(6);
  const records = Array.from({ length: u16(table, 2) }, (_, index) => u16Array(table, 6 + 12 * index, 6));
  const [, , , , length = 0, offset = 0] = records.find((record) => record[3] === 6) ?? [];
  const name = table.subarray(u16(table, 4) + offset).subarray(0, length);
  return String.fromCharCode(...name.filter(Boolean)) || "Unnamed";
}

function embed(pdf: mupdf.PDFDocument, face: Face, glyphs: number[], options: Typesetting) {
  const name = options.stripped ? "Unnamed" : postScriptName(face);
  const kept = [...face.tables].filter(([tag]) => !(options.stripped && STRIPPED_TABLES.includes(tag)));
  const program = writeSfnt(new Map(kept));
  const isCff = face.tables.has("CFF ");
  const descriptor = pdf.addObject({
    Type: "FontDescriptor",
    FontName: name,
    ...{ Flags: 4, FontBBox: [-1000, -500, 2000, 1200], ItalicAngle: 0, Ascent: 900, Descent: -300, StemV: 80 },
    [isCff ? "FontFile3" : "FontFile2"]: pdf.addStream(program, isCff ? { Subtype: "OpenType" } : {}),
  });
  const descendant = pdf.addObject({
    Type: "Font",
    Subtype: isCff ? "CIDFontType0" : "CIDFontType2",
    BaseFont: name,
    CIDSystemInfo: { Registry: "(Adobe)", Ordering: "(Identity)", Supplement: 0 },
    FontDescriptor: descriptor,
    W: glyphs.flatMap((glyph) => [glyph, [face.advance(glyph) * 1000]]),
    ...(isCff ? {} : { CIDToGIDMap: "Identity" }),
  });
  const font = {
    Type: "Font",
    Subtype: "Type0",
    BaseFont: name,
    Encoding: "Identity-H",
    DescendantFonts: [descendant],
  };
  if (options.toUnicode === "none") return pdf.addObject(font);
  return pdf.addObject({
    ...font,
    ToUnicode: pdf.addStream(toUnicode(face, glyphs, options.toUnicode === "wrong"), {}),
  });
}

/** A PDF of the lines as given, unwrapped. Pages are A4, and grow where the text needs it. */
export function typeset(options: Typesetting): Uint8Array {
  const size = options.size ?? 12;
  const used = new Map<Face, Set<number>>();
  const pages = (options.pages ?? [options.lines ?? []]).map((lines) =>
    lines.map((line) => drawLine(line, options, size, used)),
  );
  const pdf = new mupdf.PDFDocument();
  const embedded = [...used].map(([face, glyphs]) =>
    embed(
      pdf,
      face,
      [...glyphs].sort((a, b) => a - b),
      options,
    ),
  );
  const resources = pdf.addObject({ Font: Object.fromEntries(embedded.map((font, index) => [`F${index}`, font])) });
  for (const lines of pages) {
    const width = Math.max(595, ...lines.map((line) => line.width + 2 * MARGIN));
    const height = Math.max(842, lines.length * size * LEADING + 2 * MARGIN);
    const content = lines.map((line, index) => {
      const x = line.rightToLeft ? width - MARGIN - line.width : MARGIN;
      const y = height - MARGIN - (index + 1) * size * LEADING;
      return `q 1 0 0 1 ${x.toFixed(3)} ${y.toFixed(3)} cm BT\n${line.operators}\nET Q`;
    });
    pdf.insertPage(-1, pdf.addPage([0, 0, width, height], 0, resources, content.join("\n")));
  }
  return pdf.saveToBuffer("compress").asUint8Array().slice();
}
