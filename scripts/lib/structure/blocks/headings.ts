// Which blocks are headings: by tags, bookmarks, numbering and style, in that order of authority.
import { area, type Box, intersection } from "../../base/geometry/box.ts";
import { Decision, type Features, ramp } from "../decision.ts";
import { holds, isAll, widestGap } from "../page/lines.ts";
import { ENUMERATOR, isCapitals, LEADER, LOWER_START, NOTE, SECTION_NUMBER, UPPER_START } from "../page/patterns.ts";
import type { Block, Heading, Line } from "../page/types.ts";
import type { Look } from "../page/word.ts";
import { bookmarked } from "./bookmarked.ts";
import { contentsOf } from "./contents.ts";
import type { PageStyle } from "./kinds.ts";
import { prominence, styleOf } from "./levels.ts";
import { hasBullet } from "./lists.ts";
import type { Bookmark } from "./outline.ts";

export const HEADING = new Decision<Block>("heading");

const LONGEST = 200;
/** Names, with the marks of their addresses. */
const BYLINE = /^(?:\p{Lu}\p{Ll}*\.?[ -]){1,3}\p{Lu}\p{Ll}+ ?(?:[\p{Nd}*∗†,]|and )/u;

export interface HeadingClues extends PageStyle {
  /** Those that lead to this page. */
  bookmarks: readonly Bookmark[];
  taggedLevel(line: Line): number | undefined;
}

/** The white space between two blocks in ems, if the second stands below the first. */
function spaceBetween(above: Block | undefined, below: Block | undefined, em: number): number | undefined {
  if (!above || !below) return undefined;
  const space = (below.lines[0].y0 - (above.table ?? above.lines[above.lines.length - 1]).y1) / em;
  return space > -0.5 ? space : undefined;
}

