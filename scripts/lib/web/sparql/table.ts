import { areCompatible, keyOf, type Solution } from "./terms.ts";

/** Solutions in memory, indexed by the variables that they are joined on. */
export class SolutionTable {
  private readonly rows: Solution[];
  private readonly variables: Set<string>;
  private readonly indexes = new Map<string, Map<string, Solution[]>>();

  constructor(rows: Solution[]) {
    this.rows = rows;
    this.variables = new Set(rows.values().flatMap((row) => row.keys()));
  }

  compatibleWith(known: Solution): Solution[] {
    const name = this.variables.values().find((variable) => known.has(variable));
    if (name === undefined) return this.rows;
    const index = this.indexes.getOrInsertComputed(name, () => Map.groupBy(this.rows, (row) => keyOf(row.get(name))));
    const candidates = [known.get(name), undefined].flatMap((term) => index.get(keyOf(term)) ?? []);
    return candidates.filter((row) => areCompatible(row, known));
  }
}
