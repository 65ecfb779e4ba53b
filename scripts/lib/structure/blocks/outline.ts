// The document outline (ISO 32000-2 §12.3.3).
import { asDict, type PdfDict, type PdfValue, resolve } from "../../read/pdf/objects.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";

export interface Bookmark {
  title: string;
  /** From 1. */
  level: number;
  /** From 0. */
  page: number | undefined;
}

function keyOf(name: Uint8Array | string): string {
  return typeof name === "string" ? name : Buffer.from(name).toString("latin1");
}

/** Finds a key in a name tree (§7.9.6), reading only the branches whose limits hold it. */
function nameFinder(root: PdfDict | undefined): (key: string) => PdfValue | undefined {
  const known = new Map<string, PdfValue>();
  const leaves = new Set<PdfDict>();
  return (key) => {
    const seen = new Set<PdfDict>();
    const pending = root ? [root] : [];
    for (let node = pending.pop(); node && !known.has(key); node = pending.pop()) {
      const [low, high] = node.list("Limits").map((limit) => (limit instanceof Uint8Array ? keyOf(limit) : undefined));
      if (seen.has(node) || leaves.has(node) || (low && key < low) || (high && key > high)) continue;
      seen.add(node);
      const names = node.get("Names");
      if (Array.isArray(names)) {
        leaves.add(node);
        for (let at = 0; at + 1 < names.length; at += 2) {
          const name = resolve(names[at]);
          if (name instanceof Uint8Array) known.set(keyOf(name), names[at + 1]);
        }
      }
      for (const kid of node.list("Kids").map(asDict)) if (kid) pending.push(kid);
    }
    return known.get(key);
  };
}

export function readOutline({ file: { catalog }, pages }: PdfPages): Bookmark[] {
  const indices = new Map(pages.map((page) => [page.dict, page.index]));
  const named = nameFinder(catalog.dict("Names")?.dict("Dests"));
  const pageOf = (item: PdfDict): number | undefined => {
    let target = item.get("Dest") ?? item.dict("A")?.get("D");
    if (target instanceof Uint8Array || typeof target === "string")
      target = resolve(named(keyOf(target)) ?? catalog.dict("Dests")?.get(keyOf(target)));
    const destination = asDict(target)?.get("D") ?? target;
    const page = Array.isArray(destination) ? asDict(destination[0]) : undefined;
    return page && indices.get(page);
  };
  const bookmarks: Bookmark[] = [];
  const seen = new Set<PdfDict>();
  const pending = [{ item: catalog.dict("Outlines")?.dict("First"), level: 1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { item, level } = next;
    if (!item || seen.has(item)) continue;
    seen.add(item);
    bookmarks.push({ title: (item.text("Title") ?? "").replace(/[\s\0]+/g, " ").trim(), level, page: pageOf(item) });
    pending.push({ item: item.dict("Next"), level }, { item: item.dict("First"), level: level + 1 });
  }
  return bookmarks;
}
