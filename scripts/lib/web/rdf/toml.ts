import { parse, TomlError } from "smol-toml";
import { InputError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";

export function readToml(path: string): Record<string, unknown> {
  try {
    return parse(readText(path));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(`${path}:${error.line}: ${error.message.split("\n")[0]}. Correct that line.`);
  }
}
