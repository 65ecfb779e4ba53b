// The set functions (SPARQL 1.1 Query §18.5.1).
import type { Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { AggregateExpression, Expression } from "sparqljs";
import { isHidden } from "./algebra.ts";
import { order } from "./compare.ts";
import type { Evaluator } from "./evaluate.ts";
import { calculate, integer } from "./numbers.ts";
import { firstTime, type Solution } from "./terms.ts";

const { literal, variable } = DataFactory;

/** One aggregate of one group. */
export class Aggregate {
  private readonly call: AggregateExpression;
  private readonly name: string;
  private readonly isNew: ReturnType<typeof firstTime> | undefined;
  private readonly texts: string[] = [];
  private count = 0;
  /** The sum so far, or the least, greatest or first value. */
  private held: Term | undefined;
  private hasError = false;

  constructor(call: AggregateExpression) {
    this.call = call;
    this.name = call.aggregation.toLowerCase();
    this.isNew = call.distinct ? firstTime() : undefined;
    if (this.name === "sum" || this.name === "avg") this.held = integer(0);
  }

  async add(solution: Solution, evaluator: Evaluator): Promise<void> {
    const { name, call, isNew, held } = this;
    if ("termType" in call.expression && call.expression.termType === "Wildcard") {
      const names = isNew ? [...solution.keys()].filter((each) => !isHidden(each)).sort() : [];
      if (isNew?.(...names.flatMap((each) => [variable(each), solution.get(each)])) ?? true) this.count++;
      return;
    }
    const term = await evaluator.value(call.expression as Expression, solution);
    if (!term) this.hasError = true;
    if (!term || isNew?.(term) === false) return;
    this.count++;
    if (name === "sum" || name === "avg") this.held = held && calculate("+", held, term);
    else if (name === "group_concat") this.texts.push(term.value);
    else if (!held || (name === "min" && order(term, held) < 0) || (name === "max" && order(term, held) > 0))
      this.held = term;
  }

  /** A sum with an unbound or faulty value is an error. The other functions pass over such values. */
  result(): Term | undefined {
    const { name, held, count } = this;
    if (name === "count") return integer(count);
    if (name === "group_concat") return literal(this.texts.join(this.call.separator ?? " "));
    if (name !== "sum" && name !== "avg") return held;
    if (this.hasError || !held) return undefined;
    return name === "avg" && count > 0 ? calculate("/", held, integer(count)) : held;
  }
}
