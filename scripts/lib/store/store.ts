// The embedded triplestore: one named graph for each page.
import { join } from "node:path";
import type { Quad } from "@rdfjs/types";
import { DataFactory } from "n3";
import { Quadstore } from "quadstore";
import { graphOf } from "../web/vocabulary.ts";
import { TRIPLESTORE } from "./format.ts";
import { openLevel } from "./level.ts";
import type { PageGraph } from "./page-graph.ts";

const { defaultGraph, namedNode } = DataFactory;

/** quadstore can encode no longer term. */
export const LONGEST_TERM = 1_679_615;

function fits({ subject, predicate, object }: Quad): boolean {
  const datatype = object.termType === "Literal" ? object.datatype.value : "";
  return [subject.value, predicate.value, object.value, datatype].every(({ length }) => length <= LONGEST_TERM);
}

export class PageStore {
  readonly quadstore: Quadstore;
  private lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(quadstore: Quadstore) {
    this.quadstore = quadstore;
  }

  /** `folder` is a work directory's `store/`. */
  static async open(folder: string): Promise<PageStore> {
    const backend = await openLevel(join(folder, TRIPLESTORE.folder), TRIPLESTORE);
    const quadstore = new Quadstore({ backend, dataFactory: DataFactory });
    await quadstore.open();
    return new PageStore(quadstore);
  }

  async read(url: string): Promise<PageGraph> {
    const graph = namedNode(graphOf(url));
    const [quads, metadata] = await Promise.all([
      this.quadstore.get({ graph }),
      this.quadstore.get({ subject: graph, graph: defaultGraph() }),
    ]);
    return { url, quads: quads.items, metadata: metadata.items };
  }

  async has(url: string): Promise<boolean> {
    const graph = namedNode(graphOf(url));
    const found = await Promise.all(
      [{ graph }, { subject: graph }].map((pattern) => this.quadstore.get(pattern, { limit: 1 })),
    );
    return found.some(({ items }) => items.length > 0);
  }

  /**
   * Returns what had to be left out. It is one atomic batch, so a crash leaves the old graph or the new.
   * Writes take turns, as each first reads what it replaces.
   */
  async replace(page: PageGraph): Promise<string[]> {
    const write = async (): Promise<void> => {
      const old = await this.read(page.url);
      await this.quadstore.multiPatch([...old.quads, ...old.metadata], [...page.quads.filter(fits), ...page.metadata]);
    };
    this.lastWrite = this.lastWrite.then(write, write);
    await this.lastWrite;
    return page.quads
      .filter((quad) => !fits(quad))
      .map(
        ({ predicate }) =>
          `${predicate.value.slice(0, 100)} is longer than the store's ${LONGEST_TERM} characters, and is left out.`,
      );
  }

  async close(): Promise<void> {
    await this.quadstore.close();
    await this.quadstore.db.close();
  }
}
