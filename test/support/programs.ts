import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Options for a test that needs optional programs. CI installs them all, so there nothing is skipped. */
export function needs(...programs) {
  const missing = programs.filter((name) => !findProgram(name));
  return { skip: missing.length > 0 && !process.env.CI && `needs ${missing.join(", ")}` };
}

const scratchRoot = mkdtempSync(join(tmpdir(), "glyphmend-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new empty folder that is removed when the tests end. */
export function scratch() {
  return mkdtempSync(join(scratchRoot, "t"));
}

/** Arguments for Node that run the command from source. */
export const GLYPHMEND = [join(ROOT, "scripts/bin/glyphmend.ts")];
