import { hash } from "node:crypto";
import { statOf } from "../../base/files.ts";

export function digest(data: string | Uint8Array): string {
  return hash("sha256", data).slice(0, 16);
}

/** A digest of plain data and maps. */
export function hashOf(value: unknown): string {
  return digest(JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part)));
}

/** Changes whenever one of the files is written, replaced or removed. No file is read. */
export function signature(paths: readonly string[]): string {
  let text = "";
  for (const path of paths) {
    const stats = statOf(path);
    text += stats ? `${stats.size}@${stats.ctimeMs} ` : "- ";
  }
  return text;
}
