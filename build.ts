// Compiles the package, since Node strips no types in node_modules: the programs into dist/js/, the library into dist/library/,
// and the page for browsers into dist/web/.
import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "rolldown";
import { codeVersion } from "./scripts/lib/base/edition.ts";
import { buildSite } from "./tools/site.ts";

const TEXT_STAGES = ["survey-glyphs", "gather-evidence", "read-scans", "infer-maps", "validate-maps", "write-text"];

/** Each program, with the modules that most of its runs load. Those go into one file; the rest wait until imported. */
const PROGRAMS: Record<string, string[]> = {
  glyphmend: ["bin/commands/extract"],
  mapPdfToXml: [],
  "run-stages": [],
  doctor: [],
  worker: ["lib/run/build/execute", "lib/run/build/hasher", ...TEXT_STAGES, "write-report"],
  "serve-worker": [],
};

const version = codeVersion();

const compiledEdition: Plugin = {
  name: "compiled-edition",
  load: (id) =>
    id === resolve("scripts/lib/base/edition.ts")
      ? `export const PROGRAMS = "dist/js/*.js"; export const codeVersion = () => "${version}";`
      : undefined,
};

const COMMON: BuildOptions = {
  platform: "node",
  external: /^[^./#\0]/,
  plugins: [compiledEdition],
  transform: { target: "node26", define: { "import.meta.main": "false" } },
  checks: { ineffectiveDynamicImport: false },
  optimization: { inlineConst: { mode: "all", pass: 3 } },
};

async function buildProgram(name: string, usual: string[]): Promise<void> {
  const together = new Set(usual.map((module) => resolve(`scripts/${module}.ts`)));
  await build({
    ...COMMON,
    input: resolve(`scripts/bin/${name}.ts`),
    output: {
      dir: "dist/js",
      comments: false,
      // Names stay, for stack traces.
      minify: { mangle: false, compress: false },
      entryFileNames: `${name}.main.js`,
      chunkFileNames: `${name}.[name].js`,
      codeSplitting: { groups: [{ name: "usual", test: (id) => together.has(id) }] },
    },
  });
  // The compile cache serves only the modules that are loaded after it is enabled.
  const start = `process.getBuiltinModule("node:module").enableCompileCache();\nawait import("./${name}.main.js");\n`;
  writeFileSync(`dist/js/${name}.js`, `#!/usr/bin/env node\n${start}`, { mode: 0o755 });
}

for (const folder of ["dist/js", "dist/library"]) rmSync(folder, { recursive: true, force: true });

await build({ ...COMMON, input: resolve("scripts/lib/run/library/index.ts"), output: { dir: "dist/library" } });
for (const [name, usual] of Object.entries(PROGRAMS)) await buildProgram(name, usual);
await buildSite();
writeFileSync("dist/build-id", `${version}\n`);
