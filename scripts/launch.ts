// Starts one of the compiled programs from the bytecode that build.ts made, which takes a third off a short run.
// Another version of Node refuses the bytecode, and compiles the program as usual.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { isMainThread } from "node:worker_threads";

/** Most runs take a second or two, and V8's optimiser would use as much again on inlining. Bytecode records the flags. */
export function tuneEngine(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
}

/** `bundle` is a function of `require`, a dynamic `import` and its own path. */
export function launch(bundle: string): void {
  if (isMainThread) tuneEngine();
  const load = createRequire(bundle);
  // The bundle takes what `require` gives for a package's default export, which an ES module keeps apart.
  const required = (name: string): unknown => {
    const loaded = load(name);
    return loaded[Symbol.toStringTag] === "Module" && typeof loaded.default === "function" ? loaded.default : loaded;
  };
  const script = new Script(readFileSync(bundle, "utf8"), {
    filename: bundle,
    cachedData: readFileSync(`${bundle}.v8`),
  });
  script.runInThisContext()(required, (name: string) => import(name), bundle);
}
