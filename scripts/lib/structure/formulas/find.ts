// Makes each of a page's formulas one word of its line.

import { union } from "../../base/geometry/box.ts";
import type { FramedPage } from "../page/framed-page.ts";
import { lineOf } from "../page/lines.ts";
import type { Line } from "../page/types.ts";
import { RANK_STEP, Word } from "../page/word.ts";
import { centreX } from "./atoms.ts";
import { mainAtom } from "./latex.ts";
import { type Found, readFormulas } from "./read.ts";

/** By glyph. */
type Owners = ReadonlyMap<number, Found>;

/**
 * Shares a word out among the formulas that its glyphs are in. Prose that touches a formula on its own line goes with it.
 * Other prose stays where it is: a tall sign is often taken into a word of the line above.
 */
function shareOut(framed: FramedPage, word: Word, owners: Owners): Map<Found | undefined, Word> {
  const { u, v, advance } = framed.page.layout.placement;
  const clusters = framed.clusters(word).map(({ glyphs, text }, at) => {
    const owner = glyphs.map((glyph) => owners.get(glyph)).find(Boolean);
    const ref = Array.isArray(word.origin) ? word.origin[at] : { word: word.origin as number, cluster: at, text };
    return { ...ref, at, glyphs, owner };
  });
  const shares = Map.groupBy(clusters, ({ owner, glyphs, at }) => {
    const isLevel = (found: Found | undefined): boolean | undefined =>
      found?.atoms.some((atom) => Math.abs(atom.baseline - v[glyphs[0]]) < 0.5 * atom.size);
    const beside = owner ? [] : clusters.filter((other) => isLevel(other.owner));
    return owner ?? (beside.findLast((other) => other.at < at) ?? beside[0])?.owner;
  });
  if (shares.size === 1) return new Map([[[...shares.keys()][0], word]]);
  const parts = [...shares].map(([owner, own]): [Found | undefined, Word] => {
    const glyphs = own.flatMap((cluster) => cluster.glyphs);
    const text = own.map((cluster) => cluster.text).join("");
    const [x0, x1] = [
      Math.min(...glyphs.map((glyph) => u[glyph])),
      Math.max(...glyphs.map((glyph) => u[glyph] + advance[glyph])),
    ];
    const part = new Word({ text, confidence: word.reading.confidence }, own, word.look, word.level);
    return [owner, Object.assign(part, { x0, x1, rank: word.rank, glyph: glyphs[0] })];
  });
  return new Map(parts.filter(([, part]) => part.text !== ""));
}

/** A browser draws some roots and arrows as paths. Such a sign is not read, so its formula is marked as having an unknown one. */
function hasDrawnSign(framed: FramedPage, { atoms }: Found): boolean {
  const [box, { size }] = [union(atoms), mainAtom(atoms)];
  return (
    atoms.length > 1 &&
    framed.content.drawings.some((drawing) => {
      if (!drawing.irregular || !drawing.filled) return false;
      const { x0, y0, y1 } = framed.toFrame(drawing.box);
      return x0 > box.x0 - 1.2 * size && x0 < box.x1 && y0 > box.y0 - 0.6 * size && y1 < box.y1 + 0.6 * size;
    })
  );
}

/** The word for a formula, in place of its printed `words`. `host` is one of the line that it goes into. */
function formulaWord(framed: FramedPage, found: Found, words: Word[], host: Word, owners: Owners): Word {
  const { display, number, atoms } = found;
  const box = union(atoms);
  const isWhole = !hasDrawnSign(framed, found);
  const latex = isWhole ? found.latex : `\\text{\uFFFD}${found.latex}`;
  const { u } = framed.page.layout.placement;
  const rest = words
    .flatMap((word) => framed.clusters(word))
    .flatMap(({ glyphs, text }) => {
      const free = glyphs.filter((glyph) => !owners.has(glyph));
      if (free.length === glyphs.length) return { glyphs, text };
      return free.map((glyph) => ({ glyphs: [glyph], text: framed.reader.entryOf(framed.content.glyph[glyph]).text }));
    });
  const side = (isBefore: boolean): string =>
    rest.map(({ glyphs, text }) => (u[glyphs[0]] < centreX(box) === isBefore ? text : "")).join("");
  const text = words.map((word) => word.text).join(" ");
  const confidence = words.reduce((lowest, word) => Math.min(lowest, word.reading.confidence), isWhole ? 1 : 0);
  const { baseline, size } = mainAtom(atoms);
  const rise = baseline - host.baseline;
  const [y0, y1] = display ? [box.y0, box.y1] : [host.y0 + rise, host.y1 + rise];
  const level = { y0, y1, baseline, size, turned: host.level.turned, line: host.level.line };
  const formula = { latex, display, number, before: side(true), after: side(false), words };
  const word = new Word({ text, confidence }, host.origin, host.look, level, formula);
  const { x0, x1 } = union(words);
  return Object.assign(word, { x0, x1, rank: host.rank, glyph: host.glyph });
}

