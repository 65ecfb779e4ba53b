// Puts a page's graph in place of what the stores hold for it.
import type { Quad } from "@rdfjs/types";
import { FetchError } from "../crawl/fetch-error.ts";
import type { PageGraph } from "./page-graph.ts";
import { deleteRemote, putRemote } from "./remote.ts";
import type { PageStore } from "./store.ts";

/** A page that may be a gate replaces no graph that is this many times its size. */
const MUCH_LARGER = 2;

export interface KeepOptions {
  remote?: string;
  /** From `requireRealPage`. */
  mayBeGate?: boolean;
  /** The URLs that redirected to the page. Their graphs are its own former ones. */
  formerUrls?: string[];
}

export interface Kept {
  /** What the store could not hold. */
  leftOut: string[];
  replaced: { url: string; triples: number }[];
}

function sizeOf(quads: readonly Quad[]): number {
  return quads.reduce((sum, { object }) => sum + object.value.length, 0);
}

/** The remote store goes first: if it fails, the page is still to do in both. */
export async function keepGraph(store: PageStore, page: PageGraph, options: KeepOptions): Promise<Kept> {
  const { remote, mayBeGate, formerUrls = [] } = options;
  const held = await Promise.all([...new Set([page.url, ...formerUrls])].map((url) => store.read(url)));
  const old = held.filter(({ quads, metadata }) => quads.length + metadata.length > 0);
  if (mayBeGate && old.some(({ quads }) => sizeOf(quads) > MUCH_LARGER * sizeOf(page.quads))) {
    const cause = "the page now has next to no text, like a login or a bot filter, so its stored graph stays";
    throw new FetchError(`${cause}. Try again later, or send its HTML to the server.`, { transient: true });
  }
  if (remote) await putRemote(remote, page);
  const leftOut = await store.replace(page);
  for (const { url } of old.filter(({ url }) => url !== page.url)) await removeGraph(store, url, remote);
  return { leftOut, replaced: old.map(({ url, quads }) => ({ url, triples: quads.length })) };
}

export async function removeGraph(store: PageStore, url: string, remote: string | undefined): Promise<void> {
  if (remote) await deleteRemote(remote, url);
  await store.replace({ url, quads: [], metadata: [] });
}
