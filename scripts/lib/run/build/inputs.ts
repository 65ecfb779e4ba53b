import { hasUnreadableName, listFiles, NOT_UTF8 } from "../../base/files.ts";
import { ORIGIN_SUFFIX } from "../../web/rdf/origin.ts";
import { sourceFinder, splitExtension } from "../cli/source-file.ts";
import { INPUT } from "./folders.ts";
import type { FileHasher } from "./hasher.ts";
import { digest } from "./signatures.ts";

/** A PDF or a web page in `input/`. */
export interface Input {
  /** NAME: its path below `input/`, without the extension. */
  name: string;
  /** Its path below `input/`. */
  file: string;
  /** A short name that is safe in any file system, for its intermediates. */
  id: string;
  /** The source text beside a PDF, as a path below `input/`. */
  source: string | undefined;
  // Hashes of the file, its source text and the record of its origin; empty for what is absent.
  hash: string;
  sourceHash: string;
  originHash: string;
  encrypted: boolean;
}

export interface Inputs {
  pdfs: Input[];
  pages: Input[];
  /** Lines that name the other files, and say why each is no input. */
  passedOver: string[];
}

const PAGES = ["xhtml", "html", "htm"];
/** What file managers, git and downloads in progress leave about. */
const SYSTEM_FILE = /(^|\/)(\._[^/]*|\.DS_Store|\.git\w*|Thumbs\.db|desktop\.ini)$|\.glyphmend-tmp$/;
const MOST_NAMED = 20;

function whyPassedOver(file: string): string {
  if (hasUnreadableName(file)) return NOT_UTF8;
  if (/(^|\/)\./.test(file)) return "its name starts with a dot. Rename it to have it read.";
  if (/\.xml$/i.test(file)) return "no PDF beside it has its name. Name it as the PDF whose text it is.";
  if (file.endsWith(ORIGIN_SUFFIX)) return "the file that it tells of is gone. Remove it.";
  return "it is no file whose name ends in .pdf, .html, .htm or .xhtml. Unpack, convert or rename it.";
}

function tellPassedOver(files: string[]): string[] {
  return [...Map.groupBy(files, whyPassedOver)].flatMap(([why, alike]) => [
    ...alike.slice(0, MOST_NAMED).map((file) => `${INPUT}/${file}: passed over: ${why}`),
    ...(alike.length > MOST_NAMED ? [`${alike.length - MOST_NAMED} more files were passed over for that reason.`] : []),
  ]);
}

export function pdfPaths(): string[] {
  return listFiles(INPUT)
    .filter((file) => /\.pdf$/i.test(file))
    .map((file) => `${INPUT}/${file}`);
}

/** `isWanted` picks inputs by id, and the others are not read. */
export function findInputs(hasher: FileHasher, isWanted: (id: string) => boolean = () => true): Inputs {
  const unlisted: string[] = [];
  const files = listFiles(INPUT, (path) => unlisted.push(path));
  const present = new Set(files);
  const split = files.map((file) => ({ file, id: digest(file), ...splitExtension(file) }));
  const sourceOf = sourceFinder(files);
  const hashOf = (file: string | undefined): string =>
    file && present.has(file) ? hasher.state(`${INPUT}/${file}`).hash : "";
  const describe = ({ file, name, id }: Pick<Input, "file" | "name" | "id">, source?: string): Input => {
    const { hash, encrypted } = hasher.state(`${INPUT}/${file}`);
    return {
      name,
      file,
      id,
      source,
      hash,
      sourceHash: hashOf(source),
      originHash: hashOf(file + ORIGIN_SUFFIX),
      encrypted,
    };
  };
  const documents = split.filter(({ extension }) => extension === "pdf" || PAGES.includes(extension));
  const used = new Set(
    documents.flatMap(({ file, extension }) => [file, file + ORIGIN_SUFFIX, extension === "pdf" && sourceOf(file)]),
  );
  const unused = [...unlisted.sort(), ...files.filter((file) => !used.has(file))];
  return {
    passedOver: tellPassedOver(unused.filter((file) => !SYSTEM_FILE.test(file))),
    pdfs: split
      .filter(({ id, extension }) => extension === "pdf" && isWanted(id))
      .map((pdf) => describe(pdf, sourceOf(pdf.file))),
    pages: split.filter(({ id, extension }) => PAGES.includes(extension) && isWanted(id)).map((page) => describe(page)),
  };
}
