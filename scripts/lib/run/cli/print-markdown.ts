// `extract --markdown` and `extract --chunks`.
import { basename, dirname, join, relative } from "node:path";
import { writeAtomic } from "../../base/files.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { Team } from "../../read/pdf/share-pages.ts";
import type { Scan } from "../../scans/types.ts";
import { chunksOf } from "../../write/markdown/chunks.ts";
import { markdownOf } from "../../write/markdown/markdown.ts";
import { readPassages } from "../../write/markdown/pages.ts";
import { renderPictures } from "../../write/markdown/pictures.ts";
import { jsonLines } from "../../write/records/json-lines.ts";
import type { Input, InputFlags } from "./input.ts";
import { chunkSettings, keepsFurniture, type MarkdownFlags } from "./markdown-flags.ts";
import { writeOutput } from "./output.ts";

export async function printMarkdown(
  { file, options }: Input,
  flags: InputFlags & MarkdownFlags,
  { document, scans, team }: { document: MendedDocument; scans: readonly Scan[]; team: Team },
): Promise<void> {
  const { output = "-", chunks = false } = flags;
  const beside = /\.(md|markdown)$/i.test(output) ? output.replace(/\.\w+$/, ".images") : undefined;
  const folder = chunks || flags["no-images"] ? undefined : (flags.images ?? beside);
  const keepFurniture = !chunks && keepsFurniture(flags);
  const passages = await readPassages(document, scans, {
    ...options,
    team,
    keepFurniture,
    withPictures: folder !== undefined,
    withPlaces: chunks,
  });
  if (chunks) {
    const found = await chunksOf(passages, chunkSettings(flags), basename(file), document.survey.language);
    return writeOutput(file, flags, [jsonLines(found)]);
  }
  if (folder === undefined) return writeOutput(file, flags, [markdownOf(passages)]);
  for await (const { name, bytes } of renderPictures(document.pdf, passages)) writeAtomic(join(folder, name), bytes);
  await writeOutput(file, flags, [markdownOf(passages, relative(dirname(output), folder) || ".")]);
}
