import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import type { Quad } from "@rdfjs/types";
import { TEMPORARY_SUFFIX } from "../../base/files.ts";
import { findFormat, serialise } from "../rdf/formats.ts";
import type { PageStore } from "./store.ts";

/** Writes these pages to one file, in the format of its extension or else RDF/XML. */
export async function exportPages(
  store: PageStore,
  urls: string[],
  file: string,
  report: (problem: string) => void,
): Promise<void> {
  const format = findFormat(extname(file).slice(1)) ?? "rdfxml";
  // These two are one document each. The others can be written a page at a time, in little memory.
  const whole = format === "rdfxml" || format === "jsonld";
  const held: Quad[][] = [];
  const temporary = file + TEMPORARY_SUFFIX;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(temporary, "");
  try {
    for (const url of urls.toSorted()) {
      const { quads, metadata } = await store.read(url);
      if (whole) held.push(metadata, quads);
      else appendFileSync(temporary, await serialise([...metadata, ...quads], format));
    }
    if (whole) writeFileSync(temporary, await serialise(held.flat(), format, { report }));
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}
