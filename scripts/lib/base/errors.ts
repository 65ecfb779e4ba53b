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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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
