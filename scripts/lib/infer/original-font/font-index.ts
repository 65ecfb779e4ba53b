// The box of every glyph of every font in a folder: enough to tell which few fonts are worth opening.
import { machine } from "#machine";
import { Cache } from "../../base/cache.ts";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { Face, type Variations } from "../../read/opentype/face.ts";
import { listFontFiles } from "../../read/opentype/font-files.ts";
import { namedInstances, postScriptName } from "../../read/opentype/instances.ts";
import { faceCount, readTables, tagAt } from "../../read/opentype/sfnt.ts";
import { isTooLargeToDraw, likelyBoxes } from "./boxes.ts";

/** Where a font is: one of a file's, at one point of its design space. */
export interface FacePlace {
  path: string;
  index: number;
  variations?: Variations;
}

export interface IndexedFace extends FacePlace {
  name: string;
  variable: boolean;
  /** See boxes.ts. */
  boxes: Int16Array;
}

interface IndexedFile {
  /** Changes whenever the file does. */
  identity: string;
  /** Undefined for an East Asian font that no document has needed yet. */
  faces: IndexedFace[] | undefined;
  isEastAsian?: boolean;
  problem?: string;
}

type FolderIndex = Map<string, IndexedFile>;

/** The glyphs that the named instances of one font may have between them. */
const MOST_INSTANCE_GLYPHS = 60_000;
/** Fonts of a collection have the same outlines only if they share all of these. */
const OUTLINE_TABLES = ["glyf", "loca", "gvar", "CFF ", "CFF2"];

const loaded = new Map<string, FolderIndex>();

const INDEXES = new Cache<FolderIndex>("font-index");
const COMPILED = new Cache<Uint8Array>("ttx");
const { relative, resolve } = machine.path;

async function unpackWoff2(bytes: Uint8Array): Promise<Uint8Array> {
  const { default: decompress } = await import("woff2-encoder/decompress");
  return decompress(bytes).catch(() => {
    throw new InputError("it is a damaged WOFF2 font");
  });
}

/** A font file's bytes as `readTables` takes them: a WOFF2 font is unpacked, and a .ttx dump compiled. */
async function readFontFile(path: string): Promise<Uint8Array> {
  const bytes = machine.files.read(path);
  if (tagAt(bytes, 0) === "wOF2") return unpackWoff2(bytes);
  if (!/\.ttx$/i.test(path)) return bytes;
  const { compileTtx } = await import("../../read/opentype/ttx/compile.ts");
  return COMPILED.getOrCompute([bytes], () => compileTtx(bytes));
}

export async function openPlace({ path, index, variations }: FacePlace): Promise<Face> {
  return new Face(readTables(await readFontFile(path), index), variations);
}

export function indexFace(face: Face, place: FacePlace, boxes = likelyBoxes(face)): IndexedFace {
  return { ...place, name: postScriptName(face.tables), variable: face.tables.has("fvar"), boxes };
}

/** CFF records no boxes, so each of such a font's glyphs must be drawn, which takes a second. */
function isEastAsian(bytes: Uint8Array): boolean {
  using face = new Face(readTables(bytes, 0));
  return !face.tables.has("glyf") && isTooLargeToDraw(face);
}

async function indexFile(path: string, withEastAsian: boolean): Promise<Omit<IndexedFile, "identity">> {
  const bytes = await readFontFile(path);
  const found = { isEastAsian: isEastAsian(bytes), faces: undefined };
  return found.isEastAsian && !withEastAsian ? found : { ...found, faces: facesIn(bytes, path) };
}

function facesIn(bytes: Uint8Array, path: string): IndexedFace[] {
  const faces: IndexedFace[] = [];
  // The fonts of a CJK collection share one table of outlines.
  const measured = new Map<string, Int16Array>();
  for (let index = 0; index < faceCount(bytes); index++) {
    const tables = readTables(bytes, index);
    const instances = namedInstances(tables).slice(0, MOST_INSTANCE_GLYPHS / new Face(tables).glyphCount);
    for (const variations of [undefined, ...instances]) {
      const face = new Face(tables, variations);
      const places = OUTLINE_TABLES.map((tag) => tables.get(tag)?.byteOffset);
      const key = JSON.stringify([places, face.glyphCount, face.unitsPerEm, variations]);
      measured.set(key, measured.get(key) ?? likelyBoxes(face));
      faces.push(indexFace(face, { path, index, ...(variations && { variations }) }, measured.get(key)));
      face.destroy();
    }
  }
  if (!faces.some(({ boxes }) => boxes.some(Boolean))) throw new InputError("it has no outlines that can be read");
  return faces;
}

async function indexFolder(folder: string, withEastAsian: boolean): Promise<FolderIndex> {
  const paths = listFontFiles([folder]);
  const index: FolderIndex = new Map();
  if (paths.length === 0) return index;
  const known: FolderIndex = loaded.get(folder) ?? INDEXES.get([folder]) ?? new Map();
  let changed = known.size !== paths.length;
  for (const path of paths) {
    const stat = statOf(path);
    const identity = `${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`;
    let entry = known.get(path);
    if (entry?.identity !== identity || (withEastAsian && !entry.faces)) {
      changed = true;
      entry = await indexFile(path, withEastAsian).then(
        (found) => ({ identity, ...found }),
        // A system error's message would hold the absolute path.
        (error) => ({ identity, faces: [], problem: codeOf(error) ?? messageOf(error) }),
      );
    }
    index.set(path, entry);
  }
  loaded.set(folder, index);
  if (changed) INDEXES.set([folder], index);
  return index;
}

/** The fonts of the folders in order, and a note on each file that is damaged. Only new and changed files are read. */
export async function indexFolders(
  folders: readonly string[],
  withEastAsian = true,
): Promise<{ faces: IndexedFace[]; notes: string[] }> {
  const faces: IndexedFace[] = [];
  const notes: string[] = [];
  for (const folder of new Set(folders.filter(Boolean).map((each) => resolve(each)))) {
    for (const [path, file] of await indexFolder(folder, withEastAsian)) {
      if (withEastAsian || !file.isEastAsian) faces.push(...(file.faces ?? []));
      if (!file.problem) continue;
      const name = relative(folder, path) || relative(resolve(folder, ".."), path);
      notes.push(`the font ${name} cannot be read and was passed over (${file.problem}). Replace it or take it out.`);
    }
  }
  return { faces, notes };
}
