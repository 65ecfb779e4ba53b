/** A fault that the user can mend. Its message gives the cause, then the remedy; no stack trace is shown. */
export class InputError extends Error {
  override name = "InputError";
}

/** A PDF that none of the passwords opens. */
export class PasswordError extends InputError {}

/** A command line that cannot be understood. */
export class UsageError extends InputError {
  override name = "UsageError";
}

/** Input past one of the limits that docs/errors.md states. */
export class LimitError extends InputError {
  override name = "LimitError";
}

/** The refusal of a PDF that has more of something, named in the plural, than any real one needs. */
export function tooMany(things: string, limit: number): LimitError {
  return new LimitError(`it has more than the limit of ${limit} ${things}. Export the PDF again.`);
}

/** Faults of the disk, which can strike any write. They are found by their words, as LevelDB and threads drop the code. */
const DISK_FAULTS: [RegExp, string][] = [
  [
    /\b(ENOSPC|EDQUOT)[:,]|: (No space left on device|Disk quota exceeded)/,
    "the disk is full. Make room and run this again.",
  ],
  [/\bENAMETOOLONG:/, "a file's name would be too long for the disk. Shorten the name to 240 bytes or fewer."],
];

/** The cause and remedy of an error that is a fault of the disk. */
export function diskFaultOf(error: unknown): string | undefined {
  return error instanceof InputError ? undefined : DISK_FAULTS.find(([words]) => words.test(String(error)))?.[1];
}

export function messageOf(error: unknown): string {
  return diskFaultOf(error) ?? (error instanceof Error ? error.message : String(error));
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Runs `job` and puts the file's name in front of whatever goes wrong. */
export async function naming<T>(file: string, job: () => T | Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (error) {
    if (error instanceof Error && !error.message.startsWith(`${file}:`)) error.message = `${file}: ${error.message}`;
    throw error;
  }
}
