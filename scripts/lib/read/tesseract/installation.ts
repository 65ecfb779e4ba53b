// Where Tesseract lies, found without starting it.
import { readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { statOf } from "../../base/files.ts";

/** Where Debian, Fedora, Arch, Homebrew and conda put the languages, below the program's prefix. */
const DATA_FOLDERS = [
  "share/tesseract-ocr/5/tessdata",
  "share/tesseract-ocr/4.00/tessdata",
  "share/tesseract/tessdata",
  "share/tessdata",
];

const EXECUTABLE = 0o111;

/** As a shell does, it passes over a folder that cannot be searched and a file that cannot be run. */
export function findTesseract(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, "tesseract"))
    .find((path) => {
      const stats = statOf(path);
      return stats?.isFile() && stats.mode & EXECUTABLE;
    });
}

/** The program and the folders that hold its languages; none if it is not installed. */
export function tesseractPaths(): string[] {
  const program = findTesseract();
  if (!program) return [];
  const prefixes = [program, realpathSync(program)].map((path) => dirname(dirname(path)));
  const usual = prefixes.flatMap((prefix) => DATA_FOLDERS.map((folder) => join(prefix, folder)));
  const folders = process.env.TESSDATA_PREFIX ? [process.env.TESSDATA_PREFIX] : usual;
  const all = folders.flatMap((folder) => [folder, join(folder, "script")]);
  return [program, ...new Set(all.filter((folder) => statOf(folder)?.isDirectory()))];
}

/** Text that changes when the program or its languages do. Empty if it is not installed. */
export function tesseractSignature(): string {
  const [program, ...folders] = tesseractPaths();
  if (!program) return "";
  const languages = folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".traineddata"));
  return [program, ...languages.sort()]
    .map((path) => {
      const stats = statOf(path);
      return `${path} ${stats?.size} ${stats?.mtimeMs}`;
    })
    .join("\n");
}
