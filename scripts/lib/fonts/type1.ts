// Type 1 font programs (Adobe Type 1 Font Format, 1990). The PostScript is searched, not run.
import { InputError } from "../errors.ts";
import type { Matrix } from "../geometry/matrix.ts";
import { namesOf } from "./glyph-names.ts";
import { transformOutline } from "./outline.ts";
import { runCharstring } from "./type1-charstring.ts";
import type { GlyphSource } from "./types.ts";

const EEXEC_KEY = 55665;
const CHARSTRING_KEY = 4330;

/** Chapter 7. */
function decrypt(cipher: Uint8Array, key: number, skip: number): Uint8Array {
  const plain = new Uint8Array(cipher.length);
  for (let at = 0; at < cipher.length; at++) {
    plain[at] = cipher[at] ^ (key >> 8);
    key = (Math.imul(cipher[at] + key, 52845) + 22719) & 0xffff;
  }
  return plain.subarray(skip);
}

function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

/** Some producers embed a PFB file as it is, with a header before each segment. */
function joinSegments(bytes: Uint8Array): Uint8Array {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const segments: Uint8Array[] = [];
  for (let at = 0; file[at] === 0x80 && at + 6 < file.length; at += 6 + file.readUInt32LE(at + 2)) {
    segments.push(file.subarray(at + 6, at + 6 + file.readUInt32LE(at + 2)));
  }
  return segments.length ? Buffer.concat(segments) : bytes;
}

function splitProgram(bytes: Uint8Array): { clear: string; secret: Uint8Array } {
  const text = latin1(bytes);
  const eexec = /currentfile\s+eexec[ \t\r\n]+/.exec(text);
  if (!eexec) return { clear: text, secret: bytes };
  const start = eexec.index + eexec[0].length;
  const hex = /^[\da-f]{4}/i.test(text.slice(start, start + 4));
  const cipher = hex ? Buffer.from(text.slice(start).replace(/\s+/g, ""), "hex") : bytes.subarray(start);
  return { clear: text.slice(0, start), secret: decrypt(cipher, EEXEC_KEY, 4) };
}

function readEncoding(clear: string): GlyphSource["encoding"] {
  if (/\/Encoding\s+StandardEncoding/.test(clear)) return namesOf("StandardEncoding");
  const encoding: string[] = [];
  for (const [, octal, code, name] of clear.matchAll(/dup\s+(8#)?(\d{1,3})\s*\/([^\s/]+)\s+put/g)) {
    encoding[Number.parseInt(code, octal ? 8 : 10)] = name;
  }
  return encoding;
}

function readMatrix(clear: string): Matrix {
  const values = /\/FontMatrix\s*[[{]([^\]}]{11,200})/.exec(clear)?.[1].trim().split(/\s+/).map(Number);
  const sound = values?.length === 6 && values.every(Number.isFinite) && (values[0] || values[1]);
  return sound ? (values as unknown as Matrix) : [0.001, 0, 0, 0.001, 0, 0];
}

export function openType1(bytes: Uint8Array): GlyphSource {
  const { clear, secret } = splitProgram(joinSegments(bytes));
  const text = latin1(secret);
  const randomBytes = Number(/\/lenIV\s+(-?\d+)/.exec(text)?.[1] ?? 4);
  const subroutines = new Map<number, Uint8Array>();
  const charstrings: Uint8Array[] = [];
  const byName = new Map<string, number>();
  // `dup 5 23 RD <bytes>` is a subroutine and `/A 23 RD <bytes>` a glyph. A hybrid font has each twice; the first counts.
  const entry = /(?:dup\s+(\d+)|\/([^\s/]+))\s+(\d+)\s+(?:RD|-\||-!)\s/g;
  for (let match = entry.exec(text); match; match = entry.exec(text)) {
    const [, number, name, length] = match;
    const body = secret.subarray(entry.lastIndex, entry.lastIndex + Number(length));
    entry.lastIndex += body.length;
    if (number && !subroutines.has(Number(number))) subroutines.set(Number(number), body);
    if (name && !byName.has(name)) byName.set(name, charstrings.push(body) - 1);
  }
  if (charstrings.length === 0) throw new InputError("it has no charstrings");

  const plain = (body: Uint8Array | undefined): Uint8Array | undefined =>
    body && randomBytes >= 0 ? decrypt(body, CHARSTRING_KEY, randomBytes) : body;
  const parts = {
    subroutine: (number: number) => plain(subroutines.get(number)),
    standardGlyph: (code: number) => plain(charstrings[byName.get(namesOf("StandardEncoding")?.[code] ?? "") ?? -1]),
    weights: /\/WeightVector\s*\[([^\]]{1,400})/.exec(clear)?.[1].trim().split(/\s+/).map(Number) ?? [1],
  };
  const matrix = readMatrix(clear);
  return {
    glyphCount: charstrings.length,
    encoding: readEncoding(clear),
    glyphNamed: (name) => byName.get(name),
    outline(glyph) {
      const outline = runCharstring(plain(charstrings[glyph]), parts);
      return outline && transformOutline(outline, matrix);
    },
  };
}
