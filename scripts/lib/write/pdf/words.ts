// The words of a page as invisible text.

import type { DecodedWord } from "../../decode/decoder.ts";
import type { SurveyPage } from "../../read/survey/types.ts";
import { unpackRuns, type WordRun } from "../../read/words/lines.ts";
import type { Stretch, WordCode } from "./layer.ts";
import { Alphabet, SPACE_WIDTH } from "./layer-font.ts";
import { type GlyphPlan, needsLayer, type RepairPlan } from "./plan.ts";
import { type VisualWord, visualWords } from "./right-to-left.ts";
import { writeString } from "./syntax.ts";

/** A page's words, as ids in a vocabulary, and its lines. */
export type PageLines = Pick<SurveyPage, "words" | "lines">;

export interface Vocabulary {
  /** By id. */
  decoded: readonly DecodedWord[];
  /** A word's glyphs, as ids in the survey. */
  glyphsOf(id: number): number[];
}

/** Where a muted word lies, and where its text belongs. */
export interface WordPlace {
  /** The first of its glyphs to be drawn. */
  first: number;
  left: number;
  right: number;
  /** Equal for the words of one content stream that lie in the same tag, artifact or optional content. */
  owner: number;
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

export function encodeWord(alphabet: Alphabet, { text = "", guarded, narrowSpace }: Partial<VisualWord>): WordCode {
  const show = (shown: string): string => `${writeString(alphabet.encode(shown).bytes)}Tj`;
  // Shown apart, the mark has no outline, and PDFium drops it.
  const guard = guarded ? show(RIGHT_TO_LEFT_MARK) : "";
  const { width } = alphabet.encode(text);
  const space = SPACE_WIDTH / 1000;
  if (!narrowSpace || width === 0) return { operators: guard + show(`${text} `), width: width + space, fixed: 0 };
  return { operators: `${guard}${show(text)} ${NARROW} Tz${show(" ")}`, width, fixed: (space * NARROW) / 100 };
}

export class WordWriter {
  readonly alphabet: Alphabet;
  private readonly vocabulary: Vocabulary;
  private readonly plans: GlyphPlan[];
  /** By id. */
  private readonly prepared: Prepared[] = [];

  constructor(vocabulary: Vocabulary, plan: RepairPlan) {
    this.vocabulary = vocabulary;
    this.plans = plan.plans;
    this.alphabet = new Alphabet(plan.supplementary);
  }

  /** By word of the page, 1 where its line needs the layer. Readers order a line best when it is all of one kind. */
  wanted({ words, lines }: PageLines): Uint8Array {
    const wanted = new Uint8Array(words.length);
    for (const { firstWord, endWord } of unpackRuns(lines)) {
      let any = false;
      for (let word = firstWord; word < endWord; word++) any = this.prepare(words[word]).needsLayer || any;
      for (let word = firstWord; any && word < endWord; word++) {
        const { needsLayer, substituted } = this.prepared[words[word]];
        wanted[word] = Number(needsLayer || !substituted);
      }
    }
    return wanted;
  }

  /** The words that have a place, as stretches in the order drawn. `wanted` has seen the page. */
  stretches(page: PageLines, placeOf: (word: number, run: WordRun) => WordPlace | undefined): Stretch[] {
    const visual = visualWords(page, this.vocabulary.decoded);
    const stretches: Stretch[] = [];
    for (const run of unpackRuns(page.lines)) {
      let stretch: Stretch | undefined;
      let previous: WordPlace | undefined;
      for (let word = run.firstWord; word < run.endWord; word++) {
        const inVisualOrder = visual.size > 0 ? visual.get(word) : undefined;
        const code = inVisualOrder
          ? inVisualOrder.text && encodeWord(this.alphabet, inVisualOrder)
          : this.prepared[page.words[word]].code;
        const place = placeOf(word, run);
        // A word that is joined to the one before lies under that one's text.
        if (code === "" && place && stretch && place.owner === previous?.owner)
          stretch.rights.splice(-1, 1, place.right);
        if (!code) continue;
        if (place?.owner !== previous?.owner) stretch = undefined;
        previous = place;
        if (!place) continue;
        if (!stretch) {
          stretch = { first: place.first, size: run.size, baseline: run.baseline, codes: [], lefts: [], rights: [] };
          stretches.push(stretch);
        }
        stretch.first = Math.min(stretch.first, place.first);
        stretch.codes.push(code);
        stretch.lefts.push(place.left);
        stretch.rights.push(place.right);
      }
    }
    return stretches.sort((a, b) => a.first - b.first);
  }

  private prepare(id: number): Prepared {
    if (this.prepared[id]) return this.prepared[id];
    const glyphs = this.vocabulary.glyphsOf(id).map((glyph) => this.plans[glyph]);
    const { text, phrases } = this.vocabulary.decoded[id];
    this.prepared[id] = {
      needsLayer: phrases !== undefined || needsLayer(glyphs, text),
      substituted: glyphs.some((glyph) => glyph.substituted),
      code: text ? encodeWord(this.alphabet, { text }) : undefined,
    };
    return this.prepared[id];
  }
}
