// The library's way to Markdown and chunks.

import { chunkSize } from "../../write/markdown/chunk-size.ts";
import { type Chunk, chunksOf } from "../../write/markdown/chunks.ts";
import { markdownOf } from "../../write/markdown/markdown.ts";
import { readPassages } from "../../write/markdown/pages.ts";
import type { PassageOptions } from "../../write/markdown/passages.ts";
import { renderPictures } from "../../write/markdown/pictures.ts";
import type { Diagnostic } from "../../write/report/warnings.ts";
import { type PdfOptions, readCalled, withDefaults } from "./call.ts";

export type { Chunk };

export interface MarkdownOptions extends PdfOptions {
  /** Keep running heads and feet. */
  keepFurniture?: boolean;
  /** Gives the figures as pictures, which the Markdown expects in the folder of this name beside it. */
  imageFolder?: string;
}

export interface ChunkOptions extends PdfOptions {
  /** The most characters in a chunk; 1,500 by default. */
  chunkSize?: number;
  /** The most characters that a chunk repeats of the one before; 0 by default. */
  chunkOverlap?: number;
  /** Each chunk's `file`. */
  file?: string;
}

export interface ExtractedMarkdown {
  /** As in NAME.md. */
  markdown: string;
  /** PNG files, as in NAME.images/. */
  images: { name: string; bytes: Uint8Array }[];
  /** What was not read, or is in doubt. */
  warnings: Diagnostic[];
}

export interface ExtractedChunks {
  /** The lines of NAME.chunks.jsonl. */
  chunks: Chunk[];
  warnings: Diagnostic[];
}

async function read(bytes: Uint8Array, given: PdfOptions, wanted: PassageOptions) {
  const options = await withDefaults(given);
  const { document, pages, scans, warnings } = await readCalled(bytes, options);
  const passages = await readPassages(document, scans, { ...wanted, pages, jobs: options.jobs });
  return { document, passages, warnings };
}

/** A PDF as Markdown, with its headings, lists, tables, formulas, links and footnotes. */
export async function extractMarkdown(bytes: Uint8Array, options: MarkdownOptions = {}): Promise<ExtractedMarkdown> {
  const { keepFurniture = false, imageFolder } = options;
  const wanted = { keepFurniture, withPictures: Boolean(imageFolder), withPlaces: false };
  const { document, passages, warnings } = await read(bytes, options, wanted);
  const images = await Array.fromAsync(renderPictures(document.pdf, passages));
  return { markdown: markdownOf(passages, imageFolder), images, warnings };
}

/** A PDF in chunks for retrieval, each with its headings, pages and boxes. */
export async function extractChunks(bytes: Uint8Array, options: ChunkOptions = {}): Promise<ExtractedChunks> {
  const sizes = chunkSize(options.chunkSize, options.chunkOverlap);
  const { document, passages, warnings } = await read(bytes, options, {
    keepFurniture: false,
    withPictures: false,
    withPlaces: true,
  });
  return { chunks: await chunksOf(passages, sizes, options.file ?? "", document.survey.language), warnings };
}
