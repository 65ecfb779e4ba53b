// The lines of a block as stretches of one style: emphasis, code, raised and lowered text, links and formulas.

import type { Box } from "../../base/geometry/box.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import { gapBetween, holds } from "../../structure/page/lines.ts";
import type { Line } from "../../structure/page/types.ts";
import type { Look, Word } from "../../structure/page/word.ts";
import { rounded } from "../records/envelope.ts";
import type { PlacedBoxes } from "./check-boxes.ts";
import { type Link, linksOf } from "./links.ts";
import type { Inline, Place, Style } from "./types.ts";
import { combsOf } from "./widgets.ts";

// In ems of the line.
const RAISED = 0.17;
const LOWERED = 0.07;
/** A script stands no further than this from the text that it belongs to, and touches it if nearer than the second. */
const SCRIPT_REACH = 0.5;
const TOUCHING = 0.12;
const LETTER = /^[\p{L}\p{M}]/u;
const BOX_GLYPH = /[☐☑☒]/;

export const isScript = ({ kind }: Inline): boolean => kind === "raised" || kind === "lowered";

/** Adds to the last stretch if it can. A space between two styles belongs to neither. */
function append(inlines: Inline[], kind: Inline["kind"], text: string, link?: string, place?: Place): void {
  const last = inlines.at(-1);
  if (last?.kind === kind && last.link === link && last.place === place && kind !== "formula" && kind !== "box")
    last.text += text;
  else if (text !== "") inlines.push({ kind, text, link, place });
}

export class InlineReader {
  private readonly framed: FramedPage;
  private readonly links: Link[];
  private readonly boxes: PlacedBoxes | undefined;
  private readonly combs: Box[];
  private readonly withPlaces: boolean;
  /** What most of the text is set in is no emphasis. */
  private readonly usual: Pick<Look, "bold" | "monospaced">;

  constructor(
    framed: FramedPage,
    boxes: PlacedBoxes | undefined,
    { typewritten, withPlaces }: { typewritten: boolean; withPlaces: boolean },
  ) {
    this.framed = framed;
    this.links = linksOf(framed);
    this.boxes = boxes;
    this.combs = combsOf(framed);
    this.withPlaces = withPlaces;
    const length = (lines: readonly Line[]): number => lines.reduce((sum, line) => sum + line.text.length, 0);
    const isBold = length(framed.lines.filter((line) => line.look.bold)) > Math.max(200, 0.9 * length(framed.lines));
    // Chinese and Japanese fonts have one width, and are no typewriter's.
    const isIdeographic = framed.lines.some((line) => line.look.monospaced && /[\u3040-\uD7FF]{4}/.test(line.text));
    this.usual = { bold: isBold, monospaced: isIdeographic || typewritten };
  }

  placeOf(line: Line): Place | undefined {
    if (!this.withPlaces) return undefined;
    const confidence = rounded(
      line.words.reduce((lowest, word) => Math.min(lowest, word.reading.confidence), 1),
      1000,
    );
    return { page: this.framed.content.page.index, box: this.framed.toDisplay(line), confidence };
  }

  read(lines: readonly Line[]): Inline[] {
    const inlines: Inline[] = [];
    let space = "";
    for (const line of lines) {
      const place = this.placeOf(line);
      const links = this.links.filter((link) => link.y0 < line.y1 && link.y1 > line.y0);
      const add = (kind: Inline["kind"], text: string, link?: string): void => {
        const last = inlines.at(-1);
        // An address that is broken over two lines has no space in it.
        const isBroken =
          link &&
          last?.link === link &&
          /[./]/.test(last.text) &&
          link.includes(last.text.slice(-9) + text.slice(0, 6));
        const isWithin =
          last?.kind === kind && last.link === link && kind !== "formula" && kind !== "box" && space === " ";
        if (space && !isBroken)
          append(
            inlines,
            isWithin ? kind : "plain",
            space,
            last?.link === link ? link : undefined,
            isWithin ? last.place : place,
          );
        space = "";
        append(inlines, kind, text, link, place);
      };
      if (line.indent > 0) add("plain", "\u00A0".repeat(line.indent));
      const { words, look } = line;
      // The fonts and sizes of a scan's own OCR layer are guesses.
      const isGuessed = look.font < 0;
      const hasBoxGlyph = BOX_GLYPH.test(line.text);
      const isOrdinary = (word: Word): boolean =>
        !word.formula &&
        (isGuessed || (word.look.size === look.size && this.hasOneStyle(word))) &&
        !(hasBoxGlyph && BOX_GLYPH.test(word.text));
      const hasExtras = links.length + this.combs.length > 0 || this.boxes !== undefined;
      for (let at = 0, end = 1; at < words.length; at = end++) {
        if (at > 0) space = this.touches(line, at) ? "" : " ";
        if (hasExtras || !isOrdinary(words[at])) {
          this.readWord(line, at, links, add);
          continue;
        }
        // Most lines are one stretch, whose text is there already.
        while (end < words.length && words[end].look === words[at].look && isOrdinary(words[end])) end++;
        add(
          isGuessed ? "plain" : this.styleOf(words[at].look),
          end - at === words.length
            ? line.text
            : words
                .slice(at, end)
                .map((word) => word.text)
                .join(" "),
        );
      }
      const last = inlines[inlines.length - 1];
      if (line.mended) last.text = last.text.replace(/[-‐\u00AD]$/, "");
      space = line === lines.at(-1) ? "" : line.joint;
    }
    return inlines;
  }

