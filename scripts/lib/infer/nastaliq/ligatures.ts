// Cuts a drawn word into ligatures: the pieces whose ink is joined, with their dots.
import { outlineBounds } from "../../base/geometry/outline.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import { type Ink, inkOf, joinInk, touch } from "./ink.ts";

export interface Ligature {
  glyphs: number[];
  ink: Ink;
  /** Where the pen is at its left and at its right, in ems. */
  left: number;
  right: number;
  /** The text, if it is no ligature but a stop, a number or a foreign word. */
  sign: string | undefined;
  /** The vowel signs that the PDF names. They are no part of the ink, since the templates have none. */
  vowels: { sign: string; x: number }[];
}

const VOWEL = /^[\u064B-\u0652\u0670]$/;
const RUNS_LEFT_TO_RIGHT = /^[\d\p{Script=Latin}.]+$/u;
/** Right to left, a bracket is drawn as its mirror image. */
const MIRRORED: Record<string, string> = { "(": ")", ")": "(", "[": "]", "]": "[" };

/** From left to right. `signOf` gives the text of a glyph that is no part of a ligature. */
export function cutLigatures(
  survey: Survey,
  { glyphs, offsets }: SurveyWord,
  signOf: (glyph: number) => string | undefined,
): Ligature[] {
  const parts = glyphs.map((id, at): Ligature => {
    const { outline, width, claims } = survey.glyphs[id];
    const [x, y, claim] = [offsets[2 * at], offsets[2 * at + 1], claims[0]?.text ?? ""];
    const part = { glyphs: [id], ink: joinInk([]), left: x, right: x + width, sign: signOf(id), vowels: [] };
    if (!outline?.length || part.sign !== undefined) return part;
    if (VOWEL.test(claim)) return { ...part, vowels: [{ sign: claim, x: x + outlineBounds(outline).x1 }] };
    return { ...part, ink: inkOf({ outline, x, y }, width) };
  });
  const isBody = ({ ink, sign }: Ligature): boolean => ink.body.length > 0 || sign !== undefined;
  const joins = (group: readonly Ligature[], part: Ligature): boolean => {
    const bodies = group.filter(isBody).slice(-2);
    const signs = [...bodies, part].map(({ sign }) => sign);
    if (signs.some((sign) => sign !== undefined)) return signs.every((sign) => RUNS_LEFT_TO_RIGHT.test(sign ?? ""));
    return touch(joinInk(bodies.map(({ ink }) => ink)).body, part.ink.body);
  };
  const { marksFollow } = survey.fonts[survey.glyphs[glyphs[0]].font];
  const groups: Ligature[][] = [];
  let marks: Ligature[] = [];
  for (const part of parts) {
    const last = groups.at(-1);
    if (!isBody(part)) (marksFollow && last ? last : marks).push(part);
    else {
      if (last && joins(last, part)) last.push(...marks, part);
      else groups.push([...marks, part]);
      marks = [];
    }
  }
  groups.at(-1)?.push(...marks);
  return groups.map((group) => {
    const bodies = group.filter(isBody);
    const sign = bodies[0].sign && bodies.map((body) => body.sign).join("");
    return {
      glyphs: group.flatMap((part) => part.glyphs),
      ink: joinInk(group.map(({ ink }) => ink)),
      left: bodies[0].left,
      right: Math.max(...bodies.map(({ right }) => right)),
      sign: sign && (MIRRORED[sign] ?? sign),
      vowels: group.flatMap(({ vowels }) => vowels),
    };
  });
}
