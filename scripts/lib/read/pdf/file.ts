import { InputError, tooMany } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { isSpace, KEYWORD, Lexer, NUMBER } from "./lexer.ts";
import { type ObjectStore, PdfDict, PdfStream, type PdfValue } from "./objects.ts";
import { parseValue } from "./parser.ts";

/** The cross-reference data does not describe the file; `open.ts` then has it rebuilt. */
export class BrokenStructure extends InputError {
  constructor() {
    super("the PDF's cross-reference table is damaged. Fetch or export the file again.");
  }
}

const FREE = 0;
const STRING_ROOM = new Uint8Array(4096);

interface ObjectStream {
  stream: PdfStream;
  bytes: Uint8Array;
  /** By object number; read when the first object is. */
  offsets?: Map<number, number>;
  /** Whether each key that has been asked about occurs anywhere in it. */
  keys: Map<readonly string[], boolean>;
}

function holdsAny(bytes: Uint8Array, names: readonly string[]): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return names.some((name) => buffer.includes(name));
}

/**
 * The objects of a sound, unencrypted PDF, parsed on demand (ISO 32000-2 §7.5).
 * Reading them here spares most runs the loading of mupdf, and a call into WebAssembly for every key.
 */
export class PdfFile implements ObjectStore {
  readonly bytes: Uint8Array;
  readonly trailer: PdfDict;
  private readonly buffer: Buffer;
  /** By object number: a byte offset, FREE, or minus the number of the object stream that holds it. */
  private readonly places: number[] = [];
  private readonly objects = new Map<number, PdfValue>();
  private readonly objectStreams = new Map<number, ObjectStream>();
  /** How many objects are being read, each for the sake of the one before. */
  private depth = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const found = this.buffer.lastIndexOf("startxref");
    if (found < 0) throw new BrokenStructure();
    const trailers = this.readSections(integer(new Lexer(this.bytes, found + "startxref".length)));
    this.trailer = trailers[0];
    this.objects.clear();
    this.places.forEach((place, number) => {
      if (place > 0) this.openObject(place, number);
    });
  }

  get catalog(): PdfDict {
    const catalog = this.trailer.dict("Root");
    if (!catalog) throw new BrokenStructure();
    return catalog;
  }

  /** The numbers of the objects in use. */
  objectNumbers(): number[] {
    return this.places.flatMap((place, number) => (place === FREE ? [] : number));
  }

  object(number: number): PdfValue {
    const known = this.objects.get(number);
    if (known !== undefined) return known;
    // An object that is needed to read itself is null.
    this.objects.set(number, null);
    try {
      if (++this.depth > LIMITS.objectNesting) throw tooMany("objects that wait on one another", LIMITS.objectNesting);
      const place = this.places[number] ?? FREE;
      let value: PdfValue = null;
      if (place > 0) value = this.readObject(this.openObject(place, number));
      else if (place < 0) value = this.readCompressed(-place, number);
      if (value instanceof PdfDict) value.object = number;
      this.objects.set(number, value);
      return value;
    } catch (error) {
      this.objects.delete(number);
      throw error;
    } finally {
      this.depth--;
    }
  }

  mayHave(number: number, names: readonly string[]): boolean {
    const place = this.places[number] ?? FREE;
    if (place > 0) {
      const end = this.buffer.indexOf("endobj", place);
      return end < 0 || holdsAny(this.buffer.subarray(place, end), names);
    }
    if (place === FREE) return false;
    const { bytes, keys } = this.objectStream(-place);
    return keys.getOrInsertComputed(names, () => holdsAny(bytes, names));
  }

  /** Reads `N G obj`, and checks N if it is known. */
  private openObject(offset: number, number?: number): Lexer {
    const lexer = new Lexer(this.bytes, offset, STRING_ROOM);
    const found = integer(lexer);
    integer(lexer);
    if ((number ?? found) !== found || lexer.next() !== KEYWORD || lexer.bytes[lexer.start] !== 0x6f) {
      throw new BrokenStructure();
    }
    lexer.position = lexer.start + "obj".length;
    return lexer;
  }

  private readObject(lexer: Lexer): PdfValue {
    const value = parseValue(lexer, lexer.next(), this);
    if (!(value instanceof PdfDict) || lexer.next() !== KEYWORD || !lexer.word().startsWith("stream")) return value;
    const bytes = this.bytes;
    let start = lexer.start + "stream".length;
    while (bytes[start] === 32) start++;
    if (bytes[start] === 13) start++;
    if (bytes[start] === 10) start++;
    let end = start + Math.max(0, value.number("Length") ?? 0);
    let after = end;
    while (isSpace(bytes[after])) after++;
    if (this.buffer.toString("latin1", after, after + 9) !== "endstream") end = this.buffer.indexOf("endstream", start);
    return new PdfStream(value.entries, bytes.subarray(start, end < 0 ? bytes.length : end));
  }

  /** §7.5.7 */
  private objectStream(container: number): ObjectStream {
    let found = this.objectStreams.get(container);
    if (!found) {
      const stream = this.object(container);
      if (!(stream instanceof PdfStream)) throw new BrokenStructure();
      found = { stream, bytes: stream.decode(), keys: new Map() };
      this.objectStreams.set(container, found);
    }
    return found;
  }

  private readCompressed(container: number, number: number): PdfValue {
    const held = this.objectStream(container);
    const { stream, bytes } = held;
    if (!held.offsets) {
      const header = new Lexer(bytes);
      const first = stream.number("First") ?? 0;
      held.offsets = new Map();
      for (let i = stream.number("N") ?? 0; i > 0; i--) held.offsets.set(integer(header), first + integer(header));
    }
    const lexer = new Lexer(bytes, held.offsets.get(number) ?? bytes.length, STRING_ROOM);
    return parseValue(lexer, lexer.next(), this);
  }

  /** Reads the chain of sections from the newest, whose entries win (§7.5.6), and returns their trailers. */
  private readSections(newest: number): PdfDict[] {
    const trailers: PdfDict[] = [];
    const offsets = new Set([newest]);
    for (const offset of offsets) {
      const lexer = new Lexer(this.bytes, offset);
      const trailer =
        lexer.next() === KEYWORD && lexer.word() === "xref" ? this.readTable(lexer) : this.readStream(offset);
      trailers.push(trailer);
      const previous = trailer.number("Prev");
      if (previous) offsets.add(previous);
    }
    return trailers;
  }

  /** §7.5.4 */
  private readTable(lexer: Lexer): PdfDict {
    const free: number[] = [];
    while (lexer.next() === NUMBER) {
      const first = lexer.number;
      for (let number = first, end = first + integer(lexer); number < end; number++) {
        const offset = integer(lexer);
        integer(lexer);
        if (lexer.next() !== KEYWORD || number > LIMITS.objectNumber) throw new BrokenStructure();
        if (lexer.packed === 0x6e) this.places[number] ??= offset;
        else free.push(number);
      }
    }
    const trailer = parseValue(lexer, lexer.next(), this);
    if (!(trailer instanceof PdfDict)) throw new BrokenStructure();
    // In a hybrid file the table calls free what its stream holds (§7.5.8.4).
    const hybrid = trailer.number("XRefStm");
    if (hybrid) this.readStream(hybrid);
    for (const number of free) this.places[number] ??= FREE;
    return trailer;
  }

  /** §7.5.8 */
  private readStream(offset: number): PdfDict {
    const stream = this.readObject(this.openObject(offset));
    if (!(stream instanceof PdfStream)) throw new BrokenStructure();
    const widths = stream.numbers("W", 3);
    if (!widths || widths[1] < 1 || widths.some((width) => width < 0 || width > 8)) throw new BrokenStructure();
    const data = stream.decode();
    let at = 0;
    const field = (width: number): number => {
      let value = 0;
      for (let i = 0; i < width; i++) value = value * 256 + data[at++];
      return value;
    };
    const ranges = stream.numbers("Index") ?? [0, stream.number("Size") ?? 0];
    for (let i = 0; i + 1 < ranges.length; i += 2) {
      for (let number = ranges[i]; number < ranges[i] + ranges[i + 1] && at < data.length; number++) {
        if (number < 0 || number > LIMITS.objectNumber) throw tooMany("objects", LIMITS.objectNumber);
        const type = widths[0] ? field(widths[0]) : 1;
        const place = field(widths[1]);
        at += widths[2];
        if (type === 1) this.places[number] ??= place;
        else this.places[number] ??= type === 2 ? -place : FREE;
      }
    }
    return stream;
  }
}

function integer(lexer: Lexer): number {
  if (lexer.next() !== NUMBER || !Number.isInteger(lexer.number) || lexer.number < 0) throw new BrokenStructure();
  return lexer.number;
}
