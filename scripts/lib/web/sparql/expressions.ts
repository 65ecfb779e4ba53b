// Expressions (SPARQL 1.1 Query §17). `undefined` is a type error or an unbound variable.
import type { Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { AggregateExpression, Expression, OperationExpression } from "sparqljs";
import { InputError } from "../../base/errors.ts";
import { equal, truthOf } from "./compare.ts";
import { boolean, isPlainString } from "./datatypes.ts";
import { FUNCTIONS, known } from "./functions.ts";
import type { Solution } from "./terms.ts";

const { blankNode, namedNode } = DataFactory;

/** The values of an expression's aggregates and EXISTS. */
export type Precomputed = ReadonlyMap<Expression, Term | undefined>;

/** What an expression is evaluated in. */
export interface Scope {
  solution: Solution;
  precomputed: Precomputed;
  /** The query's BASE. */
  base: string | undefined;
  now: Term;
}

interface Parts {
  aggregates: AggregateExpression[];
  tests: OperationExpression[];
}

const parts = new WeakMap<Expression, Parts>();
/** BNODE gives one blank node for each label and solution. */
const labelled = new WeakMap<Solution, Map<string, Term>>();

/** The parts that cannot be computed from a solution alone. */
export function partsOf(expression: Expression): Parts {
  return parts.getOrInsertComputed(expression, () => {
    const found: Parts = { aggregates: [], tests: [] };
    const walk = (part: Expression): void => {
      if (Array.isArray(part)) part.forEach(walk);
      else if ("termType" in part) return;
      else if (part.type === "aggregate") found.aggregates.push(part);
      else if (part.type === "operation" && part.operator.endsWith("exists")) found.tests.push(part);
      else walk(part.args as Expression[]);
    };
    walk(expression);
    return found;
  });
}

/** §17.2: `||` is true if any operand is, whatever errors the others give, and `&&` likewise false. */
function either(decisive: boolean, truths: (boolean | undefined)[]): boolean | undefined {
  if (truths.includes(decisive)) return decisive;
  return truths.includes(undefined) ? undefined : !decisive;
}

function iriOf(term: Term | undefined, base: string | undefined): Term | undefined {
  if (!term || !isPlainString(term)) return term?.termType === "NamedNode" ? term : undefined;
  const iri = URL.canParse(term.value) ? term.value : URL.parse(term.value, base)?.href;
  return iri ? namedNode(iri) : undefined;
}

export function compute(expression: Expression, scope: Scope): Term | undefined {
  const { solution, precomputed } = scope;
  if ("termType" in expression) return expression.termType === "Variable" ? solution.get(expression.value) : expression;
  if (precomputed.has(expression) || !("args" in expression)) return precomputed.get(expression);
  const name = "operator" in expression ? expression.operator : (expression.function as Term).value;
  const args = expression.args.flat() as Expression[];
  if (name === "if") {
    const truth = truthOf(compute(args[0], scope));
    return truth === undefined ? undefined : compute(args[truth ? 1 : 2], scope);
  }
  const terms = args.map((argument) => compute(argument, scope));
  const [first, ...rest] = terms;
  switch (name.toLowerCase()) {
    case "bound":
      return boolean(first !== undefined);
    case "coalesce":
      return terms.find(Boolean);
    case "||":
    case "&&":
      return known(either(name === "||", terms.map(truthOf)));
    case "in":
    case "notin": {
      const isIn = either(
        true,
        rest.map((term) => first && term && equal(first, term)),
      );
      return isIn === undefined ? undefined : boolean(isIn === (name === "in"));
    }
    case "iri":
    case "uri":
      return iriOf(first, scope.base);
    case "now":
      return scope.now;
    case "bnode":
      if (!first || !isPlainString(first)) return args.length === 0 ? blankNode() : undefined;
      return labelled
        .getOrInsertComputed(solution, () => new Map())
        .getOrInsertComputed(first.value, () => blankNode());
  }
  const call = FUNCTIONS[name];
  if (!call) throw new InputError(`There is no function <${name}>. Use those of SPARQL 1.1.`);
  return (terms.every((term) => term !== undefined) && call(...terms)) || undefined;
}
