// The dataset that a query sees (SPARQL 1.1 Query §13.2). Without FROM, its default graph is the union of all graphs.
import type { Quad, Term } from "@rdfjs/types";
import type { Query } from "sparqljs";
import type { PageStore, QuadPattern } from "../store/store.ts";
import { firstTime, isEmpty, keyOf } from "./terms.ts";

/** A look-up on disk takes about as long as reading this many quads in a row. */
const QUADS_PER_LOOK_UP = 16;
const FIRST_LOAD_AT = 64;
const MOST_MERGED = 1000;
/** The characters of objects that one query may hold in memory, each quad counted as 100 more. */
const MOST_LOADED = 2 ** 26;

/** All the quads of one predicate. */
interface Loaded {
  subject: Map<string, Quad[]>;
  object: Map<string, Quad[]>;
}

export class Dataset {
  private readonly store: PageStore;
  private readonly from: Query["from"];
  private readonly lookUps = new Map<string, number>();
  private readonly loaded = new Map<string, Loaded>();
  /** The matches of patterns that many pages repeat, as they do their publisher's name. A join asks for them often. */
  private readonly merged = new Map<string, Quad[]>();
  private loadedSize = 0;

  constructor(store: PageStore, from: Query["from"]) {
    this.store = store;
    this.from = from;
  }

  /**
   * The matches in a named graph, or else in the default graph. That is a set (RDF 1.1 Concepts §3), so a triple
   * that many pages state comes once.
   */
  async *triples(pattern: QuadPattern): AsyncGenerator<Quad> {
    if (pattern.graph) return yield* this.quads(pattern);
    const key = keyOf(pattern.subject, pattern.predicate, pattern.object);
    const merged = this.merged.get(key);
    if (merged) return yield* merged;
    const isNew = firstTime();
    const found: Quad[] = [];
    let [distinct, repeats] = [0, 0];
    for (const graph of this.from?.default ?? [undefined]) {
      for await (const quad of this.quads({ ...pattern, graph })) {
        if (isNew(quad.subject, quad.predicate, quad.object)) {
          if (++distinct <= MOST_MERGED) found.push(quad);
          yield quad;
        } else repeats++;
      }
    }
    if (distinct <= MOST_MERGED && repeats > distinct + QUADS_PER_LOOK_UP) this.merged.set(key, found);
  }

  /** The named graphs that have a match, each once. */
  async *graphs(pattern: QuadPattern): AsyncGenerator<Term> {
    const isNew = firstTime();
    for (const name of this.from?.named ?? [pattern.graph]) {
      if (name && pattern.graph && !name.equals(pattern.graph)) continue;
      for await (const { graph } of this.quads({ ...pattern, graph: name })) {
        if (graph.termType !== "DefaultGraph" && isNew(graph)) yield graph;
        if (name) break;
      }
    }
  }

  /** The subjects and objects of a graph, each once. */
  async *nodes(graph: Term | undefined): AsyncGenerator<Term> {
    const isNew = firstTime();
    for await (const { subject, object } of this.triples({ graph }))
      yield* [subject, object].filter((node) => isNew(node));
  }

  async hasNode(node: Term, graph: Term | undefined): Promise<boolean> {
    return !(
      (await isEmpty(this.triples({ subject: node, graph }))) && (await isEmpty(this.triples({ object: node, graph })))
    );
  }

  private async *quads(pattern: QuadPattern): AsyncGenerator<Quad> {
    const { subject, predicate, object, graph } = pattern;
    const loaded = predicate?.termType === "NamedNode" && (subject || object) && (await this.load(predicate));
    const candidates =
      loaded && ((subject ? loaded.subject.get(keyOf(subject)) : loaded.object.get(keyOf(object))) ?? []);
    // Only the disk has an index by graph, or by subject and object.
    const isNarrower = graph || (subject && object);
    if (!candidates || (isNarrower && candidates.length > 10 * QUADS_PER_LOOK_UP))
      return yield* this.store.match(pattern);
    for (const quad of candidates) {
      if ((!object || object.equals(quad.object)) && (!graph || graph.equals(quad.graph))) yield quad;
    }
  }

  /** A join asks for one predicate again and again. Each time that count doubles, as long is spent on loading it whole. */
  private async load(predicate: Term): Promise<Loaded | undefined> {
    const count = (this.lookUps.get(predicate.value) ?? 0) + 1;
    this.lookUps.set(predicate.value, count);
    const isDue = count >= FIRST_LOAD_AT && Number.isInteger(Math.log2(count));
    if (!isDue || this.loaded.has(predicate.value)) return this.loaded.get(predicate.value);
    const quads: Quad[] = [];
    let size = this.loadedSize;
    for await (const quad of this.store.match({ predicate })) {
      size += 100 + quad.object.value.length;
      if (quads.push(quad) > count * QUADS_PER_LOOK_UP || size > MOST_LOADED) return undefined;
    }
    this.loadedSize = size;
    const by = (part: keyof Loaded): Map<string, Quad[]> => Map.groupBy(quads, (quad) => keyOf(quad[part]));
    return this.loaded.getOrInsert(predicate.value, { subject: by("subject"), object: by("object") });
  }
}
