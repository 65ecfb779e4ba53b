import { findPackageJSON } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const ROOT = dirname(findPackageJSON(import.meta.url) as string);

/** A file that ships with the package, such as `packagePath("templates", "font.hbs")`. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** A file in the user's cache, for what is slow to compute and belongs to no one work directory. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "glyphmend", ...parts);
}
