// Levels of headings that agree through a document.
import { Decision, type Features } from "../decision.ts";
import { commonest, isAll } from "../page/lines.ts";
import { isCapitals } from "../page/patterns.ts";
import type { Block, Heading, HeadingStyle } from "../page/types.ts";

/** Its features are those of one style less those of another, so each style has a score of its own. */
export const OUTRANKS = new Decision<undefined>("outranks");

const DEEPEST = 6;

export function styleOf({ lines: [line], text }: Block, runIn: boolean): HeadingStyle {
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
  /** Of their numbers; 0 if they have none. */
  depth: number;
  /** For each, the series of the heading that it falls under. */
  parents: (Series | undefined)[];
  /** The levels that tags and bookmarks give some of them. */
  stated: number[];
  level: number;
}

const isStated = ({ signal }: Heading): boolean => signal === "tag" || signal === "bookmark";
const mode = <T>(items: readonly T[]): T | undefined =>
  commonest(
    items,
    (item) => item,
    () => 1,
  );

function outranks(a: Series, b: Series): boolean {
  const byNumber = a.depth > 0 && b.depth > 0 && (a.depth !== b.depth || a.depth > 1);
  return byNumber ? a.depth < b.depth : a.rank > b.rank;
}

/** The level of each of a document's headings, from 1: one below that of the series which its own mostly falls under. */
export function levelsOf(headings: readonly Heading[]): number[] {
  const keys = headings.map(({ style }) => Object.values(style).join());
  const depths = headings.map(({ signal, level }) => (signal === "numbering" ? level : 0));
  // "References" has no number, and ranks with the outermost sections that are set like it.
  const outermost = new Map<string, number>();
  for (const [at, depth] of depths.entries())
    if (depth > 0) outermost.set(keys[at], Math.min(depth, outermost.get(keys[at]) ?? depth));

  const all = new Map<string, Series>();
  let open: Series[] = [];
  const own = headings.map((heading, at) => {
    const depth = depths[at] || (outermost.get(keys[at]) ?? 0);
    const series = all.getOrInsertComputed(`${keys[at]} ${depth}`, () => ({
      rank: prominence(heading.style),
      depth,
      parents: [],
      stated: [],
      level: 0,
    }));
    open = open.slice(0, open.findLastIndex((other) => outranks(other, series)) + 1);
    series.parents.push(open.at(-1));
    if (isStated(heading)) series.stated.push(heading.level);
    open.push(series);
    return series;
  });
  const levelOf = (series: Series): number => {
    if (series.level > 0) return series.level;
    // Set first, so that series which fall under each other end the descent.
    series.level = Math.max(1, series.depth);
    const parent = mode(series.parents.filter(Boolean));
    series.level = mode(series.stated) ?? Math.max(series.level, parent ? levelOf(parent) + 1 : 1);
    return series.level;
  };
  return headings.map((heading, at) => Math.min(DEEPEST, isStated(heading) ? heading.level : levelOf(own[at])));
}
