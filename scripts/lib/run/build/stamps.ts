// The stamps that let make/run.sh see, without starting Node, that there is nothing to do.
import { existsSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { writeAtomic } from "../../base/files.ts";
import { BUILD, LOOK, OUT, RUNS, VALID } from "./folders.ts";

const STAMPS = `${BUILD}/stamps`;

/** Any input that changes after this moment makes the run stale, even while it is still going. */
export function stampStart(): void {
  clearStamps();
  writeAtomic(`${STAMPS}/started`, process.env.GLYPHMEND_SETTINGS ?? "");
}

export function clearStamps(): void {
  rmSync(`${STAMPS}/finished`, { force: true });
}

/** Lists paths for run.sh to watch: `-` must stay absent, `<` is an input and `>` an output. */
export function watchList(paths: readonly string[], mark: "<" | ">"): string {
  return paths.map((path) => `${existsSync(path) ? mark : "-"}${isAbsolute(path) ? "" : "./"}${path}\n`).join("");
}

export function stampFinish(stages: readonly string[], inputs: string, summary: string): void {
  writeAtomic(
    `${STAMPS}/watched`,
    inputs + watchList([OUT, LOOK, VALID, RUNS, `${BUILD}/fonts`, `${BUILD}/glyphs`], ">"),
  );
  writeAtomic(`${STAMPS}/summary`, summary);
  writeAtomic(`${STAMPS}/finished`, `${stages.join(" ")}\n`);
}