  /** Digits on different levels are words of their own, though no space parts them. */
  private touches({ words, look }: Line, at: number): boolean {
    const before = words[at - 1];
    const word = words[at];
    if (this.combs.some((comb) => holds(comb, before) && holds(comb, word))) return true;
    return (
      before.look !== word.look &&
      gapBetween(word, before) < TOUCHING * look.size &&
      Math.min(before.look.size, word.look.size) < 0.9 * look.size
    );
  }

  private styleOf({ bold, italic, monospaced }: Pick<Look, "bold" | "italic" | "monospaced">): Style {
    if (monospaced && !this.usual.monospaced) return "code";
    return bold && !this.usual.bold ? (italic ? "bold-italic" : "bold") : italic ? "italic" : "plain";
  }

  private scriptOf(glyph: number, line: Line): Style | undefined {
    const { content, page } = this.framed;
    const { size } = line.look;
    if (glyph < 0 || line.turned || content.styles[content.style[glyph]].size > 0.9 * size) return undefined;
    const rise = (line.baseline - page.layout.placement.v[glyph]) / size;
    return rise > RAISED && rise < 0.8 ? "raised" : rise < -LOWERED && rise > -0.5 ? "lowered" : undefined;
  }

  private hasOneStyle({ origin }: Word): boolean {
    if (typeof origin !== "number") return !Array.isArray(origin);
    const { order, starts } = this.framed.page.layout;
    const { style } = this.framed.content;
    for (let at = starts[origin] + 1; at < starts[origin + 1]; at++)
      if (style[order[at]] !== style[order[at - 1]]) return false;
    return true;
  }

  private readWord(
    line: Line,
    at: number,
    links: readonly Link[],
    add: (kind: Inline["kind"], text: string, link?: string) => void,
  ): void {
    const word = line.words[at];
    const { formula, text } = word;
    const instead = this.boxes?.instead.get(word);
    const before = this.boxes?.before.get(word);
    const after = this.boxes?.after.get(word);
    if (before) {
      add("box", before.text);
      add("plain", " ");
    }
    const own = links.filter(
      (link) =>
        link.x0 < word.x1 - 1 &&
        link.x1 > word.x0 + 1 &&
        link.y0 < word.baseline - 0.2 * word.size &&
        link.y1 > word.baseline - 0.4 * word.size,
    );
    if (instead) add("box", instead.text);
    else if (formula) {
      if (formula.before) add("plain", formula.before);
      add("formula", formula.latex);
      if (formula.after) add("plain", formula.after);
    } else if (own.length === 0 && this.hasOneStyle(word) && !BOX_GLYPH.test(text)) {
      const script = word.look.size < line.look.size ? this.scriptOf(word.glyph, line) : undefined;
      const isAttached = (): boolean =>
        [line.words[at - 1], line.words[at + 1]].some(
          (other) => other && gapBetween(word, other) < (at === 0 ? 2 : 1) * SCRIPT_REACH * line.look.size,
        );
      // A drop capital is part of its word, whatever its font.
      const look = word.look.size > 1.8 * line.look.size ? line.look : word.look;
      add(script && isAttached() ? script : this.styleOf(look), text);
    } else for (const piece of this.piecesOf(word, line, own)) add(piece.kind, piece.text, piece.link);
    if (after) {
      add("plain", " ");
      add("box", after.text);
    }
  }

  /** Emphasis changes only where a run of letters ends: one word of a legacy font may be drawn from several fonts. */
  private piecesOf(word: Word, line: Line, links: readonly Link[]): Inline[] {
    const { framed } = this;
    const clusters = framed.letters(word);
    if (clusters.map((cluster) => cluster.text).join("") !== word.text)
      return [{ kind: this.styleOf(word.look), text: word.text, link: links[0]?.target }];
    const pieces: Inline[] = [];
    const hasBoxGlyph = BOX_GLYPH.test(word.text);
    /** The text of the last cluster that has any. */
    let before = "";
    const styleAt = (at: number): Style => {
      const { glyph } = clusters[at];
      const font = glyph < 0 ? word.look.font : framed.content.styles[framed.content.style[glyph]].font;
      return this.styleOf(font === word.look.font ? word.look : framed.reader.glyphs.fonts[font]);
    };
    const boxes = links.length > 0 ? framed.clusters(word).map(({ box }) => framed.toFrame(box)) : undefined;
    for (let at = 0; at < clusters.length; at++) {
      const { text, glyph } = clusters[at];
      const own = styleAt(at);
      const last = pieces.at(-1);
      const script = this.scriptOf(glyph, line);
      const changes = last && last.kind !== own && !isScript(last) && last.kind !== "code" && own !== "code";
      // A font may lack the underscore of an address, which then comes from another.
      const isWithin =
        changes &&
        (text === "_"
          ? at + 1 < clusters.length && styleAt(at + 1) === last.kind
          : LETTER.test(before) && LETTER.test(text));
      const style = isWithin ? last.kind : own;
      const link = boxes && links.find((each) => holds(each, { ...each, x0: boxes[at].x0, x1: boxes[at].x1 }))?.target;
      if (hasBoxGlyph && BOX_GLYPH.test(text)) append(pieces, "box", text === "☐" ? " " : "x");
      else append(pieces, script && !/^\p{M}/u.test(text) ? script : style, text, link);
      if (text !== "") before = text;
    }
    return pieces;
  }
}
