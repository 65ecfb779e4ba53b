// Starts one of the compiled programs from the bytecode that build.ts made, which takes a third off a short run.
// Another version of Node refuses the bytecode, and compiles the program as usual.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** A file of a program as the function that is compiled. */
export function wrapped(code: string): string {
  return `(function (exports, require, __import, __url) {${code}\n})`;
}

export function launch(folder: string, main: string): void {
  const url = pathToFileURL(join(folder, main)).href;
  const loadPackage = createRequire(url);
  const files = new Map<string, object>();
  const loadFile = (filename: string): object => {
    let exports = files.get(filename);
    if (exports) return exports;
    exports = {};
    files.set(filename, exports);
    const cachedData = readFileSync(`${filename}.v8`);
    const script = new Script(wrapped(readFileSync(filename, "utf8")), { filename, cachedData });
    script.runInThisContext()(exports, load, (name: string) => import(name), url);
    return exports;
  };
  const load = (name: string): unknown => {
    if (name.startsWith("./")) return loadFile(join(folder, name));
    const loaded = loadPackage(name);
    // The program takes what `require` gives for a package's default export, which an ES module keeps apart.
    return loaded[Symbol.toStringTag] === "Module" && typeof loaded.default === "function" ? loaded.default : loaded;
  };
  loadFile(join(folder, main));
}
