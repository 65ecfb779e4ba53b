// The word list inside a Tesseract language file, which is a graph of letters (its src/dict/dawg.h describes the edges).
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tesseractPaths } from "./installation.ts";

/** Places in the file's table of contents (TessdataType in src/ccutil/tessdatamanager.h). */
const WORD_GRAPH = 19;
const CHARACTERS = 21;
const GRAPH_MAGIC = 42;
const GRAPH_HEADER_BYTES = 10;
const LAST_EDGE = 1;
const ENDS_WORD = 4;

/** Where some letters lead: `node` is negative if no word goes on from here. */
export interface Place {
  node: number;
  endsWord: boolean;
}

export const START: Place = { node: 0, endsWord: false };

export class WordList {
  private readonly edges: Buffer;
  /** All that the language can write, in words or not. */
  readonly letters: string[];
  private readonly letterRange: number;
  private readonly nodes = new Map<number, Map<string, Place>>();

  constructor(graph: Buffer, letters: string[]) {
    this.edges = graph.subarray(GRAPH_HEADER_BYTES);
    this.letters = letters;
    this.letterRange = 2 ** Math.ceil(Math.log2(graph.readInt32LE(2) + 1));
  }

  /** Each letter that may come next, with where it leads. */
  from({ node }: Place): ReadonlyMap<string, Place> {
    let next = this.nodes.get(node);
    if (next) return next;
    next = new Map();
    for (let edge = node, flags = 0; edge >= 0 && 8 * edge + 8 <= this.edges.length && !(flags & LAST_EDGE); edge++) {
      const record = this.edges.readUIntLE(8 * edge, 6);
      const rest = Math.floor(record / this.letterRange);
      flags = rest % 8;
      next.set(this.letters[record % this.letterRange] ?? "", {
        node: Math.floor(rest / 8) || -1,
        endsWord: (flags & ENDS_WORD) > 0,
      });
    }
    this.nodes.set(node, next);
    return next;
  }

  /** Follows the text as far as some word does. `length` counts the characters followed. */
  follow(text: string, start: Place = START): Place & { length: number } {
    let [place, length] = [start, 0];
    for (let next: Place | undefined; length < text.length; length++) {
      next = this.from(place).get(text[length]);
      if (!next) break;
      place = next;
    }
    return { ...place, length };
  }
}

/** Undefined where the language has no word list, or lies where we do not look. */
export function readWordList(language: string): WordList | undefined {
  const path = tesseractPaths()
    .map((folder) => join(folder, `${language}.traineddata`))
    .find(existsSync);
  const file = path ? readFileSync(path) : Buffer.alloc(0);
  if (file.length < 12 + 8 * CHARACTERS || file.readInt32LE() <= CHARACTERS) return undefined;
  const [graph, characters] = [WORD_GRAPH, CHARACTERS].map((part) => {
    const offset = Number(file.readBigInt64LE(4 + 8 * part));
    return file.subarray(offset > 0 ? offset : file.length);
  });
  if (graph.length < GRAPH_HEADER_BYTES || graph.readInt16LE() !== GRAPH_MAGIC) return undefined;
  // A line with the count, then one for each character, which it starts with.
  const count = graph.readInt32LE(2);
  const lines = characters.toString("utf8", 0, Math.max(0, 200 * count)).split("\n");
  return new WordList(
    graph,
    lines.slice(1, count + 1).map((line) => line.split(" ")[0]),
  );
}
