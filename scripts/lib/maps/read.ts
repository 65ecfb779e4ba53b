import { parse, TomlError } from "smol-toml";
import { PREC, SUCC } from "../unicode/atoms.ts";
import { parseScanKey, scanKey } from "./scan-keys.ts";
import { type Entry, type FontMap, keyOf, partsOf, SOURCES, type Source, wordKey } from "./types.ts";
import { checkOf } from "./write.ts";

/** An entry as it stands in a file. */
export interface WrittenEntry extends Entry {
  /** A person wrote or changed it; otherwise it is an unedited copy of one of ours. */
  authored: boolean;
  /** The key as it was spelt. */
  spelling: string;
}

export interface MapFile {
  entries: Map<string, WrittenEntry>;
  /** Each as `FILE:LINE: cause. Remedy.` */
  problems: string[];
  /** The line, from 1, of a key as it was spelt. */
  lineOf(spelling: string): number;
}

class BadEntry extends Error {}

const MARKER_CODES = new Map([
  [1, SUCC],
  [-1, PREC],
]);
const FIELDS = ["replacement_text", "replacement_codes", "replacement_desc"];
const PROVENANCE = ["source", "confidence", "check"];

function fromCodes(codes: unknown): string {
  if (!Array.isArray(codes)) throw new BadEntry("replacement_codes is not an array. Write it like [2325, 2381].");
  const characters = codes.map((code) => {
    const isScalar = Number.isInteger(code) && code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    if (isScalar || code === -1) return MARKER_CODES.get(code) ?? String.fromCodePoint(code);
    throw new BadEntry(`${JSON.stringify(code)} is not a Unicode code point. Write a number such as 2325 or 0x0915.`);
  });
  return characters.join("");
}

function fromDescriptions(descriptions: unknown): string {
  const texts = [descriptions].flat().map((description) => {
    if (typeof description === "string" && description.trim().startsWith("<")) return description.trim();
    const hex = /^\s*(?:U\+)?([\da-f]{4,6})\b/i.exec(String(description))?.[1];
    if (hex) return fromCodes([Number.parseInt(hex, 16)]);
    throw new BadEntry(`"${description}" does not start with a code point. Write it like "0915 DEVANAGARI LETTER KA".`);
  });
  return texts.join("");
}

function checkMarkers(text: string): string {
  const stray = /<\s*c+[\s_-]*[sp]\w*\s*>?|<CC\w*>?|<?CC(?:succ|prec)>?/i.exec(
    text.replaceAll(SUCC, "").replaceAll(PREC, ""),
  );
  if (/\u25CC\p{M}|\p{M}\u25CC/u.test(text))
    throw new BadEntry(
      "the dotted circle only shows where a letter would be. Copy the line under the text in the font's page.",
    );
  if (stray) throw new BadEntry(`"${stray[0]}" is not a marker. Write ${SUCC} or ${PREC}.`);
  return text;
}

function textOfTable(table: Record<string, unknown>): string {
  const unknown = Object.keys(table).find((field) => !FIELDS.includes(field) && !PROVENANCE.includes(field));
  if (unknown) {
    const remedy = parseKey(unknown) ? "Put one-line entries above the first [table]" : `Use ${FIELDS.join(", ")}`;
    throw new BadEntry(`"${unknown}" is not a field. ${remedy}.`);
  }
  const { replacement_text: text, replacement_codes: codes, replacement_desc: descriptions } = table;
  if (text !== undefined && typeof text !== "string")
    throw new BadEntry("replacement_text is not a string. Put it in quotes.");
  const given = [
    text,
    codes === undefined ? undefined : fromCodes(codes),
    descriptions === undefined ? undefined : fromDescriptions(descriptions),
  ];
  const stated = FIELDS.flatMap((field, index) =>
    given[index] === undefined ? [] : [{ field, text: checkMarkers(given[index]) }],
  );
  if (stated.length === 0) throw new BadEntry('it has no text. Add replacement_text = "…".');
  // An empty field beside a filled one is a blank in pdf-glyph-mapping's form, not a statement.
  const [first = stated[0], ...others] = stated.filter((each) => each.text !== "");
  const other = others.find((each) => each.text.normalize() !== first.text.normalize());
  if (!other) return first.text;
  throw new BadEntry(
    `its fields disagree: ${first.field} says "${first.text}" and ${other.field} "${other.text}". Keep only the right one.`,
  );
}

