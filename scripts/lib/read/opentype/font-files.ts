import { homedir } from "node:os";
import { join } from "node:path";
import { listFiles, statOf } from "../../base/files.ts";

const FONT_FILE = /\.(ttf|otf|ttc|otc|woff2?|ttx)$/i;

/** The font files in and below each folder: folder after folder, sorted within each. A file stands for itself. */
export function listFontFiles(folders: readonly string[]): string[] {
  const paths = folders.flatMap((folder) =>
    statOf(folder)?.isFile() ? [folder] : listFiles(folder).map((file) => join(folder, file)),
  );
  return [...new Set(paths.filter((path) => FONT_FILE.test(path)))];
}

/** Where this system keeps its fonts. Some of the folders may not exist. */
export function systemFontFolders(): string[] {
  const home = homedir();
  if (process.platform === "darwin") return [join(home, "Library/Fonts"), "/Library/Fonts", "/System/Library/Fonts"];
  if (process.platform === "win32") {
    return [join(home, "AppData/Local/Microsoft/Windows/Fonts"), join(process.env.WINDIR ?? "C:\\Windows", "Fonts")];
  }
  const data = process.env.XDG_DATA_HOME || join(home, ".local/share");
  return [join(data, "fonts"), join(home, ".fonts"), "/usr/local/share/fonts", "/usr/share/fonts"];
}
