import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeAtomic } from "../../base/files.ts";
import { cachePath } from "../../base/paths.ts";

/** Changes whenever the code that fills the cache does. */
const FORMAT = "2";

export function digest(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part).update("\0"), createHash("sha256")).digest("hex");
}

/** What `compute` gave for this key before. A cache that is damaged or cannot be written only costs time. */
export function cached(key: string[], compute: () => Buffer): Buffer {
  const path = cachePath("look-alike", digest(FORMAT, ...key).slice(0, 32));
  try {
    return gunzipSync(readFileSync(path));
  } catch {
    const bytes = compute();
    try {
      writeAtomic(path, gzipSync(bytes, { level: 1 }));
    } catch {}
    return bytes;
  }
}
