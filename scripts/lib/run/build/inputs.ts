import { listFiles } from "../../base/files.ts";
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

const PAGES = ["xhtml", "html", "htm"];

export function pdfPaths(): string[] {
  return listFiles(INPUT)
    .filter((file) => /\.pdf$/i.test(file))
    .map((file) => `${INPUT}/${file}`);
}

/** `isWanted` picks inputs by id, and the others are not read. */
export function findInputs(
  hasher: FileHasher,
  isWanted: (id: string) => boolean = () => true,
): { pdfs: Input[]; pages: Input[] } {
  const files = listFiles(INPUT);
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
  return {
    pdfs: split
      .filter(({ id, extension }) => extension === "pdf" && isWanted(id))
      .map((pdf) => describe(pdf, sourceOf(pdf.file))),
    pages: split.filter(({ id, extension }) => PAGES.includes(extension) && isWanted(id)).map((page) => describe(page)),
  };
}
