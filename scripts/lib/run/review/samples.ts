import { outlineBounds, toSvgPath } from "../../base/geometry/outline.ts";
import { remember } from "../../base/memo.ts";
import type { Decoder } from "../../decode/decoder.ts";
import { isWordKey, SURE, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import { PREC, SUCC, withoutMarkers } from "../../unicode/atoms.ts";

/** Glyphs as they stand on the page, for the `picture` template. Lengths are in thousandths of an em. */
export interface Picture {
  viewBox: string;
  /** In ems, so that all pictures have one scale. */
  width: number;
  height: number;
  glyphs: { id: number; x: number; y: number; picked: boolean; text: string | undefined }[];
  /** Only around a bare glyph: its baseline, origin and advance. */
  guides?: { left: number; right: number; advance: number };
}

/** Collects the outlines that a page's pictures use, so that each is written once. */
export class Pictures {
  private readonly used = new Set<number>();
  private readonly survey: Survey;

  constructor(survey: Survey) {
    this.survey = survey;
  }

  outlines(): { id: number; path: string }[] {
    return [...this.used].map((id) => ({ id, path: toSvgPath(this.survey.glyphs[id].outline ?? new Float32Array(0)) }));
  }

  word({ glyphs, offsets }: Pick<SurveyWord, "glyphs" | "offsets">, picked: (at: number) => boolean): Picture {
    const box = { x0: 0, x1: 0.2, y0: -0.3, y1: 0.9 };
    const placed = glyphs.map((id, at) => {
      const { outline, width, claims } = this.survey.glyphs[id];
      const [x, y] = [offsets[2 * at], offsets[2 * at + 1]];
      const ink = outline?.length ? outlineBounds(outline) : { x0: 0, x1: width, y0: 0, y1: 0 };
      Object.assign(box, {
        x0: Math.min(box.x0, x + ink.x0),
        x1: Math.max(box.x1, x + ink.x1, x + width),
        y0: Math.min(box.y0, y + ink.y0),
        y1: Math.max(box.y1, y + ink.y1),
      });
      if (outline) this.used.add(id);
      // A font that is not embedded is shown as readers show it: by what the PDF calls the glyph.
      const text = outline ? undefined : (claims[0]?.text ?? UNKNOWN_TEXT);
      return { id, x: Math.round(x * 1000), y: Math.round(y * -1000), picked: picked(at), text };
    });
    const [left, top, width, height] = [
      box.x0 - 0.06,
      -box.y1 - 0.06,
      box.x1 - box.x0 + 0.12,
      box.y1 - box.y0 + 0.12,
    ].map((ems) => Math.round(ems * 1000));
    return { viewBox: `${left} ${top} ${width} ${height}`, width: width / 1000, height: height / 1000, glyphs: placed };
  }

  /** Glyphs alone, side by side. */
  bare(glyphs: number[]): Picture {
    let pen = 0;
    const offsets = glyphs.flatMap((id) => {
      pen += this.survey.glyphs[id].width;
      return [pen - this.survey.glyphs[id].width, 0];
    });
    const picture = this.word({ glyphs, offsets }, () => false);
    const left = Number.parseInt(picture.viewBox, 10);
    return {
      ...picture,
      guides: { left, right: left + Math.round(picture.width * 1000), advance: Math.round(pen * 1000) },
    };
  }
}

/** Whether the glyph at a position of a word is part of `sequence`. */
export function covers(word: readonly number[], sequence: readonly number[]): (at: number) => boolean {
  return (at) => sequence.some((_, offset) => sequence.every((glyph, i) => word[at - offset + i] === glyph));
}

/** By glyph id, the words that hold it. */
export const concordance = remember(({ glyphs, words }: Survey): number[][] => {
  const found = glyphs.map((): number[] => []);
  for (const [id, word] of words.entries()) for (const glyph of new Set(word.glyphs)) found[glyph].push(id);
  return found;
});

/** In glyphs. A whole line of a script that has no spaces is shorter. */
const LONGEST_WORD = 400;

function areAlike(word: readonly number[], other: readonly number[]): boolean {
  return word.filter((glyph) => other.includes(glyph)).length >= 0.75 * Math.max(word.length, other.length);
}

/** Whether a person has typed this word, alone or with its neighbours. */
export function isTyped(decoder: Decoder, word: SurveyWord): boolean {
  if (!decoder.opensKey(word.glyphs[0])) return false;
  return decoder.wordEntry(word.glyphs)?.source === "manual" || decoder.decode(word).phrases !== undefined;
}

/** The words that best show a key's glyphs: those not yet typed, with few other doubts, of a readable length, and common. */
export function bestWords(survey: Survey, decoder: Decoder, key: string, sequence: number[], most: number): number[] {
  const rated = (concordance(survey)[sequence[0]] ?? []).flatMap((id) => {
    const { glyphs, count, spans } = survey.words[id];
    const within =
      sequence.length === 1 ? (at: number): boolean => glyphs[at] === sequence[0] : covers(glyphs, sequence);
    const shows = isWordKey(key)
      ? `${glyphs}` === `${sequence}`
      : glyphs.length <= LONGEST_WORD && glyphs.some((_, at) => within(at));
    if (!shows) return [];
    const doubts = glyphs.filter((glyph, at) => !within(at) && decoder.entries[glyph].confidence < SURE).length;
    const length = Math.max(0, 3 - glyphs.length, (glyphs.length - 9) / 3);
    const isSettled = spans !== undefined || isTyped(decoder, survey.words[id]);
    return { id, cost: 1000 * Number(isSettled) + 4 * doubts + length - Math.log10(count) };
  });
  const best = rated
    .sort((a, b) => a.cost - b.cost || a.id - b.id)
    .slice(0, 4 * most)
    .map(({ id }) => id);
  // A word again, with other punctuation, shows nothing new.
  const repeats = (id: number, at: number): boolean =>
    best.slice(0, at).some((earlier) => areAlike(survey.words[id].glyphs, survey.words[earlier].glyphs));
  return [...new Set([...best.filter((id, at) => !repeats(id, at)), ...best])].slice(0, most);
}

const DOTTED_CIRCLE = "\u25CC";

/** An entry's text as a reader of the language would expect to see it: a dotted circle stands for the missing letter. */
export function displayText(text: string): string {
  if (text.includes(PREC)) return text.replace(PREC, DOTTED_CIRCLE).replaceAll(SUCC, "");
  const plain = withoutMarkers(text);
  if (plain.trim() === "") return plain === "" ? "(nothing)" : "(space)";
  // A browser draws the circle itself under an Indic sign, and might take ours from another font as well.
  return /^(?![\u0900-\u0DFF])\p{M}/u.test(plain) ? DOTTED_CIRCLE + plain : plain;
}
