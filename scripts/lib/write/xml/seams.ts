import { FREE, link, type Side, type Sides } from "./sides.ts";

/**
 * Two tiles meet in `whole` and lie apart in `parted`. Where the text between them begins or ends like the text beside
 * it, the seam could be in several places: "Everyone has" may open both an unprinted paragraph and the next one. This
 * moves it to where the texts themselves divide most strongly, and returns that place.
 */
function slide(whole: Side, parted: Side, at: number, leanLeft: boolean): number {
  const { partner, keys } = whole;
  const [left, right] = [partner[at - 1] + 1, partner[at]];
  const canMove = (n: number, from: number, to: number): boolean =>
    partner[at + n] === from + n && parted.partner[to + n] === FREE && parted.keys[to + n] === keys[at + n];
  const strength = (n: number): number =>
    whole.breaks[at + n] + parted.breaks[left + n] + (leanLeft ? 0 : parted.breaks[right + n]);
  let best = 0;
  for (let n = 0; canMove(n, right, left); n++) if (strength(n + 1) >= strength(best)) best = n + 1;
  for (let n = -1; canMove(n, left, right); n--) if (strength(n) > strength(best)) best = n;
  const [from, to, start] = best > 0 ? [right, left, 0] : [left, right, best];
  parted.partner.fill(FREE, from + start, from + start + Math.abs(best));
  link(whole, parted, at + start, to + start, Math.abs(best));
  return at + best;
}

function slideAll(whole: Side, parted: Side, leanLeft: boolean): void {
  const { partner } = whole;
  for (let at = 1; at < partner.length; at++) {
    const isSeam = partner[at] !== partner[at - 1] + 1 && partner[at] !== FREE && partner[at - 1] !== FREE;
    if (isSeam) at = Math.max(at, slide(whole, parted, at, leanLeft));
  }
}

export function slideSeams({ source, print }: Sides): void {
  slideAll(print, source, false);
  // A note's number is printed twice. The source's is the one that follows the text, not the one that opens the note.
  slideAll(source, print, true);
}
