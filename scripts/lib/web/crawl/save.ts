// Adds fetched pages and PDFs to a work directory's input/. Nothing there is replaced, but a download that was cut.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/files.ts";
import { sha256 } from "../../base/hash.ts";
import { ORIGIN_SUFFIX, type Origin } from "../rdf/origin.ts";
import { isWholePdf } from "./body.ts";
import type { Resource } from "./fetch.ts";

export function inputFolderOf(workDirectory: string): string {
  const folder = join(workDirectory, "input");
  if (!existsSync(folder)) throw new InputError(`${workDirectory}: it has no input/. Make it with glyphmend init.`);
  return folder;
}

export function shortHash(text: string): string {
  return sha256(text).slice(0, 12);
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

export function hasPdf(inputFolder: string, url: URL): boolean {
  return isTaken(join(inputFolder, savedPath(url, "pdf")));
}

/** Returns a note if the folder holds another PDF from this URL. The record goes first, so no file lacks its URL. */
export function save(inputFolder: string, { url, kind, contentType, body }: Resource): string | undefined {
  const name = savedPath(url, kind === "pdf" ? "pdf" : "page");
  const file = join(inputFolder, name);
  if (isTaken(file)) {
    const held = lstatSync(file).isFile() ? readFileSync(file) : body;
    if (held.equals(body)) return undefined;
    const wasCut = held.equals(body.subarray(0, held.length)) && !(kind === "pdf" && isWholePdf(held));
    // Pages change with every visit, so that is no news.
    if (!wasCut)
      return kind === "pdf" ? `it differs from input/${name}, which stays. Delete that to get it.` : undefined;
  }
  const origin: Origin = { url: url.href, content_type: contentType || undefined };
  if (!isTaken(file + ORIGIN_SUFFIX)) writeAtomic(file + ORIGIN_SUFFIX, `${JSON.stringify(origin)}\n`);
  writeAtomic(file, body);
  return undefined;
}
