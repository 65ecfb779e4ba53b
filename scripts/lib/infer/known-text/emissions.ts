// Monotone alignment by expectation maximisation: each glyph emits a few neighbouring pieces of its word's text.
// A word is always aligned by what the other words have taught, so that it cannot confirm its own mistake.

/** Glyphs and the pieces of their text, both from left to right. */
export interface Pair {
  glyphs: readonly number[];
  pieces: readonly string[];
  weight: number;
}

/** What is expected of a glyph before any word is seen. */
export interface Expectations {
  /** The probability that any glyph emits these pieces, and the text that it then has. */
  describe(pieces: readonly string[]): { text: string; probability: number };
  /** A factor for how well the text suits the glyph's measures. */
  fit(glyph: number, text: string): number;
  /** The probability, by earlier evidence, that the glyph has this text. */
  belief(glyph: number, text: string): number;
}

const MOST_PIECES = 7;
const ROUNDS = 8;
/** Pseudo-counts, in words, of the general expectation and of earlier evidence. */
const OPENNESS = 0.3;
const BELIEF = 0.6;
/** The probability of a piece that no glyph accounts for. */
const STRAY = 2e-4;
/** How far, in pieces, an alignment may leave the diagonal. */
const BAND = 6;

interface Emission {
  text: string;
  prior: number;
  count: number;
}

interface Glyph {
  emissions: Map<string, Emission>;
  count: number;
}

/** The ways through one pair. Edges go from node to node of a grid of glyphs by pieces, in the order of their starts. */
interface Lattice {
  weight: number;
  nodes: number;
  from: number[];
  to: number[];
  /** Undefined on an edge that skips a stray piece. */
  emissions: (Emission | undefined)[];
  glyphs: Glyph[];
  /** What each edge has added to the counts. */
  shares: Float64Array;
}

function latticeOf({ glyphs, pieces, weight }: Pair, glyphOf: (id: number) => Glyph, expect: Expectations): Lattice {
  const width = pieces.length + 1;
  const lattice = { weight, nodes: (glyphs.length + 1) * width, from: [], to: [], emissions: [], glyphs: [] };
  const edges: Omit<Lattice, "shares"> = lattice;
  const add = (from: number, to: number, glyph: Glyph, emission?: Emission): void => {
    edges.from.push(from);
    edges.to.push(to);
    edges.glyphs.push(glyph);
    edges.emissions.push(emission);
  };
  const described = Array.from({ length: width }, (_, start) =>
    Array.from({ length: Math.min(MOST_PIECES, pieces.length - start) + 1 }, (_, length) =>
      expect.describe(pieces.slice(start, start + length)),
    ),
  );
  for (let row = 0; row <= glyphs.length; row++) {
    const middle = Math.round((row * pieces.length) / glyphs.length);
    const id = glyphs[Math.min(row, glyphs.length - 1)];
    const glyph = glyphOf(id);
    for (
      let start = Math.max(0, middle - BAND);
      start <= Math.min(row === 0 ? 2 : pieces.length, pieces.length, middle + BAND);
      start++
    ) {
      const node = row * width + start;
      if (start < pieces.length) add(node, node + 1, glyph);
      for (const [length, { text, probability }] of row < glyphs.length ? described[start].entries() : []) {
        if (probability === 0) continue;
        const emission = glyph.emissions.getOrInsertComputed(text, () => ({
          text,
          prior: OPENNESS * probability * expect.fit(id, text) + BELIEF * expect.belief(id, text),
          count: 0,
        }));
        add(node, node + width + length, glyph, emission);
      }
    }
  }
  return { ...edges, shares: new Float64Array(edges.from.length) };
}

function tally({ emissions, glyphs, shares }: Lattice, sign: number): void {
  for (let edge = 0; edge < shares.length; edge++) {
    const emission = emissions[edge];
    if (!emission || shares[edge] === 0) continue;
    emission.count += sign * shares[edge];
    glyphs[edge].count += sign * shares[edge];
  }
}

/** Forward and backward through the lattice, to find how much of the pair's weight takes each edge. */
function realign({ weight, nodes, from, to, emissions, glyphs, shares }: Lattice): void {
  const forward = new Float64Array(nodes);
  const backward = new Float64Array(nodes);
  forward[0] = backward[nodes - 1] = 1;
  for (let edge = 0; edge < shares.length; edge++) {
    const emission = emissions[edge];
    const probability =
      emission && (Math.max(0, emission.count) + emission.prior) / (glyphs[edge].count + OPENNESS + BELIEF);
    shares[edge] = probability ?? STRAY;
    forward[to[edge]] += forward[from[edge]] * shares[edge];
  }
  const scale = weight / forward[nodes - 1];
  for (let edge = shares.length - 1; edge >= 0; edge--) {
    const onward = shares[edge] * backward[to[edge]];
    backward[from[edge]] += onward;
    const share = forward[from[edge]] * onward * scale;
    shares[edge] = share > 1e-4 && Number.isFinite(share) ? share : 0;
  }
}

/** By glyph, the texts that it emits, the commonest first, each with its share of the glyph's sightings. */
export function learnEmissions(
  pairs: readonly Pair[],
  expect: Expectations,
): Map<number, { text: string; share: number }[]> {
  const glyphs = new Map<number, Glyph>();
  const glyphOf = (id: number): Glyph => glyphs.getOrInsertComputed(id, () => ({ emissions: new Map(), count: 0 }));
  const lattices = pairs
    .toSorted((a, b) => a.glyphs.length - b.glyphs.length)
    .map((pair) => latticeOf(pair, glyphOf, expect));
  for (let round = 0; round < ROUNDS; round++) {
    for (const lattice of lattices) {
      tally(lattice, -1);
      realign(lattice);
      // The first round goes by the expectations alone, so that no word's order decides.
      if (round > 0) tally(lattice, 1);
    }
    if (round === 0) for (const lattice of lattices) tally(lattice, 1);
  }
  return new Map(
    [...glyphs].map(([id, { emissions, count }]) => [
      id,
      [...emissions.values()]
        .filter((emission) => emission.count > 0.03 * count && emission.count > 0.02)
        .sort((a, b) => b.count - a.count)
        .map((emission) => ({ text: emission.text, share: emission.count / (count + OPENNESS) })),
    ]),
  );
}
