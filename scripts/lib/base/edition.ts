// What the source knows of itself. build.ts puts the answers for the compiled package in this module's place.
import { machine } from "#machine";
import { listFiles } from "./files.ts";
import { packagePath } from "./paths.ts";

/** Where the programs lie in the package, with `*` for a program's name. */
export const PROGRAMS: string = "scripts/bin/*.ts";

/** A hash of the code and its data, the same from source and compiled. What other code made is made again. */
export function codeVersion(): string {
  const hash = machine.sha256().update(machine.files.read(packagePath("package.json")));
  for (const folder of ["scripts", "templates", "maps", "data"]) {
    for (const path of listFiles(packagePath(folder)))
      hash.update(path).update(machine.files.read(packagePath(folder, path)));
  }
  return hash.digest("hex").slice(0, 16);
}
