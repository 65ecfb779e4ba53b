// Symbols that are printed as several glyphs: tall fences, long arrows, negated relations, rows of dots.

import { union } from "../../base/geometry/box.ts";
import { type Atom, AXIS, centreX, centreY, gapX, isSmaller, onOneLine, type Pool, widthOf } from "./atoms.ts";
import { classOf, commandOf } from "./symbols.ts";

/** A fence, and the pieces that together tell it from the others. The first that fits is taken. */
const STACKS: [fence: string, pieces: RegExp][] = [
  ["(", /[⎛⎝]/],
  [")", /[⎞⎠]/],
  ["{", /⎨/],
  ["}", /⎬/],
  ["[", /⎡.*⎣/],
  ["]", /⎤.*⎦/],
  ["⌈", /⎡/],
  ["⌉", /⎤/],
  ["⌊", /⎣/],
  ["⌋", /⎦/],
  ["√", /⎷/],
  ["∫", /⌠/],
  ["‖", /‖/],
  ["|", /\|/],
];
const PIECE = /^[⎛-⎮⎷⌠⌡⏐|‖]$/;

/** Glyphs that overlap, from left to right, and the symbol that they make. */
const OVERLAPS = new Map(
  "-→⟶ ←-⟵ ←→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ |=⊨ ↦→↦ ↦-↦ ↦⟶⟼ ↪→↪ ←↩↩ ∼=≅ =∼≅ ∈/∉ /∈∉ =/≠ /=≠ =.≐ --- -⟶⟶ ⟵-⟵ ∫∫∬ ∬∫∭ ▷◁⋈ ℏhℏ hℏℏ"
    .split(" ")
    .map((triple) => [triple.slice(0, 2), triple[2]]),
);
const OVERLAPPING = new Set([...OVERLAPS.keys()].join(""));

function joinStacks(pool: Pool): void {
  const pieces = pool.where((atom) => PIECE.test(atom.text)).sort((a, b) => a.y0 - b.y0);
  for (const top of pieces) {
    if (!pool.has(top)) continue;
    const stack = [top];
    for (const next of pieces) {
      const last = stack[stack.length - 1];
      const touches =
        next.y0 > last.y0 &&
        next.y0 < last.y1 + (/[|‖]/.test(last.text) ? 0.05 : 1) * top.size &&
        !/[⎝⎠⎣⎦⎩⎭⌡]/.test(last.text);
      if (touches && Math.abs(next.x0 - top.x0) < 0.03 * top.size && pool.has(next)) stack.push(next);
    }
    const text = STACKS.find(([, test]) => test.test(stack.map((piece) => piece.text).join("")))?.[0];
    if (text && stack.length > 1)
      pool.join(stack, { text, kind: classOf(text), baseline: centreY(union(stack)) + AXIS * top.size });
  }
}

function joinOverlaps(pool: Pool): void {
  const parts = pool.where((atom) => OVERLAPPING.has(atom.text));
  for (let at = 0; at < parts.length; at++) {
    for (let next = at + 1; next < parts.length && parts[next].x0 < parts[at].x1 + 0.1 * parts[at].size; next++) {
      const left = parts[at];
      const right = parts[next];
      const isLevel =
        Math.abs(left.baseline - right.baseline) < 0.45 * left.size &&
        !isSmaller(left, right) &&
        !isSmaller(right, left);
      const overlaps = isLevel && (gapX(left, right) < -0.1 * left.size || widthOf(left) < 0.05 * left.size);
      const text = overlaps && OVERLAPS.get(left.text + right.text);
      if (!text || !pool.has(left) || !pool.has(right)) continue;
      const baseline =
        left.text + right.text === "∼=" || text === "≅"
          ? centreY(union([left, right])) + AXIS * left.size
          : left.baseline;
      parts[at] = pool.join([left, right], { text, kind: classOf(text), baseline });
    }
  }
}

/** TeX strikes a relation through with a slash that takes no room. */
function joinNegations(pool: Pool): void {
  for (const slash of pool.where((atom) => atom.text === "\u0338")) {
    const [struck] = pool.where(
      (atom) => atom !== slash && onOneLine(atom, slash) && atom.x0 < centreX(slash) && centreX(slash) < atom.x1,
    );
    if (!struck) continue;
    const text = (struck.text + slash.text).normalize();
    const latex = commandOf(text) ?? `\\not${commandOf(struck.text) ?? ` ${struck.latex ?? struck.text}`}`;
    pool.join([struck, slash], { latex, kind: "relation" });
  }
}

/** Three evenly spaced dots: level, upright or slanting. */
function joinDots(pool: Pool): void {
  const isDot = ({ text }: Atom): boolean => text === "." || text === "⋅";
  const dots = pool.where(isDot).sort((a, b) => a.x0 - b.x0 || a.y0 - b.y0);
  const solid = dots.length > 2 ? pool.where((atom) => !isDot(atom)) : [];
  for (const [at, first] of dots.entries()) {
    const isStep = (from: Atom, to: Atom): boolean =>
      to.text === from.text &&
      pool.has(to) &&
      to.x0 - from.x0 < 0.65 * from.size &&
      to.y0 - from.y0 > -0.01 &&
      to.y0 - from.y0 < 0.45 * from.size;
    const near = dots.slice(at + 1, at + 40);
    const second = pool.has(first) ? near.find((dot) => isStep(first, dot)) : undefined;
    const third = second && near.find((dot) => dot !== second && isStep(second, dot));
    if (!second || !third) continue;
    const box = union([first, second, third]);
    const isLevel = onOneLine(first, third);
    if (isLevel && solid.some((atom) => onOneLine(atom, first) && centreX(atom) > box.x0 && centreX(atom) < box.x1))
      continue;
    const isUpright = third.x0 - first.x0 < 0.1 * first.size;
    const text = isLevel ? (first.text === "." ? "…" : "⋯") : isUpright ? "⋮" : "⋱";
    const mathematical = first.mathematical || !isLevel;
    pool.join([third, second, first], { text, mathematical });
  }
}

export function joinPieces(pool: Pool): void {
  joinStacks(pool);
  joinOverlaps(pool);
  joinNegations(pool);
  joinDots(pool);
}
