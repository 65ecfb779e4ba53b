import { machine } from "#machine";
import { listFiles, statOf } from "../../base/files.ts";
import { FONT_FILE } from "./font-endings.ts";

/** The font files in and below each folder: folder after folder, sorted within each. A file stands for itself. */
export function listFontFiles(folders: readonly string[]): string[] {
  const paths = folders.flatMap((folder) =>
    statOf(folder)?.isFile() ? [folder] : listFiles(folder).map((file) => machine.path.join(folder, file)),
  );
  return [...new Set(paths.filter((path) => FONT_FILE.test(path)))];
}

export const { systemFontFolders } = machine;
