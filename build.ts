// Compiles the package into dist/js/. Few, large files start faster than many small ones.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { listFiles } from "./scripts/lib/files.ts";

rmSync("dist/js", { recursive: true, force: true });
await build({
  entryPoints: readdirSync("scripts").flatMap((name) => (name.endsWith(".ts") ? `scripts/${name}` : [])),
  outdir: "dist/js",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  minifySyntax: true,
});

// Work directories rebuild what they hold when this changes.
const hash = createHash("sha256").update(readFileSync("package.json"));
for (const folder of ["scripts", "templates", "maps", "data"]) {
  for (const path of listFiles(folder)) hash.update(path).update(readFileSync(`${folder}/${path}`));
}
writeFileSync("dist/build-id", `${hash.digest("hex").slice(0, 16)}\n`);
