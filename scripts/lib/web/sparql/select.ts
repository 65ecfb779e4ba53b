// From a query's pattern to its sequence of solutions: groups, SELECT's expressions and the modifiers (§18.2.4, §18.2.5).
import type { Term } from "@rdfjs/types";
import type { Expression, Ordering, SelectQuery } from "sparqljs";
import { Aggregate } from "./aggregates.ts";
import { join, selectedBy, translate, valuesOf } from "./algebra.ts";
import { order } from "./compare.ts";
import type { Evaluator } from "./evaluate.ts";
import { type Precomputed, partsOf } from "./expressions.ts";
import { areCompatible, firstTime, keyOf, merge, NO_BINDINGS, type Solution, type Solutions } from "./terms.ts";

/** A solution, with the values of the aggregates if it stands for a group. */
interface GroupedSolution {
  solution: Solution;
  aggregates?: Precomputed;
}
type Sequence = AsyncIterable<GroupedSolution>;

interface Group {
  keys: Solution;
  aggregates: Aggregate[];
}

async function* grouped(evaluator: Evaluator, query: SelectQuery, expressions: Expression[]): Sequence {
  const { where = [], values, group: groupBy } = query;
  const calls = expressions.flatMap((expression) => partsOf(expression).aggregates);
  if (!groupBy && calls.length === 0) {
    const pattern = values ? join(translate(where), valuesOf(values)) : translate(where);
    for await (const solution of evaluator.solutions(pattern)) yield { solution };
    return;
  }
  const groupOf = (keys: Solution): Group => ({ keys, aggregates: calls.map((call) => new Aggregate(call)) });
  // Without GROUP BY there is one group, even of nothing.
  const groups = new Map(groupBy ? [] : [[keyOf(), groupOf(NO_BINDINGS)]]);
  for await (const solution of evaluator.solutions(translate(where))) {
    const terms: (Term | undefined)[] = [];
    const keys = new Map<string, Term>();
    for (const { expression, variable = expression } of groupBy ?? []) {
      const term = await evaluator.value(expression, solution);
      terms.push(term);
      if (term && "termType" in variable && variable.termType === "Variable") keys.set(variable.value, term);
    }
    const { aggregates } = groups.getOrInsertComputed(keyOf(...terms), () => groupOf(keys));
    for (const aggregate of aggregates) await aggregate.add(merge(solution, keys), evaluator);
  }
  const rows = values ? await Array.fromAsync(evaluator.solutions(valuesOf(values))) : [NO_BINDINGS];
  for (const { keys, aggregates } of groups.values()) {
    const results = new Map(calls.map((call, index) => [call, aggregates[index].result()]));
    for (const row of rows) if (areCompatible(row, keys)) yield { solution: merge(keys, row), aggregates: results };
  }
}

async function* extended(evaluator: Evaluator, query: SelectQuery): Sequence {
  const { variables, having = [], order: orderBy = [] } = query;
  const assignments = variables.filter((each) => "expression" in each);
  const expressions = [...assignments, ...orderBy].map(({ expression }) => expression).concat(having);
  for await (const { solution: found, aggregates } of grouped(evaluator, query, expressions)) {
    if (!(await evaluator.passes(having, found, aggregates))) continue;
    const solution = new Map(found);
    for (const { expression, variable } of assignments) {
      const value = await evaluator.value(expression, solution, aggregates);
      if (value) solution.set(variable.value, value);
    }
    yield { solution, aggregates };
  }
}

/** Only the first `needed` are wanted, so the others are let go on the way. */
async function* sorted(evaluator: Evaluator, sequence: Sequence, orderBy: Ordering[], needed: number): Sequence {
  const rows: { solution: Solution; keys: (Term | undefined)[] }[] = [];
  const compare = (a: (typeof rows)[number], b: (typeof rows)[number]): number =>
    orderBy.reduce((sign, { descending }, at) => sign || order(a.keys[at], b.keys[at]) * (descending ? -1 : 1), 0);
  for await (const { solution, aggregates } of sequence) {
    const keys: (Term | undefined)[] = [];
    for (const { expression } of orderBy) keys.push(await evaluator.value(expression, solution, aggregates));
    if (rows.push({ solution, keys }) > 2 * needed) rows.sort(compare).length = needed;
  }
  yield* rows.sort(compare);
}

export async function* select(evaluator: Evaluator, query: SelectQuery): Solutions {
  const { order: orderBy, distinct, offset = 0, limit = Number.POSITIVE_INFINITY } = query;
  const variables = selectedBy(query);
  const all = extended(evaluator, query);
  const needed = distinct ? Number.POSITIVE_INFINITY : offset + limit;
  const isNew = firstTime();
  let count = 0;
  if (limit === 0) return;
  for await (const { solution } of orderBy ? sorted(evaluator, all, orderBy, needed) : all) {
    if (distinct && !isNew(...variables.map((name) => solution.get(name)))) continue;
    if (++count > offset) yield new Map(solution.entries().filter(([name]) => variables.includes(name)));
    if (count >= offset + limit) return;
  }
}
