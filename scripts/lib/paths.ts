import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Both scripts/lib/ and the compiled dist/*/ lie two folders below the package's root.
const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** True under tsx, false in the compiled package. */
export const FROM_SOURCE: boolean = import.meta.url.endsWith(".ts");

/** A file that ships with the package, such as `packagePath("templates", "font.hbs")`. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** A file in the user's cache, for what is slow to compute and belongs to no one work directory. */
export function cachePath(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "glyphmend", ...parts);
}
