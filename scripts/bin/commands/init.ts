import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { InputError, UsageError } from "../../lib/base/errors.ts";
import { readText, writeIfChanged } from "../../lib/base/files.ts";
import { packagePath } from "../../lib/base/paths.ts";
import { USER_FOLDERS } from "../../lib/run/build/folders.ts";

export const usage = `Usage: glyphmend init DIR

Makes a work directory. Run on one that exists, it keeps its files and settings and points it at this package.`;

const LOCATION = /^GLYPHMEND := .*\r?\ninclude .*$/m;

/** The lines that lead make to the package, with what make would read as its own syntax escaped. */
function location(): string {
  const folder = resolve(packagePath())
    .replaceAll("$", () => "$$")
    .replaceAll("#", "\\#");
  return `GLYPHMEND := ${folder}\ninclude ${folder.replace(/[ *?[\]]/g, "\\$&")}/make/pipeline.mk`;
}

export async function run(args: string[]): Promise<number> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError("name one folder.");
  const [folder] = positionals;
  const makefile = join(folder, "Makefile");
  const old = existsSync(makefile) ? readText(makefile) : undefined;
  if (old !== undefined && !LOCATION.test(old))
    throw new InputError(`${makefile}: this is not glyphmend's Makefile. Choose another folder.`);
  for (const name of USER_FOLDERS) mkdirSync(join(folder, name), { recursive: true });
  writeIfChanged(
    makefile,
    old?.replace(LOCATION, location) ?? `${readText(packagePath("templates/work.mk"))}${location()}\n`,
  );
  console.log(`Put PDFs in ${join(folder, "input")} and run make in ${folder}.`);
  return 0;
}
