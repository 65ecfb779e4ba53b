// Read-only SPARQL over the embedded store. The default graph of a query is the union of all graphs.
import type { Bindings, Quad, Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { Quadstore } from "quadstore";
import { Engine } from "quadstore-comunica";
import { InputError, LimitError, messageOf } from "../../base/errors.ts";
import type { PageStore } from "./store.ts";

const RESULT_LIMITS = { rows: 100_000, characters: 32 * 2 ** 20 };

export type QueryResult =
  | { kind: "bindings"; variables: string[]; rows: (Term | undefined)[][] }
  | { kind: "boolean"; value: boolean }
  | { kind: "quads"; quads: Quad[] };

export class UpdateError extends InputError {
  override name = "UpdateError";
}

/** The engine's own option for this would also bind `GRAPH ?g` to the default graph, which has no name. */
function withUnionDefault(store: Quadstore): Quadstore {
  const view: Pick<Quadstore, "match" | "countQuads"> = {
    match: (s, p, o, graph, options) =>
      graph?.termType === "DefaultGraph"
        ? store
            .match(s, p, o, undefined, options)
            .map<Quad>((quad) => DataFactory.quad(quad.subject, quad.predicate, quad.object))
        : store.match(s, p, o, graph, options),
    countQuads: (s, p, o, graph, options) =>
      store.countQuads(s, p, o, graph?.termType === "DefaultGraph" ? undefined : graph, options),
  };
  return view as Quadstore;
}

export function runQuery(store: PageStore, text: string): Promise<QueryResult> {
  return store.use((quadstore) => execute(new Engine(withUnionDefault(quadstore)), text));
}

async function execute(engine: Engine, text: string): Promise<QueryResult> {
  try {
    // Nothing runs until `execute`, which an update never reaches.
    const query = await engine.query(text, { readOnly: true });
    if (query.resultType === "void") throw new UpdateError("The endpoint is read-only. Write through /api/v1/store.");
    if (query.resultType === "boolean") return { kind: "boolean", value: await query.execute() };
    if (query.resultType === "quads") {
      const quads = await gather<Quad>(await query.execute(), (quad) => [quad.subject, quad.predicate, quad.object]);
      return { kind: "quads", quads };
    }
    const { variables } = (await query.metadata()) as { variables: Term[] };
    const termsOf = (bindings: Bindings): (Term | undefined)[] => variables.map(({ value }) => bindings.get(value));
    const rows = (await gather(await query.execute(), termsOf)).map(termsOf);
    return { kind: "bindings", variables: variables.map(({ value }) => value), rows };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The query cannot be run: ${messageOf(error).slice(0, 500)}`);
  }
}

async function gather<T>(stream: unknown, termsOf: (item: T) => (Term | undefined)[]): Promise<T[]> {
  const source = stream as AsyncIterable<T> & { destroy(): void };
  const items: T[] = [];
  let characters = 0;
  for await (const item of source) {
    for (const term of termsOf(item)) characters += term?.value.length ?? 0;
    if (items.push(item) <= RESULT_LIMITS.rows && characters <= RESULT_LIMITS.characters) continue;
    source.destroy();
    throw new LimitError(
      `The result has more than ${RESULT_LIMITS.rows} rows or ${RESULT_LIMITS.characters} characters. Add a LIMIT.`,
    );
  }
  return items;
}
