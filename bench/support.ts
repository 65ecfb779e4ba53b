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

/** The user and system time of a command, with its threads and children, and its peak memory. */
export function usage(command: string[], variables: Record<string, string> = {}): { cpu: number; megabytes: number } {
  const { status, stderr } = spawnSync("/usr/bin/time", ["-f", "%U %S %M", ...command], {
    encoding: "utf8",
    env: { ...process.env, ...variables },
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  const [user, system, kilobytes] = stderr.trim().split("\n").at(-1)?.split(" ").map(Number) ?? [];
  return { cpu: user + system, megabytes: Math.round(kilobytes / 1024) };
}

const LANGUAGES =
  `ar ara bn ben bo bod cs ces el ell en eng fa fas fr fra gu guj he heb hi hin hy hye km khm kn kan ml mal mr mar
  my mya ne nep or ori pa pan pl pol ru rus sa san si sin ta tam te tel th tha ur urd vi vie zh chi_sim`.split(/\s+/);

/** Tesseract's name for the language whose ISO 639-1 code a document's name starts with. */
export function languageOf(document: string): string {
  return LANGUAGES[LANGUAGES.indexOf(document.slice(0, 2)) + 1];
}
