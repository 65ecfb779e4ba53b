// Compiles the package: the programs into dist/js/, and the library into dist/library/.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { tuneEngine } from "./scripts/launch.ts";
import { listFiles } from "./scripts/lib/files.ts";

const PROGRAMS = ["glyphmend", "mapPdfToXml", "run-stages", "doctor", "worker", "serve-worker"];
const COMMON: BuildOptions = { bundle: true, platform: "node", target: "node20.19", packages: "external" };

/** Code run from bytecode cannot use `import()`, so the launcher lends it its own. */
const lentImport: Plugin = {
  name: "lent-import",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(?<!typeof )\bimport\((?="[^.])/g, "__import("),
      loader: "ts",
    }));
  },
};

function writeBytecode(bundle: string): void {
  // V8 compiles a function when it is first called, unless told otherwise.
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle });
  setFlagsFromString("--lazy");
  writeFileSync(`${bundle}.v8`, script.createCachedData());
}

tuneEngine();
for (const folder of ["dist/js", "dist/library"]) rmSync(folder, { recursive: true, force: true });

await build({ ...COMMON, entryPoints: ["scripts/index.ts"], outdir: "dist/library", format: "esm", splitting: true });

// A program is one file: Node's loader takes about a millisecond for each.
await build({
  ...COMMON,
  entryPoints: PROGRAMS.map((name) => `scripts/${name}.ts`),
  outdir: "dist/js",
  entryNames: "[name].bundle",
  format: "cjs",
  minifySyntax: true,
  plugins: [lentImport],
  define: { "import.meta.url": "__url", "import.meta.resolve": "undefined" },
  banner: {
    js: '(function (require, __import, __path) { "use strict"; const __url = require("node:url").pathToFileURL(__path).href;',
  },
  footer: { js: "})" },
});
for (const name of PROGRAMS) {
  writeBytecode(`dist/js/${name}.bundle.js`);
  const contents = `#!/usr/bin/env node\nimport { launch } from "./scripts/launch.ts";\nlaunch(__dirname + "/${name}.bundle.js");`;
  await build({ ...COMMON, stdin: { contents, resolveDir: "." }, outfile: `dist/js/${name}.js`, format: "cjs" });
}
writeFileSync("dist/js/package.json", '{ "type": "commonjs" }\n');

// Work directories rebuild what they hold when this changes.
const hash = createHash("sha256").update(readFileSync("package.json"));
for (const folder of ["scripts", "templates", "maps", "data"]) {
  for (const path of listFiles(folder)) hash.update(path).update(readFileSync(`${folder}/${path}`));
}
writeFileSync("dist/build-id", `${hash.digest("hex").slice(0, 16)}\n`);
