// A reader draws the value of a field that has no appearance (ISO 32000-2 §12.7.4.3). This makes one that is good enough
// to read: the words in their order, within the field's rectangle.
import type { Box } from "../../base/geometry/box.ts";
import { directionBalance } from "../../unicode/bidi.ts";
import { PdfDict, PdfStream, type PdfValue, resolve } from "../pdf/objects.ts";
import { decodeTextString } from "../pdf/text-string.ts";

// Field flags (table 231).
const MULTILINE = 1 << 12;
const PASSWORD = 1 << 13;
const MOST_ANCESTORS = 32;
const SIZE = 10;
/** In ems. */
const ADVANCE = 0.5;
const LEADING = 1.2;

const dictOf = (entries: Record<string, PdfValue>): PdfDict => new PdfDict(new Map(Object.entries(entries)));

/** Its codes are UTF-16. Like the font of an OCR layer it has no pictures, and says nothing of any other. */
export const VALUE_FONT = dictOf({
  Subtype: "Type0",
  BaseFont: "FieldValue",
  Encoding: "Identity-H",
  ToUnicode: "Identity-H",
  DescendantFonts: [dictOf({ Subtype: "CIDFontType2", DW: 1000 * ADVANCE })],
});

function inherited(field: PdfDict, key: string): PdfValue {
  let node: PdfDict | undefined = field;
  for (let depth = 0; node && !node.entries.has(key) && depth < MOST_ANCESTORS; depth++) node = node.dict("Parent");
  return node?.get(key) ?? null;
}

function textOf(value: PdfValue): string {
  if (Array.isArray(value)) return value.map((each) => textOf(resolve(each))).join("\n");
  if (value instanceof PdfStream) return decodeTextString(value.decode(() => {}));
  return value instanceof Uint8Array ? decodeTextString(value) : "";
}

/** What a text field, a choice or a free-text annotation shows. A choice shows the label of its value (§12.7.5.4). */
function shownText(annotation: PdfDict): string {
  if (annotation.name("Subtype") === "FreeText") return annotation.text("Contents") ?? "";
  const type = inherited(annotation, "FT");
  if ((type !== "Tx" && type !== "Ch") || Number(inherited(annotation, "Ff")) & PASSWORD) return "";
  const value = textOf(inherited(annotation, "V"));
  const options = [inherited(annotation, "Opt")].flat().map(resolve);
  const pair = options.find((option) => Array.isArray(option) && textOf(resolve(option[0])) === value);
  return Array.isArray(pair) ? textOf(resolve(pair[1])) : value;
}

function wrapped(paragraph: string, columns: number): string[][] {
  const lines: string[][] = [];
  let length = Infinity;
  for (const word of paragraph.match(/\S+/g) ?? []) {
    if (length + word.length > columns || lines.length === 0) {
      lines.push([]);
      length = 0;
    }
    lines[lines.length - 1].push(word);
    length += word.length + 1;
  }
  return lines;
}

/** Each word is a span of ActualText, since its characters stand as typed and no shaper has put them in order. */
function showLine(words: string[]): string {
  const drawn = directionBalance(words.join("")) > 0 ? words.toReversed() : words;
  const spans = drawn.map((word) => {
    const hex = Buffer.from(word, "utf16le").swap16().toString("hex");
    return `/Span<</ActualText<feff${hex}>>>BDC<${hex}>Tj EMC`;
  });
  return spans.join("<0020>Tj");
}

/** An appearance for an annotation's text, or undefined if it has none. */
export function madeAppearance(annotation: PdfDict, rect: Box): PdfStream | undefined {
  const text = shownText(annotation);
  if (text.trim() === "") return undefined;
  const [width, height] = [rect.x1 - rect.x0, rect.y1 - rect.y0];
  const wraps = annotation.name("Subtype") === "FreeText" || Number(inherited(annotation, "Ff")) & MULTILINE;
  const lines = text.split(/[\r\n]+/).flatMap((each) => wrapped(each, wraps ? width / SIZE / ADVANCE : Infinity));
  const longest = lines.reduce((most, words) => Math.max(most, words.join(" ").length), 0);
  const size = Math.min(SIZE, width / longest / ADVANCE, height / lines.length / LEADING);
  const top = wraps ? height : (height + lines.length * LEADING * size) / 2;
  const shown = lines.map(
    (words, row) => `1 0 0 1 0 ${(top - size * (0.9 + row * LEADING)).toFixed(4)} Tm${showLine(words)}`,
  );
  const form = dictOf({ BBox: [0, 0, width, height], Resources: dictOf({ Font: dictOf({ F: VALUE_FONT }) }) });
  return new PdfStream(form.entries, new TextEncoder().encode(`BT/F ${size.toFixed(4)} Tf ${shown.join(" ")} ET`));
}
