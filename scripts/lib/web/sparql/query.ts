// Read-only SPARQL 1.1 over the embedded store: the four forms of query (§16), and the limits on a result.
import type { Quad, Quad_Object, Quad_Predicate, Quad_Subject, Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import { type ConstructQuery, type Query, type SelectQuery, Wildcard } from "sparqljs";
import { LimitError } from "../../base/errors.ts";
import type { PageStore } from "../store/store.ts";
import { selectedBy } from "./algebra.ts";
import { Dataset } from "./dataset.ts";
import { Evaluator } from "./evaluate.ts";
import { parseQuery } from "./parse.ts";
import { select } from "./select.ts";
import { firstTime, isEmpty, type Solutions } from "./terms.ts";

const { blankNode, quad } = DataFactory;

const RESULT_LIMITS = { rows: 100_000, characters: 32 * 2 ** 20 };

type Terms = (Term | undefined)[];

export type QueryResult =
  | { kind: "bindings"; variables: string[]; rows: Terms[] }
  | { kind: "boolean"; value: boolean }
  | { kind: "quads"; quads: Quad[] };

export async function runQuery(store: PageStore, text: string): Promise<QueryResult> {
  const query = parseQuery(text);
  return store.use(() => execute(new Dataset(store, query.from), query));
}

async function execute(dataset: Dataset, query: Query): Promise<QueryResult> {
  // The other forms take SELECT's modifiers too, and DESCRIBE's IRIs select nothing.
  const selection = { variables: [new Wildcard()], ...query } as SelectQuery;
  const solutions = select(Evaluator.of(dataset, query.base), selection);
  if (query.queryType === "ASK") return { kind: "boolean", value: !(await isEmpty(solutions)) };
  if (query.queryType === "SELECT") {
    const variables = selectedBy(query);
    return {
      kind: "bindings",
      variables,
      rows: await gather(solutions, (row) => variables.map((name) => row.get(name))),
    };
  }
  const named = query.queryType === "DESCRIBE" ? query.variables.filter((term) => term.termType === "NamedNode") : [];
  const triples =
    query.queryType === "CONSTRUCT" ? constructed(query, solutions) : described(dataset, named, solutions);
  const rows = await gather(triples, ({ subject, predicate, object }) => [subject, predicate, object]);
  return { kind: "quads", quads: rows.map((row) => quad(...(row as [Quad_Subject, Quad_Predicate, Quad_Object]))) };
}

/** §16.2: a triple with an unbound variable or a literal out of place is left out. */
async function* constructed({ template = [] }: ConstructQuery, solutions: Solutions): AsyncGenerator<Quad> {
  const isNew = firstTime();
  for await (const solution of solutions) {
    const blanks = new Map<string, Term>();
    const fill = (term: Term): Term | undefined => {
      if (term.termType === "BlankNode") return blanks.getOrInsertComputed(term.value, () => blankNode());
      return term.termType === "Variable" ? solution.get(term.value) : term;
    };
    for (const triple of template) {
      const [subject, predicate, object] = [triple.subject, triple.predicate as Term, triple.object].map(fill);
      if (!subject || subject.termType === "Literal" || predicate?.termType !== "NamedNode" || !object) continue;
      if (isNew(subject, predicate, object)) yield quad(subject as Quad_Subject, predicate, object as Quad_Object);
    }
  }
}

/** A resource's own triples, and those of the blank nodes that they lead to. */
async function* described(dataset: Dataset, named: Term[], solutions: Solutions): AsyncGenerator<Quad> {
  const isNew = firstTime();
  const queue = named.filter((term) => isNew(term));
  for await (const solution of solutions) queue.push(...solution.values().filter((term) => isNew(term)));
  for (const subject of queue) {
    for await (const triple of dataset.triples({ subject })) {
      yield triple;
      if (triple.object.termType === "BlankNode" && isNew(triple.object)) queue.push(triple.object);
    }
  }
}

async function gather<T>(items: AsyncIterable<T>, termsOf: (item: T) => Terms): Promise<Terms[]> {
  const rows: Terms[] = [];
  let characters = 0;
  for await (const item of items) {
    const terms = termsOf(item);
    for (const term of terms) characters += term?.value.length ?? 0;
    if (rows.push(terms) <= RESULT_LIMITS.rows && characters <= RESULT_LIMITS.characters) continue;
    throw new LimitError(
      `The result has more than ${RESULT_LIMITS.rows} rows or ${RESULT_LIMITS.characters} characters. Add a LIMIT.`,
    );
  }
  return rows;
}
