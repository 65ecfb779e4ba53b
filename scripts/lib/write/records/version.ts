import { machine } from "#machine";

/** That of pdf-parser's schema, whose consumers accept only the versions that they know. */
export const SCHEMA_VERSION = "0.20.0";

export const RECORD_FORMATS = [
  "artifact-jsonl",
  "stream-jsonl",
  "json",
  "rag-jsonl",
  "jsonl",
  "hocr",
  "alto",
  "debug-svg",
  "trace-json",
] as const;

export function parserVersion(): string {
  return JSON.parse(machine.readShipped("package.json").toString()).version;
}
