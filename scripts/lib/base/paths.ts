import { machine } from "#machine";

/** A file that ships with the package, such as `packagePath("templates", "font.hbs")`. */
export function packagePath(...parts: string[]): string {
  return machine.path.join(machine.packageRoot, ...parts);
}