function readEntry(value: unknown, spelling: string): WrittenEntry {
  const authored = (text: string): WrittenEntry => ({
    text,
    source: "manual",
    confidence: 1,
    authored: true,
    spelling,
  });
  if (typeof value === "string") return authored(checkMarkers(value));
  if (Array.isArray(value)) return authored(fromCodes(value));
  if (typeof value !== "object" || value instanceof Date)
    throw new BadEntry("its value is not text. Put it in quotes.");
  const table = value as Record<string, unknown>;
  const text = textOfTable(table);
  const { source, confidence, check } = table;
  if (check !== checkOf(text) || !SOURCES.includes(source as Source)) return authored(text);
  if (typeof confidence !== "number" || !(confidence >= 0 && confidence <= 1))
    throw new BadEntry("confidence is not between 0 and 1. Correct or delete it.");
  // Writing source = "manual" is how a person vouches for a guess.
  if (source === "manual" && confidence < 1) return authored(text);
  return { text, source: source as Source, confidence, authored: false, spelling };
}

function parseKey(spelling: string): string | undefined {
  const place = parseScanKey(spelling);
  if (place) return scanKey(place.page, place.box);
  if (/^\s*word(?!\s+\|)(?:\s+(?:\|\s+)?(?:[\w+,-]+\/)?[\da-f]{1,8})+\s*$/i.test(spelling))
    return wordKey(...partsOf(spelling.trim().split(/\s+/).slice(1).join(" ")));
  const codes = spelling.trim().split(/[\s_,+-]+/);
  if (!codes.every((code) => /^(?:0x)?[\da-f]{1,8}$/i.test(code))) return undefined;
  return keyOf(...codes.map((code) => Number.parseInt(code, 16)));
}

/** A syntax error hides the rest of a file, so each bad line is reported, blanked, and the file read again. */
function parseAround(toml: string, name: string, problems: string[]): Record<string, unknown> {
  for (let rest = toml; problems.length < 20; ) {
    try {
      return parse(rest);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const cause = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
      problems.push(
        `${name}:${error.line}: this is not TOML (${cause}). Write each entry once, like 0041 = "क" or "0041 0042" = "क", with straight quotes.`,
      );
      const lines = rest.split("\n");
      // What follows a bad header or a bracket left open would only be reported wrongly.
      if (!/^[^[\]]*=[^[\]]*$/.test(lines[error.line - 1] ?? "")) break;
      rest = lines.with(error.line - 1, "").join("\n");
    }
  }
  return {};
}

/** Reads a glyph map, finding every problem in it. docs/maps.md describes the format. */
export function readMapFile(toml: string, name: string): MapFile {
  const entries = new Map<string, WrittenEntry>();
  const problems: string[] = [];
  let keysByLine: (string | undefined)[] | undefined;
  const lineOf = (spelling: string): number => {
    keysByLine ??= toml
      .split("\n")
      .map((line) => /^[\s[]*(?:["']([^"']*)|([^=\].]*))/.exec(line)?.slice(1).join("").trim());
    return keysByLine.indexOf(spelling.trim()) + 1 || 1;
  };
  for (const [spelling, value] of Object.entries(parseAround(toml, name, problems))) {
    try {
      const key = parseKey(spelling);
      if (!key) throw new BadEntry("the key is not a character code. Write it in hex, like 00A4.");
      const entry = readEntry(value, spelling);
      const earlier = entries.get(key);
      if (earlier?.authored && entry.authored && earlier.text.normalize() !== entry.text.normalize()) {
        throw new BadEntry(
          `it disagrees with line ${lineOf(earlier.spelling)}, which is the same code. Keep only the right one.`,
        );
      }
      if (!earlier?.authored) entries.set(key, entry);
    } catch (error) {
      if (!(error instanceof BadEntry)) throw error;
      problems.push(`${name}:${lineOf(spelling)}: entry ${spelling}: ${error.message}`);
    }
  }
  return { entries, problems, lineOf };
}

/** Reads a map that we wrote. */
export function readMap(toml: string): FontMap {
  const entries = [...readMapFile(toml, "").entries];
  return new Map(entries.map(([key, { text, source, confidence }]) => [key, { text, source, confidence }]));
}
