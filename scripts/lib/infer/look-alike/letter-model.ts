// How often one symbol follows another, as they are drawn from left to right.

/** From an n-gram of one to three symbols to the times that it occurs in a million. */
export type Grams = Record<string, number | undefined>;

/** The count given to a symbol that was never seen. */
const UNSEEN = 1;

export class LetterModel {
  private readonly grams: Map<string, number | undefined>;
  private readonly hasTriples: boolean;

  constructor(grams: Grams) {
    this.grams = new Map(Object.entries(grams));
    this.hasTriples = [...this.grams.keys()].some((gram) => gram.length === 3);
  }

  /** How much likelier the symbols `right` are after `left` than anywhere: 1 where the model cannot tell. */
  affinity(left: string, right: string): number {
    if (left === "" || right === "") return 1;
    const first = this.probability(left.slice(-2), right[0]) / this.probability("", right[0]);
    if (right.length === 1) return first;
    return (first * this.probability(left.slice(-1) + right[0], right[1])) / this.probability(right[0], right[1]);
  }

  /** Of the symbols `right`, one by one, after `left`. */
  logProbability(left: string, right: string): number {
    const all = left.slice(-2) + right;
    let total = 0;
    for (let at = all.length - right.length; at < all.length; at++)
      total += Math.log(this.probability(all.slice(Math.max(0, at - 2), at), all[at]));
    return total;
  }

  private probability(context: string, symbol: string): number {
    if (context === "") return (this.grams.get(symbol) ?? UNSEEN) / 1e6;
    const shorter = this.probability(context.slice(1), symbol);
    const seen = this.grams.get(context);
    if (!seen || (context.length === 2 && !this.hasTriples)) return shorter;
    // Rare n-grams were left out, so a count is smoothed towards what the shorter context predicts.
    const expected = seen * shorter;
    const slack = context.length === 1 ? 2 : 6;
    const lift = ((this.grams.get(context + symbol) ?? 0) + slack) / (expected + slack);
    return shorter * (context.length === 1 ? 0.99 * lift + 0.01 : 0.85 * lift + 0.15);
  }
}
