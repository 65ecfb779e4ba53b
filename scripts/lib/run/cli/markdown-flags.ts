import type { parseArgs } from "node:util";
import { UsageError } from "../../base/errors.ts";
import { type ChunkSize, chunkSize } from "../../write/markdown/chunk-size.ts";

/** The flags that only Markdown and chunks have. */
export const MARKDOWN_FLAGS = {
  markdown: { type: "boolean", short: "m" },
  "keep-furniture": { type: "boolean" },
  images: { type: "string" },
  "no-images": { type: "boolean" },
  chunks: { type: "boolean" },
  "chunk-size": { type: "string" },
  "chunk-overlap": { type: "string" },
} as const;

export const MARKDOWN_USAGE = `  -m, --markdown         Markdown, with headings, lists, tables, formulas, links and footnotes
  --keep-furniture       Keep running heads and feet in Markdown (or KEEP_FURNITURE=1)
  --images DIR           Save its figures there; with -o NAME.md, in NAME.images unless --no-images is given
  --chunks               Chunks for retrieval, one JSON object a line
  --chunk-size N         The most characters in a chunk, 1500 by default (or CHUNK_SIZE)
  --chunk-overlap N      The most that it repeats of the one before, 0 by default (or CHUNK_OVERLAP)`;

export type MarkdownFlags = ReturnType<typeof parseArgs<{ options: typeof MARKDOWN_FLAGS }>>["values"];

/** The KEEP_FURNITURE setting, which make and the commands share. */
export function keepsFurniture(flags: MarkdownFlags = {}): boolean {
  const setting = process.env.KEEP_FURNITURE?.trim() ?? "";
  if (flags["keep-furniture"] || /^(1|yes|on|true)$/i.test(setting)) return true;
  if (/^(0|no|off|false|)$/i.test(setting)) return false;
  throw new UsageError(`KEEP_FURNITURE is "${setting}". Set it to 1 or 0.`);
}

/** The CHUNK_SIZE and CHUNK_OVERLAP settings, likewise. */
export function chunkSettings(flags: MarkdownFlags = {}): ChunkSize {
  const { "chunk-size": size, "chunk-overlap": overlap } = flags;
  const names = [size ? undefined : "CHUNK_SIZE", overlap ? undefined : "CHUNK_OVERLAP"];
  return chunkSize(size ?? process.env.CHUNK_SIZE, overlap ?? process.env.CHUNK_OVERLAP, names);
}
