// The word list inside a Tesseract language file, which is a graph of letters (its src/dict/dawg.h describes the edges).
import { machine } from "#machine";
import { statOf } from "../../base/files.ts";
import { tesseractPaths } from "../../read/tesseract/installation.ts";
import { plainSpelling } from "../../unicode/spelling.ts";

/** Places in the file's table of contents (TessdataType in src/ccutil/tessdatamanager.h). */
const WORD_GRAPH = 19;
const CHARACTERS = 21;
const GRAPH_MAGIC = 42;
const GRAPH_HEADER_BYTES = 10;
const LAST_EDGE = 1;
const ENDS_WORD = 4;

/** The rest of an edge's letter, and the node that the edge leads to; -1 if no word goes on from there. */
interface Edge {
  rest: string;
  node: number;
  endsWord: boolean;
}

/**
 * Where some characters lead. One letter of the graph may be several characters, such as a virama with the consonant
 * that it subjoins, so they may end within an edge, and on several edges at once.
 */
export interface Place {
  edges: Edge[];
  endsWord: boolean;
  /** Filled in when first asked for. */
  next?: Map<string, Place>;
}

export class WordList {
  readonly start: Place = { edges: [{ rest: "", node: 0, endsWord: false }], endsWord: false };
  /** All that the language can write, in words or not, without the joiners that draw nothing. */
  readonly letters: string[];
  /** The letters that are a virama and a consonant. */
  private readonly subjoined: string[];
  /** The number of its edges, which grows with that of its words. */
  readonly size: number;
  private readonly records: Buffer;
  private readonly letterRange: number;

  constructor(graph: Buffer, letters: string[]) {
    this.size = graph.readInt32LE(6);
    this.records = graph.subarray(GRAPH_HEADER_BYTES);
    this.letters = letters.map((letter) => plainSpelling(letter).normalize());
    this.subjoined = this.letters.filter((letter) => /^\p{M}\p{L}$/u.test(letter));
    this.letterRange = 2 ** Math.ceil(Math.log2(graph.readInt32LE(2) + 1));
  }

  /** False for a subjoined consonant in a list that has those as letters: it lacks the rare ones, and their words. */
  judges(text: string): boolean {
    return !this.subjoined.some((letter) => text.includes(letter));
  }

  private edgesOf(node: number): Edge[] {
    const edges: Edge[] = [];
    for (let at = 8 * node, flags = 0; at >= 0 && at + 8 <= this.records.length && !(flags & LAST_EDGE); at += 8) {
      const record = this.records.readUIntLE(at, 6);
      const above = Math.floor(record / this.letterRange);
      flags = above % 8;
      const rest = this.letters[record % this.letterRange];
      if (rest) edges.push({ rest, node: Math.floor(above / 8) || -1, endsWord: (flags & ENDS_WORD) > 0 });
    }
    return edges;
  }

  /** Each character that may come next, with where it leads. */
  from(place: Place): ReadonlyMap<string, Place> {
    if (place.next) return place.next;
    place.next = new Map();
    const nodes = new Set(place.edges.flatMap(({ rest, node }) => (rest ? [] : node)));
    const within = place.edges.filter(({ rest }) => rest);
    for (const edge of [...within, ...[...nodes].flatMap((node) => this.edgesOf(node))]) {
      const reached = place.next.get(edge.rest[0]) ?? { edges: [], endsWord: false };
      place.next.set(edge.rest[0], reached);
      reached.edges.push({ ...edge, rest: edge.rest.slice(1) });
      reached.endsWord ||= edge.endsWord && edge.rest.length === 1;
    }
    return place.next;
  }

  /** Follows the text as far as some word does. `length` counts the characters followed. */
  follow(text: string, start = this.start): { place: Place; length: number } {
    let [place, length] = [start, 0];
    for (let next: Place | undefined; length < text.length; length++) {
      next = this.from(place).get(text[length]);
      if (!next) break;
      place = next;
    }
    return { place, length };
  }
}

/** Undefined where the language has no word list, or lies where we do not look. */
export function readWordList(language: string): WordList | undefined {
  const path = tesseractPaths()
    .map((folder) => machine.path.join(folder, `${language}.traineddata`))
    .find(statOf);
  if (!path) return undefined;
  // Most of the file is the model, which is not read.
  const size = statOf(path)?.size ?? 0;
  const contents = machine.files.readPart(path, 0, 12 + 8 * CHARACTERS);
  if (contents.length < 12 + 8 * CHARACTERS || contents.readInt32LE() <= CHARACTERS) return undefined;
  const read = (part: number, length: number): Buffer => {
    const offset = Number(contents.readBigInt64LE(4 + 8 * part));
    const start = offset > 0 ? Math.min(offset, size) : size;
    return machine.files.readPart(path, start, Math.max(0, Math.min(length, size - start)));
  };
  const header = read(WORD_GRAPH, GRAPH_HEADER_BYTES);
  if (header.length < GRAPH_HEADER_BYTES || header.readInt16LE() !== GRAPH_MAGIC) return undefined;
  const [count, edges] = [header.readInt32LE(2), Math.max(0, header.readInt32LE(6))];
  // A line with the count, then one for each character, which it starts with.
  const lines = read(CHARACTERS, 200 * count)
    .toString()
    .split("\n");
  return new WordList(
    read(WORD_GRAPH, GRAPH_HEADER_BYTES + 8 * edges),
    lines.slice(1, count + 1).map((line) => line.split(" ")[0]),
  );
}
