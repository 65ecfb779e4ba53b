// Adds fetched pages and PDFs to a work directory's input/. Nothing there is ever replaced.
import { createHash } from "node:crypto";
import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/files.ts";
import { ORIGIN_SUFFIX, type Origin } from "../rdf/origin.ts";
import type { Resource } from "./fetch.ts";

export function inputFolderOf(workDirectory: string): string {
  const folder = join(workDirectory, "input");
  if (!existsSync(folder)) throw new InputError(`${workDirectory}: it has no input/. Make it with glyphmend init.`);
  return folder;
}

export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

/** A page's stem ends in `-page` and a PDF's in a hash, so no page passes for a PDF's source text. */
function savedPath(url: URL, kind: "page" | "pdf"): string {
  const words = `${url.pathname.replace(/\.(pdf|x?html?)$/i, "")} ${url.search}`.replace(/%[\da-f]{2}/gi, " ");
  const slug = words
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(-80)
    .replace(/^-|-$/g, "");
  const site = url.host.replace(/^\.|[^a-z\d.-]/g, "_");
  return `${site}/${slug || "index"}-${shortHash(url.href)}${kind === "pdf" ? ".pdf" : "-page.html"}`;
}

function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** The record goes first, so that no file is ever there without its URL. */
export function save(inputFolder: string, { url, kind, contentType, body }: Resource): void {
  const file = join(inputFolder, savedPath(url, kind === "pdf" ? "pdf" : "page"));
  if (isTaken(file)) return;
  const origin: Origin = { url: url.href, content_type: contentType || undefined };
  if (!isTaken(file + ORIGIN_SUFFIX)) writeAtomic(file + ORIGIN_SUFFIX, `${JSON.stringify(origin)}\n`);
  writeAtomic(file, body);
}
