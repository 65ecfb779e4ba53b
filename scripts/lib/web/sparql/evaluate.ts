// Evaluates the algebra (SPARQL 1.1 Query §18.5), by nested loops over the store's indexes.
import type { Term } from "@rdfjs/types";
import type { Expression, OperationExpression, Pattern } from "sparqljs";
import { type Operation, type TriplePattern, translate } from "./algebra.ts";
import { truthOf } from "./compare.ts";
import type { Dataset } from "./dataset.ts";
import { boolean, typed } from "./datatypes.ts";
import { compute, type Precomputed, partsOf, type Scope } from "./expressions.ts";
import { mayBeEmpty, PathFinder } from "./paths.ts";
import { cheapest, leadingTriple, resolve } from "./plan.ts";
import { select } from "./select.ts";
import { SolutionTable } from "./table.ts";
import { areCompatible, isEmpty, keyOf, merge, NO_BINDINGS, type Solution, type Solutions } from "./terms.ts";

/** What the evaluators of one query share. */
interface Shared extends Pick<Scope, "base" | "now"> {
  dataset: Dataset;
  /** Of VALUES and subqueries, by graph. */
  tables: Map<Operation, Map<string, SolutionTable>>;
  /** The patterns of EXISTS. */
  translated: Map<Expression, Operation>;
}

export class Evaluator {
  private readonly shared: Shared;
  /** The active graph, unless it is the default one. */
  private readonly graph: Term | undefined;
  /** Within EXISTS, the solution that is tested. Its variables are constants here. */
  private readonly outer: Solution;

  private constructor(shared: Shared, graph: Term | undefined, outer: Solution) {
    this.shared = shared;
    this.graph = graph;
    this.outer = outer;
  }

  static of(dataset: Dataset, base: string | undefined): Evaluator {
    const now = typed(new Date().toISOString(), "dateTime");
    return new Evaluator({ dataset, base, now, tables: new Map(), translated: new Map() }, undefined, NO_BINDINGS);
  }

  /**
   * The operation's own solutions that are compatible with `known`. That only narrows the search, and binds nothing:
   * no FILTER, OPTIONAL or MINUS sees a variable that is out of its scope.
   */
  solutions(operation: Operation, known: Solution = NO_BINDINGS): Solutions {
    if (operation.type === "triple") return this.matches(operation, known);
    if (operation.type === "join") return this.join(operation.operands, known);
    if (operation.type === "graph") return this.inGraphs(operation, known);
    if (operation.type === "values" || operation.type === "select") return this.fromTable(operation, known);
    return "left" in operation ? this.extended(operation, known) : this.union(operation.operands, known);
  }

  /** An expression's value, or nothing for a type error. */
  async value(expression: Expression, solution: Solution, aggregates?: Precomputed): Promise<Term | undefined> {
    const bindings = merge(this.outer, solution);
    const precomputed = new Map(aggregates);
    for (const test of partsOf(expression).tests) precomputed.set(test, await this.exists(test, bindings));
    const { base, now } = this.shared;
    return compute(expression, { solution: bindings, precomputed, base, now });
  }

  async passes(filters: Expression[], solution: Solution, aggregates?: Precomputed): Promise<boolean> {
    for (const filter of filters) if (!truthOf(await this.value(filter, solution, aggregates))) return false;
    return true;
  }

  private async exists(test: OperationExpression, bindings: Solution): Promise<Term> {
    const pattern = this.shared.translated.getOrInsertComputed(test, () => translate(test.args as Pattern[]));
    const isAbsent = await isEmpty(new Evaluator(this.shared, this.graph, bindings).solutions(pattern, bindings));
    return boolean(isAbsent === (test.operator === "notexists"));
  }

