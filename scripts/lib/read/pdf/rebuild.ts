// A new cross-reference table (ISO 32000-2 §7.5.4) from a search for the objects themselves. mupdf makes one too, but
// a malformed object makes it give up, or lose the sound objects that follow.
import { LIMITS } from "../../base/limits.ts";
import { PdfFile } from "./file.ts";
import { END, KEYWORD, Lexer } from "./lexer.ts";
import { type ObjectStore, PdfDict, PdfRef, PdfStream, type PdfValue } from "./objects.ts";
import { parseValue } from "./parser.ts";

/** `N G obj`, or the keyword `trailer`, which has the number 0. */
interface Heading {
  number: number;
  generation: number;
  start: number;
  end: number;
}

/** The value that follows a heading and, if it is sound, the keyword after that, which ends at `end`. */
interface Body {
  value: PdfValue;
  keyword: string;
  end: number;
}

interface Found extends Heading {
  isObjectStream: boolean;
}

/** A string may hold this many false headings. The limit keeps one that is never closed from being read to the end. */
const MOST_HEADINGS_WITHIN = 16;
const BEFORE_OBJ = /(?<!\d)(0*[1-9]\d*)[ \t\r\n\f]+(\d{1,5})[ \t\r\n\f]*$/;
const KEPT_KEYS = ["Root", "Info", "ID", "Encrypt"];
const NO_OBJECTS: ObjectStore = { object: () => null, mayHave: () => false };

function findHeadings(file: Buffer): Heading[] {
  const headings: Heading[] = [];
  for (let at = file.indexOf("obj"); at >= 0; at = file.indexOf("obj", at + 1)) {
    const match = BEFORE_OBJ.exec(file.toString("latin1", Math.max(0, at - 40), at));
    if (!match || Number(match[1]) > LIMITS.objectNumber) continue;
    headings.push({ number: Number(match[1]), generation: Number(match[2]), start: at - match[0].length, end: at + 3 });
  }
  for (let at = file.indexOf("trailer"); at >= 0; at = file.indexOf("trailer", at + 1)) {
    headings.push({ number: 0, generation: 0, start: at, end: at + "trailer".length });
  }
  return headings.sort((a, b) => a.start - b.start);
}

/** An object that is never closed takes the tokens of the next one for its own. */
function holdsHeading(lexer: Lexer): boolean {
  for (let token = lexer.next(); token !== END; token = lexer.next()) {
    if (token === KEYWORD && /^(obj|trailer)/.test(lexer.word())) return true;
  }
  return false;
}

function readAfter(file: Buffer, headings: readonly Heading[], index: number): Body {
  const start = headings[index].end;
  const lexer = new Lexer(file.subarray(0, headings[index + MOST_HEADINGS_WITHIN]?.start), start);
  try {
    const value = parseValue(lexer, lexer.next(), NO_OBJECTS);
    const keyword = lexer.next() === KEYWORD ? lexer.word() : "";
    const end = lexer.position;
    const overruns = end > headings[index + 1]?.start && holdsHeading(new Lexer(file.subarray(start, end)));
    return { value, keyword: overruns ? "" : keyword, end };
  } catch {
    // It is past a limit, which is reported if the object is ever needed.
    return { value: null, keyword: "", end: 0 };
  }
}

/** The objects in the order of the file, and what its trailers say, the later over the earlier. */
function search(file: Buffer): { objects: Found[]; trailer: Map<string, PdfValue> } {
  const headings = findHeadings(file);
  const bodies = headings.map((_, index) => readAfter(file, headings, index));
  const numbers = new Map(headings.map(({ number }, index) => [number, bodies[index].value]));
  const objects: Found[] = [];
  const trailer = new Map<string, PdfValue>();
  // What looks like a heading within a sound object, such as an attached PDF, is none.
  let soundUntil = 0;
  for (const [index, heading] of headings.entries()) {
    if (heading.start < soundUntil) continue;
    const { value, keyword, end } = bodies[index];
    const dict = value instanceof PdfDict ? value : undefined;
    const type = dict?.name("Type");
    if (heading.number === 0 || type === "XRef") for (const entry of dict?.entries ?? []) trailer.set(...entry);
    if (type === "Catalog" && !trailer.has("Root")) trailer.set("Root", new PdfRef(heading.number, NO_OBJECTS));
    if (heading.number > 0) objects.push({ ...heading, isObjectStream: type === "ObjStm" });
    if (keyword === "endobj") soundUntil = end;
    if (keyword !== "stream") continue;
    const stated = dict?.entries.get("Length");
    const length = stated instanceof PdfRef ? numbers.get(stated.number) : stated;
    if (typeof length === "number" && file.subarray(end + length, end + length + 16).includes("endstream")) {
      soundUntil = end + length;
    }
  }
  return { objects, trailer };
}

