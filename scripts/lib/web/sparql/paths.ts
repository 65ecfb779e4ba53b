// Property paths (SPARQL 1.1 Query §18.4).
import type { Term } from "@rdfjs/types";
import type { IriTerm, PropertyPath } from "sparqljs";
import type { Dataset } from "./dataset.ts";
import { firstTime } from "./terms.ts";

type Path = IriTerm | PropertyPath;
type Pairs = AsyncGenerator<[start: Term, end: Term]>;

/** Whether the path joins a term to itself with no triple. */
export function mayBeEmpty(path: Path): boolean {
  if (!("pathType" in path)) return false;
  const items: Path[] = path.items;
  if (path.pathType === "|") return items.some(mayBeEmpty);
  return "*?".includes(path.pathType) || (path.pathType !== "!" && items.every(mayBeEmpty));
}

/** Finds paths in one graph. Either end may be given. */
export class PathFinder {
  private readonly dataset: Dataset;
  private readonly graph: Term | undefined;

  constructor(dataset: Dataset, graph: Term | undefined) {
    this.dataset = dataset;
    this.graph = graph;
  }

  async *pairs(path: Path, start?: Term, end?: Term): Pairs {
    if (!("pathType" in path)) return yield* this.edges(start, path, end);
    const items: Path[] = path.items;
    if (path.pathType === "^") yield* reversed(this.pairs(items[0], end, start));
    else if (path.pathType === "|") for (const item of items) yield* this.pairs(item, start, end);
    else if (path.pathType === "/") yield* this.sequence(items, start, end);
    else if (path.pathType === "!") yield* this.negated(items, start, end);
    else if (end && !start) yield* reversed(this.closure(path.pathType, inverse(items[0]), end));
    else yield* this.closure(path.pathType, items[0], start, end);
  }

  private async *edges(subject?: Term, predicate?: Term, object?: Term, except: Term[] = []): Pairs {
    for await (const triple of this.dataset.triples({ subject, predicate, object, graph: this.graph })) {
      if (!except.some((iri) => iri.equals(triple.predicate))) yield [triple.subject, triple.object];
    }
  }

  private async *sequence(steps: Path[], start?: Term, end?: Term): Pairs {
    if (steps.length === 1) return yield* this.pairs(steps[0], start, end);
    if (end && !start) return yield* reversed(this.sequence(steps.map(inverse).reverse(), end));
    for await (const [first, middle] of this.pairs(steps[0], start)) {
      for await (const [, last] of this.sequence(steps.slice(1), middle, end)) yield [first, last];
    }
  }

  private async *negated(items: Path[], start?: Term, end?: Term): Pairs {
    const all = items.flatMap((item) => ("pathType" in item && item.pathType === "|" ? item.items : item));
    const forward = all.filter((item) => "termType" in item);
    const backward = all.flatMap((item) => ("pathType" in item ? (item.items as IriTerm[]) : []));
    if (forward.length > 0 || backward.length === 0) yield* this.edges(start, undefined, end, forward);
    if (backward.length > 0) yield* reversed(this.edges(end, undefined, start, backward));
  }

  /** `?`, `*` and `+` give each pair once, however many ways join it. */
  private async *closure(kind: string, step: Path, start?: Term, end?: Term): Pairs {
    if (!start) {
      const starts = kind === "+" ? startsOf(this.pairs(step)) : this.dataset.nodes(this.graph);
      for await (const node of starts) yield* this.closure(kind, step, node);
      return;
    }
    for await (const node of this.reached(kind, step, start)) {
      if (!end || end.equals(node)) yield [start, node];
      if (end?.equals(node)) return;
    }
  }

  private async *reached(kind: string, step: Path, start: Term): AsyncGenerator<Term> {
    const isNew = firstTime();
    if (kind !== "+" && isNew(start)) yield start;
    const queue = [start];
    for (const from of queue) {
      for await (const [, node] of this.pairs(step, from)) {
        if (!isNew(node)) continue;
        yield node;
        if (kind !== "?") queue.push(node);
      }
    }
  }
}

function inverse(path: Path): Path {
  return { type: "path", pathType: "^", items: [path] };
}

async function* reversed(pairs: Pairs): Pairs {
  for await (const [start, end] of pairs) yield [end, start];
}

async function* startsOf(pairs: Pairs): AsyncGenerator<Term> {
  const isNew = firstTime();
  for await (const [start] of pairs) if (isNew(start)) yield start;
}
