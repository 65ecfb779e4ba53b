// Type 1 font programs (Adobe Type 1 Font Format, 1990). The PostScript is searched, not run.

import { InputError } from "../../base/errors.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import { transformOutline } from "../../base/geometry/outline.ts";
import { latin1 } from "../pdf/text-string.ts";
import { namesOf } from "./glyph-names.ts";
import { runCharstring } from "./type1-charstring.ts";
import type { GlyphSource } from "./types.ts";

/** Where a charstring lies, and its code once that has been needed. */
interface Stretch {
  start: number;
  end: number;
  plain?: Uint8Array;
}

const EEXEC_KEY = 55665;
const CHARSTRING_KEY = 4330;

/** Chapter 7. It works in place. The first few bytes that it gives are random. */
function decrypt(bytes: Uint8Array, key: number): Uint8Array {
  for (let at = 0; at < bytes.length; at++) {
    const cipher = bytes[at];
    bytes[at] = cipher ^ (key >> 8);
    key = (Math.imul(cipher + key, 52845) + 22719) & 0xffff;
  }
  return bytes;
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
  if (!eexec) return { clear: text, secret: new Uint8Array(bytes) };
  const start = eexec.index + eexec[0].length;
  const hex = /^[\da-f]{4}/i.test(text.slice(start, start + 4));
  const cipher = new Uint8Array(
    hex ? Buffer.from(text.slice(start).replace(/\s+/g, ""), "hex") : bytes.subarray(start),
  );
  return { clear: text.slice(0, start), secret: decrypt(cipher, EEXEC_KEY).subarray(4) };
}

function readEncoding(clear: string): GlyphSource["encoding"] {
  if (/\/Encoding\s+StandardEncoding/.test(clear)) return namesOf("StandardEncoding");
  const listed = /\/Encoding\s*\[([^\]]*)/.exec(clear);
  if (listed) return listed[1].replace(/%.*/g, "").match(/(?<=\/)[^\s/]+/g) ?? [];
  const encoding: string[] = [];
  for (const [, radix = "10", code, name] of clear.matchAll(/dup\s+(?:(\d\d?)#)?(\w{1,8})\s*\/([^\s/]+)\s+put/g)) {
    const value = Number.parseInt(code, Number(radix));
    if (value < 256) encoding[value] = name;
  }
  return encoding;
}

/**
 * Matches what comes before the bytes of a subroutine, `dup 5 23 RD`, or of a glyph, `/A 23 RD`. A font may give the
 * procedure that reads them any name (chapter 2).
 */
function entryPattern(text: string): RegExp {
  const own = /\/([^\s/{]{1,127})\s*\{\s*string\s+currentfile\s+exch\s+readstring/.exec(text)?.[1] ?? "RD";
  const escaped = own.replace(/\W/g, "\\$&");
  return new RegExp(String.raw`(?:dup\s+(\d+)|/([^\s/]+))\s+(\d+)\s+(?:RD|-\||-!|${escaped})\s`, "g");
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
  const subroutines = new Map<number, Stretch>();
  const charstrings: Stretch[] = [];
  const byName = new Map<string, number>();
  const entry = entryPattern(text);
  // A hybrid font has each entry twice; the first counts.
  for (let match = entry.exec(text); match; match = entry.exec(text)) {
    const number = match[1];
    const name = match[2];
    const body = { start: entry.lastIndex, end: Math.min(entry.lastIndex + Number(match[3]), secret.length) };
    entry.lastIndex = body.end;
    if (number && !subroutines.has(Number(number))) subroutines.set(Number(number), body);
    if (name && !byName.has(name)) byName.set(name, charstrings.push(body) - 1);
  }
  if (charstrings.length === 0) throw new InputError("it has no charstrings");

  const plain = (body: Stretch | undefined): Uint8Array | undefined => {
    if (!body) return undefined;
    body.plain ??=
      randomBytes < 0
        ? secret.subarray(body.start, body.end)
        : decrypt(secret.subarray(body.start, body.end), CHARSTRING_KEY).subarray(randomBytes);
    return body.plain;
  };
  const parts = {
    subroutine: (number: number) => plain(subroutines.get(number)),
    standardGlyph: (code: number) => plain(charstrings[byName.get(namesOf("StandardEncoding")?.[code] ?? "") ?? -1]),
    weights: /\/WeightVector\s*\[([^\]]{1,400})/.exec(clear)?.[1].trim().split(/\s+/).map(Number) ?? [1],
  };
  const matrix = readMatrix(clear);
  const onlyScales = matrix.every((value, i) => value === (i === 0 || i === 3 ? matrix[0] : 0));
  return {
    glyphCount: charstrings.length,
    encoding: readEncoding(clear),
    glyphNamed: (name) => byName.get(name),
    outline(glyph) {
      const path = runCharstring(plain(charstrings[glyph]), parts);
      return path && (onlyScales ? path.finish(matrix[0]) : transformOutline(path.finish(), matrix));
    },
  };
}
