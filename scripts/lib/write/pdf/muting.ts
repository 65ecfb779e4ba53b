// Chooses the text-showing operators of a page that give up their text to the invisible layer.

import type { PageContent } from "../../read/content/types.ts";
import type { WordRun } from "../../read/words/lines.ts";
import type { PageLayout } from "../../read/words/page-layout.ts";
import { MARK_ADVANCE } from "../../read/words/placement.ts";
import type { Shows } from "./shows.ts";
import type { WordPlace } from "./words.ts";

/** Disjoint sets of the numbers below a size. */
class Groups {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = new Int32Array(size);
    for (let member = 0; member < size; member++) this.parent[member] = member;
  }

  find(member: number): number {
    const { parent } = this;
    let at = member;
    while (parent[at] !== at) at = parent[at] = parent[parent[at]];
    return at;
  }

  join(a: number, b: number): void {
    if (a !== b) this.parent[this.find(b)] = this.find(a);
  }
}

const WANTED = 1;
const BARRED = 2;

/**
 * By operator, 1 if it is muted. Operators that share a word or the producer's ActualText go together:
 * they are muted if one of their words is `wanted`, and each of their styles is `mutable`.
 */
export function chooseMuted(layout: PageLayout, shows: Shows, wanted: Uint8Array, mutable: boolean[]): Uint8Array {
  const { order, starts: words } = layout;
  const { style, styles, marks } = layout.placement.content;
  const { of, starts, fresh } = shows;
  const count = starts.length - 1;
  const groups = new Groups(count);
  const flags = new Uint8Array(count);
  const hasWord = new Uint8Array(count);
  const sourceOf = (show: number): number => styles[style[starts[show]]].source;
  for (let word = 0; word < wanted.length; word++) {
    const first = of[order[words[word]]];
    hasWord[first] = 1;
    if (wanted[word]) flags[first] |= WANTED;
    for (let at = words[word] + 1, last = first; at < words[word + 1]; at++) {
      const show = of[order[at]];
      if (show === last) continue;
      last = show;
      hasWord[show] = 1;
      groups.join(first, show);
      // A form may be drawn elsewhere without the rest of the word.
      if (sourceOf(show) !== sourceOf(first)) flags[first] |= BARRED;
    }
  }
  for (const { actualText, firstGlyph, endGlyph } of marks) {
    if (actualText === undefined || endGlyph === firstGlyph) continue;
    for (let show = of[firstGlyph]; show < of[endGlyph - 1]; show++) groups.join(show, show + 1);
  }
  for (let show = 0, anchor = -1; show < count; show++) {
    if (fresh[show]) anchor = show;
    // The invisible text goes in where the pen was last set.
    const anchored = anchor >= 0 && sourceOf(anchor) === sourceOf(show) && mutable[style[starts[anchor]]];
    if (!anchored || !mutable[style[starts[show]]]) flags[show] |= BARRED;
    // Spaces and overprinted copies go with what is drawn before them.
    else if (!hasWord[show] && show > 0 && sourceOf(show - 1) === sourceOf(show)) groups.join(show - 1, show);
  }
  for (let show = 0; show < count; show++) flags[groups.find(show)] |= flags[show];
  return flags.map((_, show) => Number(flags[groups.find(show)] === WANTED));
}

/** By operator, a number for its stream and the innermost tag, artifact or optional content that holds it. */
export function ownersOf({ marks, style, styles }: PageContent, { of, starts }: Shows): Int32Array {
  const owners = starts.slice(0, -1).map((first) => marks.length + styles[style[first]].source);
  for (const [index, { tag, mcid, firstGlyph, endGlyph }] of marks.entries()) {
    const owns = mcid !== undefined || tag === "Artifact" || tag === "OC";
    if (owns && endGlyph > firstGlyph) owners.fill(index, of[firstGlyph], of[endGlyph - 1] + 1);
  }
  return owners;
}

/** Places each muted word. Its text belongs to the owner of its first glyph. */
export function placesOf(
  { placement, order, starts }: PageLayout,
  { of }: Shows,
  muted: Uint8Array,
  owners: Int32Array,
): (word: number, run: WordRun) => WordPlace | undefined {
  const { content, u, advance } = placement;
  const { style, styles, sources } = content;
  return (word, { size }) => {
    let first = order[starts[word]];
    if (!muted[of[first]]) return undefined;
    let left = Number.POSITIVE_INFINITY;
    let right = Number.NEGATIVE_INFINITY;
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const glyph = order[at];
      if (glyph < first) first = glyph;
      if (advance[glyph] <= MARK_ADVANCE * size) continue;
      left = Math.min(left, u[glyph]);
      right = Math.max(right, u[glyph] + advance[glyph]);
    }
    if (left > right) left = right = u[first];
    return { first, left, right, owner: owners[of[first]] * sources.length + styles[style[first]].source };
  };
}
