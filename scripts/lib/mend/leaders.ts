// Many short PDFs in one font need not each work it out. A few that draw its common glyphs lead, and the rest start from
// what those are sure of. The choice rests on the documents alone, never on the order in which they finish.

import { isGuess } from "../infer/weigh/witnesses.ts";
import { codesOf, type Entry, isSequenceKey } from "../maps/types.ts";
import { entryOf, fontsOf, type Inventory, type PackedDocument } from "./packed.ts";

/** An outline is common if so many documents draw it. With fewer, each is better off with evidence of its own. */
const MANY = 8;
/** The share of a follower's outlines that are common. */
const MOSTLY = 0.8;
/** An exact source would tell a follower the same, whereas a guess may come out better among other words. */
const SETTLED = { exact: 0.95, guess: 0.99 };

function shapesOf({ shapes }: Inventory): number[] {
  return [...new Set(shapes)].filter((shape) => shape !== 0);
}

/** Parts documents into leaders, which cover every common outline, and followers. The others stand alone. */
export function chooseLeaders<Document>(documents: ReadonlyMap<Document, Inventory>): {
  leaders: Set<Document>;
  followers: Set<Document>;
} {
  const drawn = [...documents].map(([document, inventory]) => ({ document, shapes: shapesOf(inventory) }));
  const counts = new Map<number, number>();
  for (const { shapes } of drawn) for (const shape of shapes) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const [leaders, followers, covered] = [new Set<Document>(), new Set<Document>(), new Set<number>()];
  for (const { document, shapes } of drawn.sort((a, b) => b.shapes.length - a.shapes.length)) {
    const common = shapes.filter((shape) => (counts.get(shape) ?? 0) >= MANY);
    if (common.length === 0 || common.length < MOSTLY * shapes.length) continue;
    (common.every((shape) => covered.has(shape)) ? followers : leaders).add(document);
    for (const shape of common) covered.add(shape);
  }
  return { leaders, followers };
}

/**
 * The glyphs that a follower must look at for itself, since what they read as depends on their neighbours. A font's tables
 * give a key of several codes again from its rarest glyph, whereas a guessed one may be made of any of its pieces.
 */
function piecesOf({ inventory, verdict }: PackedDocument): Set<number> {
  const pieces = new Set<number>();
  for (const [font, key, { source }] of verdict.others.filter(([, key]) => isSequenceKey(key))) {
    const { first, codes } = fontsOf(inventory)[font];
    const ids = codesOf(key).map((code) => first + codes.indexOf(code));
    ids.sort((a, b) => inventory.counts[a] - inventory.counts[b]);
    for (const id of isGuess(source) ? ids : ids.slice(0, 1)) pieces.add(id);
  }
  return pieces;
}

/** By shape, what a leader is sure of and no other reads otherwise. A table is as quickly applied by each document. */
export function settledBy(leaders: Iterable<PackedDocument>): Map<number, Entry> {
  const surest = new Map<number, Entry>();
  const open = new Set([0]);
  for (const leader of leaders) {
    const pieces = piecesOf(leader);
    leader.inventory.shapes.forEach((shape, id) => {
      const entry = entryOf(leader.verdict, id);
      const held = surest.getOrInsert(shape, entry);
      if (held.text !== entry.text || pieces.has(id) || entry.source === "legacy-map") open.add(shape);
      else if (entry.confidence > held.confidence) surest.set(shape, entry);
    });
  }
  const isSettled = ({ source, confidence }: Entry): boolean =>
    confidence >= SETTLED[isGuess(source) ? "guess" : "exact"];
  return new Map([...surest].filter(([shape, entry]) => isSettled(entry) && !open.has(shape)));
}

/** The part of that which a follower draws. */
export function settledFor(inventory: Inventory, settled: ReadonlyMap<number, Entry>): Map<number, Entry[]> {
  return new Map(
    shapesOf(inventory).flatMap((shape) => {
      const entry = settled.get(shape);
      return entry ? [[shape, [entry]]] : [];
    }),
  );
}
