// CMaps, both those from codes to CIDs (ISO 32000-2 §9.7.5) and those to Unicode (§9.10.3).

import { machine } from "#machine";
import { codeOf } from "../../base/errors.ts";
import { memoize, memoizeShort } from "../../base/memo.ts";
import { ARRAY_OPEN, END, KEYWORD, Lexer, NAME, NUMBER, STRING } from "../pdf/lexer.ts";
import { PdfStream, type PdfValue } from "../pdf/objects.ts";
import { textOfGlyphName } from "./glyph-names.ts";
import { recalling } from "./recent-streams.ts";

interface CodeSpace {
  low: Uint8Array;
  high: Uint8Array;
}

/** Codes from `first` to `last` count up from `start`. */
interface Range {
  first: number;
  last: number;
  start: number | string;
}

/** Ranges are filed under each block of 256 codes that they touch, unless they touch more than this many. */
const MOST_BLOCKS = 4;
const MOST_PARENTS = 8;

const saysSomething = memoizeShort((text) => text.isWellFormed() && !/^[\0\uFFFD\uFFFF]+$/.test(text));

export class CMap {
  /** The name of a predefined CMap. */
  name = "";
  vertical = false;
  /** Such as `Japan1`. */
  ordering: string | undefined;
  codeSpaces: CodeSpace[] = [];
  private parent: CMap | undefined;
  private readonly singles = new Map<number, number | string>();
  private readonly blocks = new Map<number, Range[]>();
  private readonly wide: Range[] = [];

  /** §9.7.5.3: what this CMap leaves out is the parent's. */
  use(parent: CMap | undefined): void {
    if (!parent) return;
    this.parent = parent;
    this.ordering ??= parent.ordering;
    this.codeSpaces.push(...parent.codeSpaces);
  }

  add(first: number, last: number, start: number | string): void {
    if (first === last) this.singles.set(first, start);
    else if ((last >>> 8) - (first >>> 8) >= MOST_BLOCKS) this.wide.push({ first, last, start });
    else {
      for (let block = first >>> 8; block <= last >>> 8; block++) {
        if (!this.blocks.has(block)) this.blocks.set(block, []);
        this.blocks.get(block)?.push({ first, last, start });
      }
    }
  }

  /** A CID, or text. */
  lookup(code: number): number | string | undefined {
    const single = this.singles.get(code);
    if (single !== undefined) return single;
    const holds = (range: Range): boolean => range.first <= code && code <= range.last;
    const range = this.blocks.get(code >>> 8)?.findLast(holds) ?? this.wide.findLast(holds);
    if (!range) return this.parent?.lookup(code);
    const { start } = range;
    if (typeof start === "number") return start + code - range.first;
    return start && start.slice(0, -1) + String.fromCharCode(start.charCodeAt(start.length - 1) + code - range.first);
  }

  /** Undefined also where the CMap only says that it does not know. */
  text(code: number): string | undefined {
    const value = this.lookup(code);
    const text = typeof value === "number" ? value <= 0x10ffff && String.fromCodePoint(value) : value;
    return typeof text === "string" && saysSomething(text) ? text : undefined;
  }

  /** §9.7.6.2. A code in no range is as long as the shortest range that its first byte fits (§9.7.6.3). */
  codeLength(bytes: Uint8Array, at: number): number {
    let partial = 5;
    for (const { low, high } of this.codeSpaces) {
      let fit = 0;
      while (fit < low.length && bytes[at + fit] >= low[fit] && bytes[at + fit] <= high[fit]) fit++;
      if (fit === low.length) return fit;
      if (fit > 0) partial = Math.min(partial, low.length);
    }
    return partial < 5 ? partial : Math.min(...this.codeSpaces.map(({ low }) => low.length), 2);
  }
}

function codeAt(lexer: Lexer): number {
  let code = 0;
  for (let at = lexer.stringStart; at < Math.min(lexer.stringEnd, lexer.stringStart + 4); at++) {
    code = code * 256 + lexer.strings[at];
  }
  lexer.stringEnd = 0;
  return code;
}

