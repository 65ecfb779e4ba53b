// Levels of headings that agree through a document.
import { Decision, type Features } from "../decision.ts";
import { commonest, isAll } from "../page/lines.ts";
import { isCapitals } from "../page/patterns.ts";
import type { Block, Heading, HeadingStyle } from "../page/types.ts";

/** Its features are those of one style less those of another, so each style has a score of its own. */
export const OUTRANKS = new Decision<undefined>("outranks");

const DEEPEST = 6;

export function styleOf({ lines, text }: Block, runIn: boolean): HeadingStyle {
  const line = lines[0];
  const [bold, italic] = [isAll(line, "bold"), isAll(line, "italic")];
  // A short title in capitals is as likely an abbreviation.
  return {
    size: Math.round(2 * line.look.size) / 2,
    bold,
    italic,
    capitals: text.length > 6 && isCapitals(text),
    runIn,
  };
}

export function rankFeatures({ size, bold, italic, capitals }: HeadingStyle): Features {
  return { logSize: 5 * Math.log(size), bold, italic, capitals };
}

/** Rises with the rank of the headings that are set in a style. Run-in headings rank below all others. */
export function prominence(style: HeadingStyle): number {
  return OUTRANKS.logOdds(rankFeatures(style)) - (style.runIn ? 100 : 0);
}

/** Headings that are set alike and numbered to the same depth. */
interface Series {
  rank: number;
  size: number;
  /** Of their numbers; 0 if they have none. */
  depth: number;
  /** For each, the series of the heading that it falls under. */
  parents: Series[];
  /** Tags or bookmarks give most of them their level. */
  named: boolean;
  level: number;
}

const isStated = ({ signal }: Heading): boolean => signal === "tag" || signal === "bookmark";
const mode = <T>(items: readonly T[]): T | undefined =>
  commonest(
    items,
    (item) => item,
    () => 1,
  );

/** A title is often in lighter type than its sections' headings. */
const isMuchLarger = (a: Series, b: Series): boolean => a.size > 1.15 * b.size;

function outranks(a: Series, b: Series): boolean {
  // What an outline or the tags leave out lies below what they name, unless it is larger.
  if (a.named !== b.named) return a.named ? a.size >= b.size : a.size > b.size;
  const byNumber = a.depth > 0 && b.depth > 0 && (a.depth !== b.depth || a.depth > 1);
  return byNumber ? a.depth < b.depth : isMuchLarger(a, b) || (a.rank > b.rank && !isMuchLarger(b, a));
}

/** The level of each of a document's headings, from 1: one below that of the series which its own mostly falls under. */
export function levelsOf(headings: readonly Heading[]): number[] {
  const keys = headings.map(({ style }) => Object.values(style).join());
  const depths = headings.map(({ signal, level }) => (signal === "numbering" ? level : 0));
  // "References" has no number, and ranks with the outermost sections that are set like it.
  const outermost = new Map<string, number>();
  for (const [at, depth] of depths.entries())
    if (depth > 0) outermost.set(keys[at], Math.min(depth, outermost.get(keys[at]) ?? depth));

  const depthOf = (at: number): number => depths[at] || (outermost.get(keys[at]) ?? 0);
  const own: Series[] = [];
  for (const members of Map.groupBy(headings.keys(), (at) => `${keys[at]} ${depthOf(at)}`).values()) {
    const { style } = headings[members[0]];
    const stated = members.flatMap((at) => (isStated(headings[at]) ? headings[at].level : []));
    const named = stated.length > members.length / 2;
    const series = {
      rank: prominence(style),
      size: style.size,
      depth: depthOf(members[0]),
      named,
      parents: [],
      level: named ? (mode(stated) ?? 0) : 0,
    };
    for (const at of members) own[at] = series;
  }
  let open: Series[] = [];
  for (const series of own) {
    open = open.slice(0, open.findLastIndex((other) => outranks(other, series)) + 1);
    if (open.length > 0) series.parents.push(open[open.length - 1]);
    open.push(series);
  }
  const levelOf = (series: Series): number => {
    if (series.level > 0) return series.level;
    // Set first, so that series which fall under each other end the descent.
    series.level = Math.max(1, series.depth);
    const parent = mode(series.parents);
    series.level = Math.max(series.level, parent ? levelOf(parent) + 1 : 1);
    return series.level;
  };
  return headings.map((heading, at) => Math.min(DEEPEST, isStated(heading) ? heading.level : levelOf(own[at])));
}