/** A page's lines in reading order, with each formula as one word, and each display formula on a line of its own. */
export function withFormulas(framed: FramedPage, lines: Line[]): Line[] {
  const { found, byGlyph } = readFormulas(framed, lines);
  if (found.length === 0) return lines;
  const owners: Owners = new Map(
    found.flatMap((each) => each.atoms.flatMap((atom) => atom.glyphs.map((glyph) => [glyph, each] as const))),
  );
  const shares = new Map<Word, ReturnType<typeof shareOut>>();
  const printed = new Map<Found | undefined, Word[]>();
  for (const word of new Set(owners.keys().map((glyph) => byGlyph.get(glyph) as Word))) {
    shares.set(word, shareOut(framed, word, owners));
    for (const [owner, part] of shares.get(word) ?? []) printed.getOrInsert(owner, []).push(part);
  }
  const proseOf = (word: Word): Word | [] => (shares.has(word) ? (shares.get(word)?.get(undefined) ?? []) : word);

  // By printed line: the display formulas that go after it, and the line that takes its words if another does.
  const displays = new Map<number, Line[]>();
  const movedTo = new Map<number, number>();
  const homeOf = (line: number): number => (movedTo.has(line) ? homeOf(movedTo.get(line) as number) : line);
  const inline: Word[] = [];
  const touched = new Set(shares.keys().map((word) => word.level.line));
  for (const each of found) {
    const own = printed.get(each);
    if (!own) continue;
    const neighbours = each.neighbours.flatMap((atom) => proseOf(byGlyph.get(atom.glyphs[0]) as Word));
    const main = mainAtom(each.atoms);
    const host =
      neighbours[0] ?? own.find((word) => Math.abs(word.baseline - main.baseline) < 0.2 * main.size) ?? own[0];
    const word = formulaWord(framed, each, own, host, owners);
    if (each.display) displays.getOrInsert(host.level.line, []).push(lineOf([word]));
    else inline.push(word);
    for (const neighbour of neighbours) touched.add(neighbour.level.line);
    // A tall formula may have cut its line in two.
    const [left, right] = neighbours.map((neighbour) => homeOf(neighbour.level.line));
    if (right !== undefined && right !== left) movedTo.set(right, left);
  }
  const prose = lines
    .filter((line) => touched.has(line.words[0].level.line))
    .flatMap((line) => line.words.flatMap(proseOf));
  const byLine = Map.groupBy([...prose, ...inline], (word) => homeOf(word.level.line));
  return lines.flatMap((line) => {
    const at = line.words[0].level.line;
    if (!touched.has(at)) return line;
    const own = byLine.get(at) ?? [];
    const isSame = own.length === line.words.length && own.every((word, index) => word === line.words[index]);
    return [...(isSame ? [line] : own.length > 0 ? [reordered(own, line)] : []), ...(displays.get(at) ?? [])];
  });
}

/** The words from left to right, as the printed line `line`. */
function reordered(words: readonly Word[], line: Line): Line {
  const [{ rank, level }] = line.words;
  const sorted = words
    .toSorted((a, b) => a.x0 - b.x0)
    .map((word, at) => {
      const { y0, y1, baseline, size, turned } = word.level;
      const moved =
        word.level.line === level.line ? word : word.on({ y0, y1, baseline, size, turned, line: level.line });
      moved.rank = rank + Math.min(at, RANK_STEP - 1);
      return moved;
    });
  return lineOf(sorted);
}