function destination(lexer: Lexer, token: number): number | string | undefined {
  if (token === NUMBER) return Math.max(0, Math.trunc(lexer.number));
  if (token === NAME) return textOfGlyphName(lexer.word());
  if (token !== STRING) return undefined;
  const { strings, stringStart, stringEnd } = lexer;
  lexer.stringEnd = 0;
  // The text should be UTF-16BE, but some producers leave out a leading zero byte.
  const odd = (stringEnd - stringStart) % 2;
  let text = odd ? String.fromCharCode(strings[stringStart]) : "";
  for (let at = stringStart + odd; at < stringEnd; at += 2) {
    text += String.fromCharCode((strings[at] << 8) | strings[at + 1]);
  }
  return text;
}

function readMappings(lexer: Lexer, cmap: CMap, ranges: boolean): void {
  while (lexer.next() === STRING) {
    const first = codeAt(lexer);
    if (ranges && lexer.next() !== STRING) return;
    const last = ranges ? codeAt(lexer) : first;
    const token = lexer.next();
    if (token === ARRAY_OPEN) {
      for (let code = first; ; code++) {
        const value = destination(lexer, lexer.next());
        if (value === undefined) break;
        if (code <= last) cmap.add(code, code, value);
      }
    } else {
      const value = destination(lexer, token);
      if (value !== undefined) cmap.add(first, last, value);
    }
  }
}

function readCodeSpaces(lexer: Lexer, cmap: CMap): void {
  while (lexer.next() === STRING) {
    const low = lexer.takeString();
    if (lexer.next() !== STRING) return;
    const high = lexer.takeString();
    const sound = low.length === high.length && low.length >= 1 && low.length <= 4;
    if (sound && cmap.codeSpaces.length < 256) cmap.codeSpaces.push({ low, high });
  }
}

export function parseCMap(bytes: Uint8Array): CMap {
  const cmap = new CMap();
  const lexer = new Lexer(bytes);
  let name = "";
  for (let token = lexer.next(); token !== END; token = lexer.next()) {
    if (token === NAME) name = lexer.word();
    else if (token === NUMBER && name === "WMode") {
      cmap.vertical = lexer.number === 1;
      name = "";
    } else if (token === STRING) {
      const string = lexer.takeString();
      if (name === "Ordering") cmap.ordering = Buffer.from(string).toString("latin1");
    } else if (token === KEYWORD) {
      const word = lexer.word();
      if (word === "usecmap") cmap.use(predefinedCMap(name));
      else if (word === "begincodespacerange") readCodeSpaces(lexer, cmap);
      else if (word === "beginbfchar" || word === "begincidchar") readMappings(lexer, cmap, false);
      else if (word === "beginbfrange" || word === "begincidrange") readMappings(lexer, cmap, true);
    }
  }
  return cmap;
}

function identity(vertical: boolean): CMap {
  const cmap = new CMap();
  cmap.vertical = vertical;
  cmap.codeSpaces.push({ low: Uint8Array.of(0, 0), high: Uint8Array.of(255, 255) });
  cmap.add(0, 0xffff, 0);
  return cmap;
}

function shippedCMap(name: string): Buffer | undefined {
  try {
    return machine.readShipped(`data/fonts/cmaps/${name}.br`);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENAMETOOLONG") return undefined;
    throw error;
  }
}

/** One of the CMaps of Table 116, or one from a collection's CIDs to Unicode, such as `Adobe-Japan1-UCS2`. */
export const predefinedCMap = memoize((name: string): CMap | undefined => {
  if (/^Identity(-[HV])?$/.test(name)) return identity(name.endsWith("V"));
  const bytes = /^[\w-]+$/.test(name) ? shippedCMap(name) : undefined;
  if (!bytes) return undefined;
  const cmap = parseCMap(new Uint8Array(bytes));
  cmap.name = name;
  return cmap;
});

const readPlainCMap = recalling((stream) => parseCMap(stream.decode()));

/** The CMap that a font's Encoding or ToUnicode names or holds. */
export function loadCMap(value: PdfValue, depth = 0): CMap | undefined {
  if (typeof value === "string") return predefinedCMap(value);
  if (!(value instanceof PdfStream) || depth > MOST_PARENTS) return undefined;
  if (!value.entries.has("WMode") && !value.entries.has("UseCMap")) return readPlainCMap(value);
  const cmap = parseCMap(value.decode());
  cmap.vertical ||= value.number("WMode") === 1;
  cmap.use(loadCMap(value.get("UseCMap"), depth + 1));
  return cmap;
}
