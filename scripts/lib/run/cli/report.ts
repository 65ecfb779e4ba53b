// For the commands that print facts, as text or as JSON.
import { asText } from "../../write/inspect/inspection.ts";
import { type InputFlags, oneOf } from "./input.ts";
import { writeOutput } from "./output.ts";

export const FORMAT_FLAGS = { format: { type: "string", short: "f" }, json: { type: "boolean" } } as const;

export const REPORT_USAGE = `  -f, --format text|json
  -o, --output FILE      Write there instead of to standard output
  --password TEXT, --password-file FILE`;

export function isJson(flags: { format?: string; json?: boolean }, byDefault: boolean): boolean {
  return flags.format === undefined
    ? (flags.json ?? byDefault)
    : oneOf("--format", flags.format, ["text", "json"]) === "json";
}

export function report(file: string, flags: InputFlags, json: boolean, facts: object): Promise<void> {
  return writeOutput(file, flags, [json ? `${JSON.stringify(facts, null, 2)}\n` : asText(facts)]);
}
