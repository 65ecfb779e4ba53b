// The folders under store/ are users' data, which every later release must open. Each names its format in a file.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { readText, writeAtomic } from "../../base/files.ts";

export interface DataFormat {
  name: string;
  version: number;
  /** Its usual place below store/. */
  folder: string;
}

/** Version 1 is the key layout of quadstore 15 with its default indexes. */
export const TRIPLESTORE: DataFormat = { name: "glyphmend triplestore", version: 1, folder: "graphs" };
/** Version 1 maps each URL to its frontier entry as JSON. */
export const CRAWL_STATE: DataFormat = { name: "glyphmend crawl state", version: 1, folder: "crawls" };

/** Refuses a folder of another kind or a newer version, and tells whether the folder is marked at all. */
export function checkFormat(folder: string, format: DataFormat): boolean {
  const file = join(folder, "FORMAT");
  if (!existsSync(file)) return false;
  const [, name, version] = /^(.*) (\d+)$/.exec(readText(file).trim()) ?? [];
  if (name !== format.name) throw new InputError(`${folder}: this is no ${format.name}. Choose another folder.`);
  if (Number(version) <= format.version) return true;
  throw new InputError(
    `${folder}: the ${name} has format ${version}, and this release reads up to ${format.version}. Upgrade glyphmend.`,
  );
}

export function markFormat(folder: string, format: DataFormat): void {
  if (!checkFormat(folder, format)) writeAtomic(join(folder, "FORMAT"), `${format.name} ${format.version}\n`);
}
