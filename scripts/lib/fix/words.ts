// The words of a page as invisible text.
import { MARK_ADVANCE } from "../layout/fragments.ts";
import { unpackRuns } from "../layout/lines.ts";
import type { PageWords } from "../survey/page-source.ts";
import type { PageReader } from "../text/page-reader.ts";
import type { Stretch, WordCode } from "./layer.ts";
import { Alphabet, SPACE_WIDTH } from "./layer-font.ts";
import { type GlyphPlan, needsLayer, type Plan } from "./plan.ts";
import { type VisualWord, visualWords } from "./right-to-left.ts";
import { writeString } from "./syntax.ts";

/** Where the text of a muted glyph belongs. Words go in one stretch only if they belong alike. */
export interface Home {
  /** Equal for the glyphs of one content stream that have the same role in the document. */
  role: number;
  /** The marked-content identifier of its tag. */
  mcid: number | undefined;
}

const RIGHT_TO_LEFT_MARK = "\u200F";
/** Tz for a space that pdf.js does not take for a gap, and Poppler does. */
const NARROW = 25;

/** What is worked out once for each distinct word. */
interface Prepared {
  needsLayer: boolean;
  /** Muting it would leave it twice in pdf.js, so it is done only for its own sake. */
  substituted: boolean;
  code: WordCode | undefined;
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

  /** The words whose glyphs have a home, as stretches in the order drawn. */
  stretches(page: PageWords, homeOf: (glyph: number) => Home | undefined): Stretch[] {
    const { order, starts, placement, lines } = page.layout;
    const { u, advance } = placement;
    const visual = visualWords(page, this.reader.decoded);
    const stretches: Stretch[] = [];
    for (const { firstWord, endWord, size, baseline } of unpackRuns(lines)) {
      let stretch: Stretch | undefined;
      let previous: Home | undefined;
      for (let word = firstWord; word < endWord; word++) {
        let first = order[starts[word]];
        const inVisualOrder = visual.size > 0 ? visual.get(word) : undefined;
        const code = inVisualOrder ? this.encode(inVisualOrder) : this.prepared[page.ids[word]].code;
        if (!code) continue;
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
        const home = homeOf(first);
        // Readers reverse a line rightly only if it comes in one piece, so its first tag gets all of it.
        if (home?.role !== previous?.role || (home?.mcid !== previous?.mcid && !inVisualOrder)) stretch = undefined;
        previous = home;
        if (!home) continue;
        if (!stretch) {
          stretch = { first, size, baseline, codes: [], lefts: [], rights: [] };
          stretches.push(stretch);
        }
        stretch.first = Math.min(stretch.first, first);
        stretch.codes.push(code);
        stretch.lefts.push(left);
        stretch.rights.push(right);
      }
    }
    return stretches.sort((a, b) => a.first - b.first);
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
    const { text } = decoded[id];
    this.prepared[id] = {
      needsLayer: needsLayer(glyphs, text),
      substituted: glyphs.some((glyph) => glyph.substituted),
      code: this.encode({ text }),
    };
    return this.prepared[id];
  }

  private encode({ text = "", guarded, narrowSpace }: Partial<VisualWord>): WordCode | undefined {
    if (text === "") return undefined;
    const show = (shown: string): string => `${writeString(this.alphabet.encode(shown).bytes)}Tj`;
    // Shown apart, the mark has no outline, and PDFium drops it.
    const guard = guarded ? show(RIGHT_TO_LEFT_MARK) : "";
    const { width } = this.alphabet.encode(text);
    const space = SPACE_WIDTH / 1000;
    if (!narrowSpace || width === 0) return { operators: guard + show(`${text} `), width: width + space, fixed: 0 };
    return { operators: `${guard}${show(text)} ${NARROW} Tz${show(" ")}`, width, fixed: (space * NARROW) / 100 };
  }
}