  private async *matches(triple: TriplePattern, known: Solution): Solutions {
    const { dataset } = this.shared;
    const { graph } = this;
    const { subject, predicate, object } = triple;
    const given = resolve(triple, known);
    if (!("pathType" in predicate)) {
      for await (const found of dataset.triples({ ...given, graph })) {
        const solution = bind([subject, predicate, object], [found.subject, found.predicate, found.object]);
        if (solution) yield solution;
      }
      return;
    }
    // Between two variables, a path of no length joins only the nodes of the graph.
    const isOpen = [subject, object].every(({ termType, value }) => termType === "Variable" && !this.outer.has(value));
    const end = given.subject ?? given.object;
    if (isOpen && end && mayBeEmpty(predicate) && !(await dataset.hasNode(end, graph))) return;
    for await (const pair of new PathFinder(dataset, graph).pairs(predicate, given.subject, given.object)) {
      const solution = bind([subject, object], pair);
      if (solution) yield solution;
    }
  }

  private async *join(operands: Operation[], known: Solution, sofar: Solution = NO_BINDINGS): Solutions {
    if (operands.length === 0) return yield sofar;
    const next = cheapest(operands, known);
    const rest = operands.filter((operand) => operand !== next);
    for await (const solution of this.solutions(next, known)) {
      if (rest.length === 0) yield merge(sofar, solution);
      else yield* this.join(rest, merge(known, solution), merge(sofar, solution));
    }
  }

  private async *union(operands: Operation[], known: Solution): Solutions {
    for (const operand of operands) yield* this.solutions(operand, known);
  }

  /** The operations that keep, drop or add to each solution of what stands before them. */
  private async *extended(operation: Extract<Operation, { left: Operation }>, known: Solution): Solutions {
    for await (const left of this.solutions(operation.left, known)) {
      if (operation.type === "filter") {
        if (await this.passes(operation.filters, left)) yield left;
      } else if (operation.type === "minus") {
        if (!(await this.excludes(operation.right, left))) yield left;
      } else if (operation.type === "bind") {
        const value = await this.value(operation.expression, left);
        const solution = value ? new Map(left).set(operation.variable, value) : left;
        if (areCompatible(solution, known)) yield solution;
      } else {
        let isMatched = false;
        for await (const right of this.solutions(operation.right, merge(this.outer, left))) {
          const solution = merge(left, right);
          if (!(await this.passes(operation.filters, solution))) continue;
          isMatched = true;
          if (areCompatible(right, known)) yield solution;
        }
        if (!isMatched) yield left;
      }
    }
  }

  /** MINUS needs a compatible solution with a variable in common. */
  private async excludes(right: Operation, left: Solution): Promise<boolean> {
    for await (const solution of this.solutions(right, merge(this.outer, left))) {
      if (solution.keys().some((name) => left.has(name))) return true;
    }
    return false;
  }

  private async *inGraphs({ name, inner }: Extract<Operation, { type: "graph" }>, known: Solution): Solutions {
    const isVariable = name.termType === "Variable";
    const given = isVariable ? known.get(name.value) : name;
    const leading = leadingTriple(inner, known);
    for await (const graph of this.shared.dataset.graphs({ ...(leading && resolve(leading, known)), graph: given })) {
      const own: Solution = isVariable ? new Map([[name.value, graph]]) : NO_BINDINGS;
      const within = new Evaluator(this.shared, graph, this.outer);
      for await (const solution of within.solutions(inner, merge(known, own))) yield merge(own, solution);
    }
  }

  /** A subquery is evaluated once, on its own (§12). */
  private async *fromTable(operation: Extract<Operation, { type: "values" | "select" }>, known: Solution): Solutions {
    const byGraph = this.shared.tables.getOrInsertComputed(operation, () => new Map());
    const key = operation.type === "values" ? "" : keyOf(this.graph);
    let table = byGraph.get(key);
    if (!table) {
      const alone = new Evaluator(this.shared, this.graph, NO_BINDINGS);
      const rows = operation.type === "values" ? operation.rows : await Array.fromAsync(select(alone, operation.query));
      table = byGraph.getOrInsert(key, new SolutionTable(rows));
    }
    yield* table.compatibleWith(known);
  }
}

/** Nothing, if a variable that stands twice would get two values. */
function bind(pattern: Term[], found: Term[]): Solution | undefined {
  const solution = new Map<string, Term>();
  for (const [index, { termType, value }] of pattern.entries()) {
    if (termType === "Variable" && !solution.getOrInsert(value, found[index]).equals(found[index])) return undefined;
  }
  return solution;
}
