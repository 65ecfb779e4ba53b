import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packagePath } from "../scripts/lib/base/paths.ts";

if (!process.argv[2]) {
  console.error("Give the folder that holds corpus/ and score/ as the first argument.");
  process.exit(2);
}
export const SHARED: string = resolve(process.argv[2]);

/** The compiled command, which is what an installed package runs. */
export const GLYPHMEND: string = packagePath("dist/js/glyphmend.js");

const scratchRoot = mkdtempSync(join(tmpdir(), "glyphmend-bench-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

export function scratch(): string {
  return mkdtempSync(join(scratchRoot, "b"));
}

export function corpus(...parts: string[]): string {
  return join(SHARED, "corpus", ...parts);
}

/** What `score-KIND.py` prints for a folder of outputs. */
export function score(kind: string, truths: string, outputs: string): string {
  return execFileSync("python3", [join(SHARED, "score", `score-${kind}.py`), truths, outputs], { encoding: "utf8" });
}

/** The median wall time of a command in seconds. `prepare` runs before each try, off the clock. */
export function seconds(command: string[], tries = 5, prepare: () => void = () => {}): number {
  const times = Array.from({ length: tries }, () => {
    prepare();
    const start = performance.now();
    const { status, stderr } = spawnSync(command[0], command.slice(1), { stdio: ["ignore", "ignore", "pipe"] });
    if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
    return (performance.now() - start) / 1000;
  });
  return times.sort((a, b) => a - b)[tries >> 1];
}
