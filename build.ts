// Compiles the package: the programs into dist/js/, and the library into dist/library/.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { type BuildOptions, build, type Plugin } from "rolldown";
import { wrapped } from "./scripts/launch.ts";
import { listFiles } from "./scripts/lib/files.ts";

const TEXT_STAGES = ["dump-runs", "gather-evidence", "read-scans", "infer-maps", "validate-maps", "write-text"];

/** Each program, with the modules that most of its runs load. Those go into one file; the rest wait until imported. */
const PROGRAMS: Record<string, string[]> = {
  glyphmend: ["commands/extract"],
  mapPdfToXml: [],
  "run-stages": [],
  doctor: [],
  worker: ["lib/pipeline/execute", "lib/pipeline/hasher", ...TEXT_STAGES, "write-report"],
  "serve-worker": [],
};

const COMMON: BuildOptions = {
  platform: "node",
  external: /^[^./\0]/,
  transform: { target: "node20.19" },
  checks: { ineffectiveDynamicImport: false },
  optimization: { inlineConst: { mode: "all", pass: 3 } },
};

/** Code run from bytecode cannot use `import()`, so the launcher lends it its own. */
const lentImport: Plugin = {
  name: "lent-import",
  renderChunk: (code) => code.replace(/\bimport\((?="[^.])/g, "__import("),
};

function writeBytecode(file: string): void {
  // V8 compiles a function when it is first called, unless told otherwise.
  setFlagsFromString("--no-lazy");
  const script = new Script(wrapped(readFileSync(file, "utf8")), { filename: file });
  setFlagsFromString("--lazy");
  writeFileSync(`${file}.v8`, script.createCachedData());
}

async function buildProgram(name: string, usual: string[]): Promise<void> {
  const together = new Set(usual.map((module) => resolve(`scripts/${module}.ts`)));
  const { output } = await build({
    ...COMMON,
    input: resolve(`scripts/${name}.ts`),
    transform: { ...COMMON.transform, define: { "import.meta.url": "__url", "import.meta.resolve": "undefined" } },
    plugins: [lentImport],
    output: {
      dir: "dist/js",
      format: "cjs",
      strict: true,
      comments: false,
      entryFileNames: `${name}.main.js`,
      chunkFileNames: `${name}.[name].js`,
      codeSplitting: { groups: [{ name: "usual", test: (id) => together.has(id) }] },
    },
  });
  for (const { fileName } of output) writeBytecode(`dist/js/${fileName}`);
  const launcher = `#!/usr/bin/env node\nrequire("./launch.js").launch(__dirname, "${name}.main.js");\n`;
  writeFileSync(`dist/js/${name}.js`, launcher, { mode: 0o755 });
}

for (const folder of ["dist/js", "dist/library"]) rmSync(folder, { recursive: true, force: true });

await build({ ...COMMON, input: resolve("scripts/index.ts"), output: { dir: "dist/library", format: "esm" } });
await build({ ...COMMON, input: resolve("scripts/launch.ts"), output: { dir: "dist/js", format: "cjs" } });
for (const [name, usual] of Object.entries(PROGRAMS)) await buildProgram(name, usual);
writeFileSync("dist/js/package.json", '{ "type": "commonjs" }\n');

// Work directories rebuild what they hold when this changes.
const hash = createHash("sha256").update(readFileSync("package.json"));
for (const folder of ["scripts", "templates", "maps", "data"]) {
  for (const path of listFiles(folder)) hash.update(path).update(readFileSync(`${folder}/${path}`));
}
writeFileSync("dist/build-id", `${hash.digest("hex").slice(0, 16)}\n`);
