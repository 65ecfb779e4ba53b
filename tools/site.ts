// Builds dist/web/, the static site that mends a PDF in a browser. docs/browser.md describes it.
import { hash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { build } from "rolldown";
import { machine } from "#machine";
import { listFiles, writeAtomic } from "../scripts/lib/base/files.ts";
import { NASTALIQ_FONT } from "../scripts/lib/read/opentype/shipped-fonts.ts";
import { ALPHABETS } from "../scripts/lib/unicode/alphabets.ts";

const SITE = "dist/web";
const FONTS = [...ALPHABETS.flatMap(({ font }) => font ?? []), NASTALIQ_FONT];
const DEPENDENCY_FILES = new Set(["harfbuzzjs/dist/harfbuzz.wasm", "mupdf/dist/mupdf-wasm.wasm", ...FONTS]);
const NOT_NEEDED = /^data\/contexts\/|\.schema\.json$|\.md$/;
const SOURCE_FOLDERS = ["scripts", "templates", "tools", "maps", "make", "docs"];
const SOURCE_FILES = [
  "build.ts",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "Makefile",
  "README.md",
  "LICENSE",
];

function filesIn(folders: string[]): string[] {
  return folders.flatMap((folder) => listFiles(folder).map((file) => `${folder}/${file}`));
}

/**
 * Writes each file that `#machine` may be asked for, and gives their addresses. They are in gzip whether the host
 * compresses or not, under an ending that no host takes for an encoding, and named by content so that caches may keep them.
 */
function writeData(): Record<string, string> {
  const shipped = ["package.json", ...filesIn(["data", "maps"]).filter((path) => !NOT_NEEDED.test(path))];
  const addresses: Record<string, string> = {};
  for (const name of [...shipped, ...DEPENDENCY_FILES]) {
    const bytes = DEPENDENCY_FILES.has(name) ? readFileSync(`node_modules/${name}`) : machine.readShipped(name);
    addresses[name] = `files/${basename(name)}.${hash("sha256", bytes).slice(0, 10)}.bin`;
    if (!existsSync(`${SITE}/${addresses[name]}`))
      writeAtomic(`${SITE}/${addresses[name]}`, gzipSync(bytes, { level: 9 }));
  }
  return addresses;
}

/** Gives the paths of the modules that went in. */
async function writeCode(entry: string, addresses: Record<string, string>): Promise<string[]> {
  const { output } = await build({
    input: `scripts/lib/run/browser/${entry}.ts`,
    platform: "browser",
    preserveEntrySignatures: false,
    resolve: { alias: { "#machine": resolve("scripts/lib/base/machine/browser.ts") } },
    // Only on paths that a browser never takes: mupdf's for Node, and pictures for the disk.
    external: ["module", "node:fs", "sharp"],
    transform: { target: "es2024", define: { SITE_FILES: JSON.stringify(addresses) } },
    checks: { ineffectiveDynamicImport: false },
    optimization: { inlineConst: { mode: "all", pass: 3 } },
    output: {
      dir: SITE,
      minify: true,
      strictExecutionOrder: true,
      chunkFileNames: "[name].[hash].js",
      // One request for all but the two large libraries that most PDFs do without.
      codeSplitting: entry === "worker" && {
        groups: [
          {
            name: "library",
            test: (id) => !/node_modules\/(mupdf|woff2-encoder)\/|browser\/(worker|globals)/.test(id),
            includeDependenciesRecursively: false,
          },
        ],
      },
    },
  });
  return output.flatMap((chunk) => (chunk.type === "chunk" ? chunk.moduleIds : []));
}

/** The licence of every package of which the site holds something. */
function licences(paths: string[]): string {
  const packages = new Set(paths.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[0] ?? []));
  const sections = [...packages].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const heading = `===== ${name} ${version} (${license}), https://www.npmjs.com/package/${name}`;
    return [heading, ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join("\n\n");
  });
  const notices = filesIn(["data"]).filter((path) => path.endsWith("README.md"));
  const own = ["LICENSE", ...notices].map((path) => `===== glyphmend: ${path}\n\n${readFileSync(path, "utf8")}`);
  return [...own, ...new Set(sections.sort())].join("\n\n");
}

function sourceArchive(): Buffer {
  const files = [...SOURCE_FILES, ...filesIn(SOURCE_FOLDERS)];
  const entries = files.map((path) => ({ name: `glyphmend/${path}`, data: new Uint8Array(readFileSync(path)) }));
  return gzipSync(createTar(entries, { attrs: { mtime: 0, mode: "644" } }));
}

export async function buildSite(): Promise<void> {
  mkdirSync(SITE, { recursive: true });
  const addresses = writeData();
  const current = new Set(Object.values(addresses));
  for (const path of listFiles(SITE)) if (!current.has(path)) rmSync(`${SITE}/${path}`);
  const modules = [...(await writeCode("page", addresses)), ...(await writeCode("worker", addresses))];
  cpSync("templates/browser", SITE, { recursive: true });
  writeFileSync(
    `${SITE}/licences.txt`,
    licences([...modules, ...[...DEPENDENCY_FILES].map((name) => `node_modules/${name}`)]),
  );
  writeFileSync(`${SITE}/source.tar.gz`, sourceArchive());
}
