// The words of a page as invisible text.
import { MARK_ADVANCE } from "../layout/fragments.ts";
import { unpackRuns } from "../layout/lines.ts";
import { hasRightToLeft } from "../script/bidi.ts";
import type { PageWords } from "../survey/page-source.ts";
import type { PageReader } from "../text/page-reader.ts";
import { printedLines } from "../text/printed-lines.ts";
import type { Stretch, WordCode } from "./layer.ts";
import { Alphabet } from "./layer-font.ts";
import { type GlyphPlan, needsLayer, type Plan } from "./plan.ts";
import { ownersOf, type Shows } from "./shows.ts";
import { writeString } from "./syntax.ts";

/** What is worked out once for each distinct word. */
interface Prepared {
  needsLayer: boolean;
  /** Muting it would leave it twice in pdf.js, so it is done only for its own sake. */
  substituted: boolean;
  code: WordCode | undefined;
}

/** Readers expect right-to-left text from left to right, and reverse it one character at a time. */
function asDrawn(cluster: string): string {
  return hasRightToLeft(cluster) && !/^\p{N}+$/u.test(cluster) ? [...cluster].reverse().join("") : cluster;
}

export class WordWriter {
  readonly alphabet: Alphabet;
  private readonly reader: PageReader;
  private readonly plans: GlyphPlan[];
  /** By id in the reader's `decoded`. */
  private readonly prepared: Prepared[] = [];

  constructor(reader: PageReader, plan: Plan) {
    this.reader = reader;
    this.plans = plan.plans;
    this.alphabet = new Alphabet(plan.supplementary);
  }

  /** By word of the page, 1 where its line needs the layer. Readers order a line best when it is all of one kind. */
  wanted(page: PageWords): Uint8Array {
    const wanted = new Uint8Array(page.ids.length);
    for (const { firstWord, endWord } of unpackRuns(page.layout.lines)) {
      let any = false;
      for (let word = firstWord; word < endWord; word++) any = this.prepare(page, word).needsLayer || any;
      for (let word = firstWord; any && word < endWord; word++) {
        const { needsLayer, substituted } = this.prepared[page.ids[word]];
        wanted[word] = Number(needsLayer || !substituted);
      }
    }
    return wanted;
  }

  /** The muted words in stretches, each filed under the operator that draws the first of its glyphs. */
  stretches(page: PageWords, shows: Shows, muted: Uint8Array): Map<number, Stretch[]> {
    const { order, starts, placement, lines } = page.layout;
    const { content, u, advance } = placement;
    const owners = ownersOf(content.marks, shows);
    const retyped = this.retyped(page);
    const found: { stretch: Stretch; first: number; owner: number; source: number }[] = [];
    for (const { firstWord, endWord, size, baseline } of unpackRuns(lines)) {
      let open: (typeof found)[number] | undefined;
      for (let word = firstWord; word < endWord; word++) {
        let first = order[starts[word]];
        const code = retyped.get(word) ?? this.prepared[page.ids[word]].code;
        if (!muted[shows.of[first]]) open = undefined;
        if (!muted[shows.of[first]] || !code) continue;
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
        const owner = owners[shows.of[first]];
        const { source } = content.styles[content.style[first]];
        if (open?.owner !== owner || open.source !== source) {
          open = { stretch: { size, baseline, codes: [], lefts: [], rights: [] }, first, owner, source };
          found.push(open);
        }
        open.first = Math.min(open.first, first);
        open.stretch.codes.push(code);
        open.stretch.lefts.push(left);
        open.stretch.rights.push(right);
      }
    }
    const byShow = new Map<number, Stretch[]>();
    for (const { stretch, first } of found.sort((a, b) => a.first - b.first)) {
      if (!byShow.get(shows.of[first])?.push(stretch)) byShow.set(shows.of[first], [stretch]);
    }
    return byShow;
  }

  private prepare({ layout, ids }: PageWords, word: number): Prepared {
    const id = ids[word];
    if (this.prepared[id]) return this.prepared[id];
    const { order, starts, placement } = layout;
    const { surveyIds, decoded } = this.reader;
    const glyphs: GlyphPlan[] = [];
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      glyphs.push(this.plans[surveyIds[placement.content.glyph[order[at]]]]);
    }
    const { text, clusters, rightToLeft } = decoded[id];
    this.prepared[id] = {
      needsLayer: needsLayer(glyphs, text),
      substituted: glyphs.some((glyph) => glyph.substituted),
      code: this.encode(rightToLeft ? clusters.map((cluster) => asDrawn(cluster.text)).join("") : text),
    };
    return this.prepared[id];
  }

  private encode(text: string): WordCode | undefined {
    const { bytes, width } = this.alphabet.encode(`${text} `);
    return text === "" ? undefined : { operator: `${writeString(bytes)}Tj`, width };
  }

  /** The words that read otherwise in their line than alone: those with a bracket that was mirrored. */
  private retyped({ ids, layout }: PageWords): Map<number, WordCode | undefined> {
    const { decoded } = this.reader;
    const texts = new Map<number, string[]>();
    const lines = ids.some((id) => decoded[id].rightToLeft) ? printedLines(ids, layout.lines, decoded) : [];
    for (const { word, cluster, text } of lines.flatMap((line) => line.logical?.flat() ?? [])) {
      const { clusters } = decoded[ids[word]];
      if (text === clusters[cluster].text) continue;
      texts.set(word, (texts.get(word) ?? clusters.map((each) => each.text)).with(cluster, text));
    }
    return new Map([...texts].map(([word, clusters]) => [word, this.encode(clusters.map(asDrawn).join(""))]));
  }
}
