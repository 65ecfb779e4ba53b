// The embedded triplestore: one named graph for each page.
import { join } from "node:path";
import type { Quad, Term } from "@rdfjs/types";
import type { ClassicLevel } from "classic-level";
import { DataFactory } from "n3";
import PQueue from "p-queue";
import { type GetOpts, type Pattern, Quadstore } from "quadstore";
import { without } from "../rdf/quads.ts";
import { graphOf } from "../rdf/vocabulary.ts";
import { TRIPLESTORE } from "./format.ts";
import { openLevel } from "./level.ts";
import type { PageGraph } from "./page-graph.ts";

const { defaultGraph, namedNode } = DataFactory;

/** quadstore can encode no longer term. */
export const LONGEST_TERM = 1_679_615;

export type QuadPattern = { subject?: Term; predicate?: Term; object?: Term; graph?: Term };

const PARTS = ["subject", "predicate", "object", "graph"] as const;

/** quadstore can look a literal up only as the last term of an index's key. */
function indexed(pattern: QuadPattern): Pattern {
  const { subject, predicate, object, graph } = pattern;
  const isLast = subject ? predicate && !graph : !graph || predicate;
  return (object?.termType !== "Literal" || isLast ? pattern : { subject, predicate, graph }) as Pattern;
}

function fits({ subject, predicate, object }: Quad): boolean {
  const datatype = object.termType === "Literal" ? object.datatype.value : "";
  return [subject.value, predicate.value, object.value, datatype].every(({ length }) => length <= LONGEST_TERM);
}

async function readGraph(quadstore: Quadstore, url: string, options: GetOpts = {}): Promise<PageGraph> {
  const graph = namedNode(graphOf(url));
  const [quads, metadata] = await Promise.all([
    quadstore.get({ graph }, options),
    quadstore.get({ subject: graph, graph: defaultGraph() }, options),
  ]);
  return { url, quads: quads.items, metadata: metadata.items };
}

export class PageStore {
  private readonly quadstore: Quadstore;
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly iterators: { close(): Promise<void> }[] = [];

  private constructor(backend: ClassicLevel) {
    // quadstore 15 never closes an iterator, and each one pins a snapshot's memory and files. So they are noted here.
    const iterator = backend.iterator.bind(backend);
    const noting = (options: object): unknown => {
      const opened = iterator(options);
      this.iterators.push(opened);
      return opened;
    };
    this.quadstore = new Quadstore({ backend: Object.assign(backend, { iterator: noting }), dataFactory: DataFactory });
  }

  /** `folder` is a work directory's `store/`. */
  static async open(folder: string): Promise<PageStore> {
    const store = new PageStore(await openLevel(join(folder, TRIPLESTORE.folder), TRIPLESTORE));
    await store.quadstore.open();
    return store;
  }

  /** Gives `job` the store to itself, and afterwards closes what it opened. */
  use<T>(job: (quadstore: Quadstore) => Promise<T>): Promise<T> {
    const closeIterators = (): Promise<unknown> => Promise.all(this.iterators.splice(0).map((each) => each.close()));
    return this.turns.add(() => job(this.quadstore).finally(closeIterators));
  }

  /** The quads with exactly these terms, where quadstore takes 1.0 for 1. Call it within `use`. */
  async *match(pattern: QuadPattern): AsyncGenerator<Quad> {
    if ([pattern.subject, pattern.predicate, pattern.graph].some((term) => term?.termType === "Literal")) return;
    const stream = this.quadstore.getStream(indexed(pattern));
    // A join makes too many iterators to leave them all open until the job ends.
    const opened = this.iterators.pop();
    try {
      for await (const quad of (await stream).iterator) {
        if (PARTS.every((part) => pattern[part]?.equals(quad[part]) ?? true)) yield quad;
      }
    } finally {
      await opened?.close();
    }
  }

  read(url: string): Promise<PageGraph> {
    return this.use((quadstore) => readGraph(quadstore, url));
  }

  async has(url: string): Promise<boolean> {
    const { quads, metadata } = await this.use((quadstore) => readGraph(quadstore, url, { limit: 1 }));
    return quads.length + metadata.length > 0;
  }

  /** Returns what had to be left out. It is one atomic batch, so a crash leaves the old graph or the new. */
  async replace(page: PageGraph): Promise<string[]> {
    await this.use(async (quadstore) => {
      const old = await readGraph(quadstore, page.url);
      const [before, after] = [old, page].map(({ quads, metadata }) => [...quads.filter(fits), ...metadata]);
      // Each index holds the whole text in its key, so what has not changed is not written again.
      await quadstore.multiPatch(without(before, after), without(after, before));
    });
    const tooLong = page.quads.filter((quad) => !fits(quad)).map(({ predicate }) => predicate.value.slice(0, 100));
    return tooLong.map((name) => `${name} is longer than the store's ${LONGEST_TERM} characters, and is left out.`);
  }

  async close(): Promise<void> {
    await this.use((quadstore) => quadstore.close());
    await this.quadstore.db.close();
  }
}