/** The numbers of the objects in an object stream (§7.5.7); none if it is damaged. */
function membersOf(file: PdfFile, container: number): number[] {
  try {
    const stream = file.object(container);
    if (!(stream instanceof PdfStream)) return [];
    const header = Buffer.from(stream.decode().subarray(0, stream.number("First") ?? 0)).toString("latin1");
    return [...header.matchAll(/(?<!\d)(\d+)\s+\d+/g)].map((pair) => Number(pair[1]));
  } catch {
    return [];
  }
}

/** An object is at its heading, or at an index in an object stream. */
type Places = Map<number, Heading | { container: number; index: number }>;

/** The file with a table after it. Objects in object streams are listed as in a hybrid file (§7.5.8.4). */
function withTable(file: Buffer, places: Places, entries: string): Buffer {
  const padded = (value: number, digits: number, radix = 10): string => value.toString(radix).padStart(digits, "0");
  let table = "xref\n0 1\n0000000000 65535 f \n";
  let [ranges, rows, spare] = ["", "", 1];
  for (const [number, place] of [...places].sort(([a], [b]) => a - b)) {
    spare = number + 1;
    if ("start" in place) table += `${number} 1\n${padded(place.start, 10)} ${padded(place.generation, 5)} n \n`;
    else {
      ranges += `${number} 1 `;
      rows += `02${padded(place.container, 6, 16)}${padded(place.index, 6, 16)}`;
    }
  }
  const dict = `/Type/XRef/Size ${spare}/W[1 3 3]/Index[${ranges}]/Filter/ASCIIHexDecode/Length ${rows.length}`;
  const stream = rows && `${spare} 0 obj\n<<${dict}>>\nstream\n${rows}\nendstream\nendobj\n`;
  const trailer = `trailer\n<<${entries}/Size ${spare + 1}${rows && `/XRefStm ${file.length + 1}`}>>`;
  const start = file.length + 1 + stream.length;
  return Buffer.concat([file, Buffer.from(`\n${stream}${table}${trailer}\nstartxref\n${start}\n%%EOF\n`)]);
}

function spellTrailer(trailer: ReadonlyMap<string, PdfValue>, places: Places): string {
  const spell = (value: PdfValue | undefined): string => {
    if (Array.isArray(value)) return `[${value.map(spell).join(" ")}]`;
    if (value instanceof Uint8Array) return `<${Buffer.from(value).toString("hex")}>`;
    if (value instanceof PdfDict) return `<<${[...value.entries].flat().map(spell).join(" ")}>>`;
    // The only names that a writer may choose here are those of crypt filters, and all their uses change alike.
    if (typeof value === "string") return `/${value.replace(/[^\w.-]/g, "_")}`;
    if (!(value instanceof PdfRef)) return String(value);
    return `${value.number} ${(places.get(value.number) as Heading | undefined)?.generation ?? 0} R`;
  };
  return KEPT_KEYS.map((key) => (trailer.has(key) ? `/${key} ${spell(trailer.get(key))}` : "")).join("");
}

/** The file with a sound table; undefined if it has encrypted object streams, which only mupdf can read. */
export function rebuildTable(bytes: Uint8Array): Uint8Array | undefined {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Readers differ on whether offsets count what comes before the header.
  const file = whole.subarray(whole.indexOf("%PDF-"));
  const { objects, trailer } = search(file);
  if (trailer.has("Encrypt") && objects.some(({ isObjectStream }) => isObjectStream)) return undefined;
  const last = new Map(objects.map((object) => [object.number, object]));
  const uncompressed = new PdfFile(withTable(file, last, ""));
  // An update comes later in the file than what it replaces (§7.5.6).
  const places: Places = new Map();
  for (const object of objects) {
    const container = object.number;
    places.set(container, object);
    if (!object.isObjectStream || last.get(container) !== object) continue;
    for (const [index, number] of membersOf(uncompressed, container).entries()) {
      if (number > 0 && number <= LIMITS.objectNumber) places.set(number, { container, index });
    }
  }
  return withTable(file, places, spellTrailer(trailer, places));
}
