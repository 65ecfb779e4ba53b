// Writes out/NAME.jsonl, out/NAME.md with out/NAME.images/, and out/NAME.chunks.jsonl.

import { basename } from "node:path";
import { runAlone } from "./lib/run/build/alone.ts";
import { INPUT } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { writePieces } from "./lib/run/cli/output.ts";
import { byPage } from "./lib/scans/scans.ts";
import type { Vocabulary } from "./lib/structure/page/vocabulary.ts";
import { originOf } from "./lib/web/rdf/origin.ts";
import { chunksOf } from "./lib/write/markdown/chunks.ts";
import { joinPages } from "./lib/write/markdown/join.ts";
import { markdownOf } from "./lib/write/markdown/markdown.ts";
import { type PagePassages, passagesOf } from "./lib/write/markdown/passages.ts";
import { renderPictures } from "./lib/write/markdown/pictures.ts";
import { Extraction } from "./lib/write/records/extraction.ts";
import { jsonLines } from "./lib/write/records/json-lines.ts";
import { artifactJsonl } from "./lib/write/records/jsonl.ts";

export async function run(job: DocumentJob): Promise<void> {
  const { keepFurniture, chunkSize } = job.settings;
  const document = await job.document();
  const scanned = byPage(job.scans());
  const supply = document.pdf.pages.map((_, page) => ({ document, page, scanned }));
  const extraction = new Extraction(document.pdf, supply, { sourceId: originOf(INPUT, job.input.file) });
  const pages: PagePassages[] = [];
  let vocabulary: Vocabulary | undefined;
  extraction.watch = ({ page, analysed }) => {
    if (page === undefined || !analysed) return;
    ({ vocabulary } = analysed.surroundings);
    pages.push(
      passagesOf(analysed, analysed.surroundings, scanned.get(page) ?? [], {
        keepFurniture,
        withPictures: true,
        withPlaces: true,
      }),
    );
  };
  await writePieces(job.out(".jsonl"), artifactJsonl(extraction));
  job.written.push(job.out(".jsonl"));

  const passages = joinPages(pages, vocabulary);
  const folder = job.out(".images");
  for await (const { name, bytes } of renderPictures(document.pdf, passages)) job.write(`${folder}/${name}`, bytes);
  job.write(job.out(".md"), markdownOf(passages, basename(folder)));
  job.write(
    job.out(".chunks.jsonl"),
    jsonLines(await chunksOf(passages, chunkSize, job.input.file, document.survey.language)),
  );
}

if (import.meta.main) runAlone("write-records");
