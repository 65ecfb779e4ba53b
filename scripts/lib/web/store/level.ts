import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { type DataFormat, markFormat } from "./format.ts";

/** Each open table keeps its index in memory, and our keys are long. Near the least that LevelDB takes. */
const OPEN_FILES = 80;

export class LockedError extends InputError {
  override name = "LockedError";
}

/** Makes the folder if need be. The system frees the lock when its process ends, however it ends. */
export async function openLevel(folder: string, format: DataFormat): Promise<ClassicLevel> {
  markFormat(folder, format);
  const level = new ClassicLevel(join(folder, "leveldb"), { maxOpenFiles: OPEN_FILES });
  try {
    await level.open();
    return level;
  } catch (error) {
    const cause = (error as Error).cause ?? error;
    if (codeOf(cause) !== "LEVEL_LOCKED") {
      throw new InputError(`${folder}: it cannot be opened (${messageOf(cause)}). Restore it from a copy.`);
    }
    throw new LockedError(`${folder}: another process is using it. Stop that crawl or server, or wait for it.`);
  }
}