function featuresOf(blocks: readonly Block[], at: number, { body: usual, box, figures }: PageStyle): Features {
  const before = blocks[at - 1];
  const block = blocks[at];
  const after = blocks[at + 1];
  const { text, lines } = block;
  const { look, words, inset, slack } = lines[0];
  // A type sets nothing off from a passage that is in that type itself.
  const body =
    after?.lines[0].look === look && after.text.length > LONGEST && look.font >= 0 && !look.bold ? look : usual;
  const scale = look.size / body.size;
  const above = spaceBetween(before, block, body.size);
  const below = spaceBetween(block, after, body.size);
  const bold = !body.bold && lines.every((line) => isAll(line, "bold"));
  const italic = !body.italic && lines.every((line) => isAll(line, "italic"));
  const otherFont = look.font !== body.font && words.every((word) => word.look.font !== body.font);
  const capitals = isCapitals(text);
  const coloured = look.colour !== body.colour && words[0].look.colour !== body.colour;
  const isSetOff = bold || italic || otherFont || capitals || coloured || scale > 1.05;
  const number = SECTION_NUMBER.exec(text);
  const isLike = (other: Block | undefined): boolean =>
    other?.lines[0].look === look && !other.table && isCapitals(other.text) === capitals;
  // In title case, at least two long words and none in lower case.
  const isTitleCase = !capitals && !/(?<!\p{L})\p{Ll}\p{L}{3}/u.test(text) && /\p{L}{4}\P{L}.*\p{L}{4}/su.test(text);
  const isCentredOn = (other: Box): boolean => Math.abs(block.x0 + block.x1 - other.x0 - other.x1) < 2 * body.size;
  const centred = inset > 1.5 && (Math.abs(inset - slack) < 1 || isCentredOn(box) || isCentredOn(after ?? box));
  const near = [blocks[at - 2], before, after, blocks[at + 2]].filter(Boolean);
  const isLargest = blocks.every((other) => other.lines[0].look.size <= look.size);
  const follower = after?.lines[0].look;
  return {
    slightlyLarger: ramp(scale, 1.02, 1.12),
    // Small capitals are often capitals of a smaller size.
    smaller: capitals ? ramp(scale, 0.72, 0.6) : ramp(scale, 0.98, 0.8),
    largerAndUnpunctuated: /[.!।,;]$/.test(text) ? 0 : ramp(scale, 1.15, 1.6),
    posterSize: isLargest ? ramp(look.size, 16, 26) : 0,
    largestOnPage: scale > 1.05 && isLargest,
    // A scan shows no styles, so there its place must tell.
    plain: !isSetOff && look.font >= 0,
    bold,
    boldAndLarger: bold ? ramp(scale, 1.02, 1.35) : 0,
    italic,
    otherFont: otherFont && !bold && !italic,
    capitals,
    coloured,
    mixedStyles:
      look.font >= 0 &&
      lines.some((line) => line.words.some((word) => word.look.bold !== look.bold && word.text.length > 3)),
    titleCase: isTitleCase,
    numbered: isSetOff && (number !== null || ENUMERATOR.test(text)),
    plainNumbered: !isSetOff && (number !== null || ENUMERATOR.test(text)),
    subsectionNumber: number?.[1]?.includes(".") === true,
    bullet: hasBullet(lines[0]),
    startsLower: /^[\p{Ll}(]/u.test(text) && !ENUMERATOR.test(text),
    quoted: /^["“‘«]/.test(text),
    endsWithStop: /[.!।。]["”’)]?$/.test(text),
    endsWithColon: text.endsWith(":"),
    unfinished: /[,;-]$/.test(text),
    commas: ramp(text.split(",").length, 1, 4),
    fewLetters: ramp(text.replace(/[^\p{L}\p{M} ]/gu, "").length / text.length, 0.75, 0.4),
    notATitle: NOTE.test(text) || LEADER.test(text) || /[@=]|https?:|www\./.test(text),
    tabbed: lines.some((line) => widestGap(line, number ? 2 : 1) > 2),
    long: ramp(text.length, 40, 100),
    veryLong: ramp(text.length, 100, LONGEST),
    manyLines: ramp(lines.length, 1, 4),
    // A chapter's number may have a line to itself, above its title.
    underNumber:
      isSetOff &&
      before?.heading?.signal === "numbering" &&
      before.lines[0].words.length === 2 &&
      /^\p{L}{3}/u.test(before.text),
    byline:
      !number && before?.heading !== undefined && before.lines[0].look.size > 1.2 * look.size && BYLINE.test(text),
    offCentre: inset > 4 && !centred && (!after || Math.abs(block.x0 - after.x0) > 3 * body.size),
    opensColumn: above === undefined,
    spaceAbove: ramp(above ?? 0, 0.4, 1.6),
    nearerToNext: above !== undefined && below !== undefined ? ramp(above - below, 0, 0.6) : 0,
    nearerToLast: above !== undefined && below !== undefined ? ramp(below - above, 0.1, 0.8) : 0,
    nothingBelow: below === undefined && blocks.length > 2,
    proseFollows:
      after !== undefined &&
      !after.table &&
      after.text.length > 100 &&
      follower.size < 1.05 * Math.max(look.size, body.size),
    likeNext: isLike(after) && after.text.length < 100,
    likeLast: isLike(before) && !before.heading && before.text.length < 100,
    amongLabels:
      near.filter((other) => !other.heading && other.lines[0].words.length < 3 && other.text.length < 24).length / 4,
    continuesList: block.kind === "list_item" && before?.kind === "list_item" && before.lines[0].look === look,
    underLarger:
      before?.heading !== undefined && before.lines[0].look.size > 1.3 * Math.max(look.size, body.size) && inset > 1.5,
    inFigure: figures.some((figure) => holds(figure, block)),
    inMargin: block.y1 < box.y0 + 0.06 * (box.y1 - box.y0) || block.y0 > box.y1 - 0.08 * (box.y1 - box.y0),
  };
}

/** Most blocks are, and need no more thought. */
function isRunningText({ lines, text }: Block, body: Look): boolean {
  const line = lines[0];
  const isPlain = line.look === body || line.words[0].look === body;
  return (
    isPlain && body.font >= 0 && (LOWER_START.test(text) || /\p{Ll}[.,:;)]+$/u.test(text.slice(-6))) && !line.look.bold
  );
}

/**
 * A title in the type of the text, as journals set their lower ranks: a short line with no stop, with a blank line or more
 * above it and less below, over a paragraph.
 */
function isPlainTitle(blocks: readonly Block[], at: number, body: Look): boolean {
  const [block, after] = [blocks[at], blocks[at + 1]];
  const line = block.lines[0];
  if (block.kind !== "paragraph" || block.lines.length > 1 || line.look !== body || line.inset > 0.3) return false;
  if (!/^\p{Lu}.*[\p{L}\p{Nd}]\)?$/u.test(line.text) || line.slack < 2 || widestGap(line) > 2) return false;
  const [above, below] = [spaceBetween(blocks[at - 1], block, body.size), spaceBetween(block, after, body.size)];
  if (above === undefined || below === undefined || above < 1.8 || above < below + 0.7) return false;
  return (
    after.kind === "paragraph" && after.lines.length > 2 && after.lines[0].look === body && UPPER_START.test(after.text)
  );
}

/** Names under a title, with the raised marks of their addresses. */
function isAuthors(blocks: readonly Block[], at: number): boolean {
  const { look, words } = blocks[at].lines[0];
  const before = blocks[at - 1];
  if (!before?.heading || before.lines[0].look.size < 1.2 * look.size || !BYLINE.test(blocks[at].text)) return false;
  return words.some(
    ({ text, look: { size } }) => /\p{Ll}[\d*∗†]/u.test(text) || (size < 0.85 * look.size && /^[\d*∗†]/.test(text)),
  );
}

/** Large text that the prose before it flows round, and that heads nothing. */
function isCallout(blocks: readonly Block[], at: number, body: Look): boolean {
  const block = blocks[at];
  if (block.kind !== "paragraph" || block.lines.length < 2 || block.lines[0].look.size < 1.15 * body.size) return false;
  const surrounds = (other: Block): boolean =>
    other.lines.length > 3 && area(intersection(other, block)) > 0.5 * area(block);
  return spaceBetween(block, blocks[at + 1], body.size) === undefined && blocks.slice(0, at).some(surrounds);
}

export function asHeading(block: Block, source: Pick<Heading, "level" | "signal"> | undefined, runIn = false): void {
  const number = SECTION_NUMBER.exec(block.text);
  const own = { level: number?.[1]?.split(".").length ?? 1, signal: number ? "numbering" : "style" } as const;
  Object.assign(block, {
    kind: "heading",
    role: undefined,
    heading: { ...(source ?? own), style: styleOf(block, runIn) },
  });
}

export function markHeadings(blocks: readonly Block[], clues: HeadingClues): void {
  const isCandidate = (block: Block): boolean =>
    block.text.length <= LONGEST && block.lines.length <= 4 && !block.table && block.kind !== "caption";
  const marked = bookmarked(blocks.filter(isCandidate), clues.bookmarks, (block) => prominence(styleOf(block, false)));
  const contents = contentsOf(blocks);
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    if (!isCandidate(block) || (contents && at >= contents.first && at <= contents.last)) continue;
    const tagged = clues.taggedLevel(block.lines[0]);
    const source = tagged ? { level: tagged, signal: "tag" as const } : marked.get(block);
    const goesOn =
      blocks[at - 1]?.kind === "caption" && (spaceBetween(blocks[at - 1], block, clues.body.size) ?? 1) < 0.8;
    const isText = !block.role && !goesOn && block.kind !== "formula_candidate" && !block.lines[0].turned;
    if (isText && !source && isCallout(blocks, at, clues.body)) {
      block.role = "aside";
      continue;
    }
    const isTitle =
      isText &&
      !isRunningText(block, clues.body) &&
      !isAuthors(blocks, at) &&
      /[\p{L}\p{M}]{3}|\p{Lo}{2}/u.test(block.text) &&
      (at === contents?.title ||
        HEADING.holds(block, featuresOf(blocks, at, clues)) ||
        isPlainTitle(blocks, at, clues.body));
    if (source || isTitle) asHeading(block, source);
  }
}
