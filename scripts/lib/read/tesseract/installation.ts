// Where Tesseract lies, found without starting it.
import { machine } from "#machine";
import { statOf } from "../../base/files.ts";

/** Where Debian, Fedora, Arch, Homebrew and conda put the languages, below the program's prefix. */
const DATA_FOLDERS = [
  "share/tesseract-ocr/5/tessdata",
  "share/tesseract-ocr/4.00/tessdata",
  "share/tesseract/tessdata",
  "share/tessdata",
];

const EXECUTABLE = 0o111;
const { delimiter, dirname, join } = machine.path;

/** As a shell does, it passes over a folder that cannot be searched and a file that cannot be run. */
export function findTesseract(): string | undefined {
  return (machine.variable("PATH") ?? "")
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
  const prefixes = [program, machine.files.realPath(program)].map((path) => dirname(dirname(path)));
  const usual = prefixes.flatMap((prefix) => DATA_FOLDERS.map((folder) => join(prefix, folder)));
  const chosen = machine.variable("TESSDATA_PREFIX");
  const folders = chosen ? [chosen] : usual;
  const all = folders.flatMap((folder) => [folder, join(folder, "script")]);
  return [program, ...new Set(all.filter((folder) => statOf(folder)?.isDirectory()))];
}

/** Text that changes when the program or its languages do. Empty if it is not installed. */
export function tesseractSignature(): string {
  const [program, ...folders] = tesseractPaths();
  if (!program) return "";
  const languages = folders
    .flatMap((folder) => machine.files.list(folder).map(({ name }) => join(folder, name)))
    .filter((path) => path.endsWith(".traineddata"));
  return [program, ...languages.sort()]
    .map((path) => {
      const stats = statOf(path);
      return `${path} ${stats?.size} ${stats?.mtimeMs}`;
    })
    .join("\n");
}
