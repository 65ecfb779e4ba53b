// maps/manual/scans/NAME-HASH.toml corrects what OCR read. A scan has no glyphs, so its keys are boxes on its pages.
import type { Box } from "../base/geometry/box.ts";

const SCAN_KEY = /^\s*page\s+(\d+)\s+at((?:\s+-?\d+(?:\.\d+)?){4})\s*$/i;

/** The page counts from 0 here and from 1 in the key. The box is in points from the top left of the page as shown. */
export function scanKey(page: number, { x0, y0, x1, y1 }: Box): string {
  return `page ${page + 1} at ${[x0, y0, x1, y1].map((edge) => Math.round(edge * 10) / 10).join(" ")}`;
}

export function parseScanKey(key: string): { page: number; box: Box } | undefined {
  const [, page, edges] = SCAN_KEY.exec(key) ?? [];
  if (!page) return undefined;
  const [x0, y0, x1, y1] = edges.trim().split(/\s+/).map(Number);
  return { page: Number(page) - 1, box: { x0, y0, x1, y1 } };
}

/** The path of a PDF's corrections below maps/manual/, without ".toml". `hash` is the SHA-256 of the file. */
export function scanMapName(name: string, hash: string): string {
  return `scans/${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "_").slice(-40)}-${hash.slice(0, 8)}`;
}

/** The part of a PDF's hash by which a path says that it corrects that PDF's scans. */
export function scanHashOf(path: string): string | undefined {
  return /(?:^|\/)scans\/[^/]*-([\da-f]{8})\.toml$/i.exec(path)?.[1].toLowerCase();
}
