// The test that every document gets: do the outlines fit the characters claimed for them? Signatures pick out the
// odd ones in microseconds. Only where a font has several is the network asked, and no font file is ever opened.
import { memoizeShort } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { mirrored } from "../../unicode/bidi.ts";
import { median } from "../look-alike/statistics.ts";
import { subjectsOf } from "../look-alike/subjects.ts";
import { contradicts, cosineWith, hasPrototype, LIKE, SQUARE } from "./prototypes.ts";
import { BOTTOM, HEIGHT, type Signature, signatureDistance, signatureIn, signaturesOf, WIDTH } from "./signature.ts";

export interface Suspects {
  /** Fonts whose outlines contradict so many claims that none should be trusted unchecked. */
  fonts: number[];
  /** Some of the contradicted claims in those fonts. */
  glyphs: number[];
  /** In the other fonts, the glyphs whose signatures are unusual for their claims. */
  unusual: number[];
}

/** What the shipped signatures know of a claimed text. */
interface Character {
  text: string;
  designs: Signature[];
  /** The first number of a signature that tells anything: shaping moves marks up and down. */
  from: number;
}

interface Claimed {
  glyph: number;
  character: Character;
  signature: Signature;
  /** How far it is from the nearest design, once that is measured. */
  odd: number;
}

type TextOf = (glyph: number) => string | undefined;

/** Distances between signatures. The network is asked about a font with two odd claims, or one very odd. */
const ODD = 19;
const SLIGHTLY_ODD = 6;
const EXCHANGE_GAIN = 14;
const ODD_ALONE = 12;
const DIGIT_GAIN = 2;
const UNUSUAL = 8;
const VERY_ODD = 40;
const MOST_ODD = 14;
/** A font of symbols may draw no more than these, so there one contradicted claim is enough. */
const FEW_GLYPHS = 4;
/** Of two exchanged glyphs, each has a cosine with the other's claim that is greater by this. */
const EXCHANGE_GAP = 0.12;
const SQUARES_TRIED = 4;
/** The heights at which a font may draw its lower case as capitals. */
const CAPITAL_SCALES = [0.7, 0.82, 1];

/** Right-to-left text turns its brackets round, so either way will do. */
const characterOf = memoizeShort((claim): Character => {
  const text = claim.replace(/[\uFE70-\uFEFC]/, (form) => form.normalize("NFKC"));
  const ways = text.length === 1 ? [...new Set([text, mirrored(text)])] : [];
  return {
    text,
    designs: ways.flatMap((way) => signaturesOf(way.charCodeAt(0))),
    from: /\p{M}/u.test(text) ? HEIGHT : BOTTOM,
  };
});

function resized(signature: Signature, scale: number, shift = 0, stretch = 1): Signature {
  const copy = signature.slice();
  copy[BOTTOM] = (copy[BOTTOM] - shift) / scale;
  copy[HEIGHT] /= scale;
  copy[WIDTH] /= scale * stretch;
  return copy;
}

/** The distance to the nearest design, or to any that is nearer than `near`. */
function oddness({ designs, from }: Character, signature: Signature, near = 0): number {
  let least = Infinity;
  for (let at = 0; at < designs.length && least >= near; at++)
    least = Math.min(least, signatureDistance(signature, designs[at], from, least));
  return least;
}

/** With the font's own scale, baseline and width taken out of the signatures. */
function normalised(claimed: readonly Claimed[]): Claimed[] {
  const tall = claimed.filter(({ character }) => character.designs[0][HEIGHT] > 0.4);
  const middle = (measure: (own: Signature, usual: Signature) => number): number =>
    median(tall.map(({ character, signature }) => measure(signature, character.designs[0])));
  const scale = middle((own, usual) => own[HEIGHT] / usual[HEIGHT]) || 1;
  const shift = middle((own, usual) => own[BOTTOM] - scale * usual[BOTTOM]) || 0;
  const stretch = middle((own, usual) => own[WIDTH] / scale / usual[WIDTH]) || 1;
  return claimed.map(({ glyph, character, signature: own }): Claimed => {
    const signature = resized(own, scale, shift, stretch);
    return { glyph, character, signature, odd: oddness(character, signature, SLIGHTLY_ODD) };
  });
}

/** No spelling shows a wrong figure, and a 6 has nearly a 9's signature. So the least sign of an exchange is followed up. */
function oddDigits(claimed: readonly Claimed[]): Claimed[] {
  const digits = claimed.filter(({ character }) => character.text >= "0" && character.text <= "9");
  const own = digits.map(({ character, signature }) => oddness(character, signature));
  const gain = (a: number, b: number): number => own[a] - oddness(digits[b].character, digits[a].signature);
  return digits.filter(
    (_, a) => own[a] > DIGIT_GAIN && digits.some((_, b) => gain(a, b) > 0 && gain(a, b) + gain(b, a) > DIGIT_GAIN),
  );
}

/** The claims that are far from every design of their character, the oddest first. */
function oddClaims(claimed: readonly Claimed[]): Claimed[] {
  const measured = claimed.filter(({ odd }) => odd >= SLIGHTLY_ODD).sort((a, b) => b.odd - a.odd);
  const asCapital = ({ character: { text }, signature }: Claimed): number =>
    Math.min(...CAPITAL_SCALES.map((size) => oddness(characterOf(text.toUpperCase()), resized(signature, size))));
  const oddest = measured.slice(0, MOST_ODD);
  // Two glyphs that each fit the other's claim much better are odd, however near they come to their own.
  const isExchanged = (a: Claimed): boolean =>
    oddest.some(
      (b) => a.odd + b.odd - oddness(a.character, b.signature) - oddness(b.character, a.signature) > EXCHANGE_GAIN,
    );
  return measured.filter(
    (claim, rank) => (claim.odd >= ODD && asCapital(claim) >= ODD) || (rank < MOST_ODD && isExchanged(claim)),
  );
}

function claimedGlyphs(survey: Survey, font: number, textOf: TextOf): Claimed[] {
  const claimed: Claimed[] = [];
  survey.fonts[font].glyphs.forEach((glyph) => {
    const { outline } = survey.glyphs[glyph];
    const character = characterOf(textOf(glyph) ?? "");
    if (outline?.length && character.designs.length > 0)
      claimed.push({ glyph, character, signature: signatureIn(outline), odd: Number.NaN });
  });
  return claimed;
}

function contradicted(survey: Survey, claimed: readonly Claimed[]): number[] {
  const glyphs = claimed.map(({ glyph }) => glyph);
  const looks = subjectsOf(survey, glyphs);
  return glyphs.filter((_, at) => contradicts(looks[at], claimed[at].character.text));
}

/** Two glyphs that are each more like the other's claim than their own, as a 6 and a 9 may be. */
function exchanged(survey: Survey, claimed: readonly Claimed[]): number[] {
  if (claimed.length < 2) return [];
  const looks = subjectsOf(
    survey,
    claimed.map(({ glyph }) => glyph),
  );
  const cosines = looks.map((look) => claimed.map(({ character }) => cosineWith(look, character.text)));
  const prefers = (a: number, b: number): boolean =>
    cosines[a][a] >= 0 && cosines[a][b] > Math.max(LIKE, cosines[a][a] + EXCHANGE_GAP);
  return claimed.flatMap(({ glyph }, a) => (claimed.some((_, b) => prefers(a, b) && prefers(b, a)) ? glyph : []));
}

/** Han and Hangul have no signatures, so a font's commonest few are put to the network. */
function contradictedSquares(survey: Survey, font: number, textOf: TextOf): number[] {
  const squares = survey.fonts[font].glyphs.filter(
    (id) => survey.glyphs[id].outline?.length && SQUARE.test(textOf(id) ?? ""),
  );
  const isKnown = (id: number): boolean => hasPrototype(textOf(id) ?? "");
  const commonest = squares
    .sort((a, b) => survey.glyphs[b].count - survey.glyphs[a].count)
    .values()
    .filter(isKnown);
  const looks = subjectsOf(survey, commonest.take(SQUARES_TRIED).toArray());
  const glyphs = looks.filter((look) => contradicts(look, textOf(look.glyph) ?? "")).map(({ glyph }) => glyph);
  return glyphs.length < 2 ? [] : glyphs;
}

/** None unless there are two: one may be a quirk of the design. */
function contradictedAmongMany(survey: Survey, measured: readonly Claimed[]): number[] {
  const [odd, digits] = [oddClaims(measured).slice(0, MOST_ODD), oddDigits(measured)];
  if (odd.length === 0 || (odd.length === 1 && odd[0].odd < VERY_ODD)) return exchanged(survey, digits);
  let glyphs = contradicted(survey, odd);
  // If that one is a wrong claim, others that signatures miss will come with it.
  if (glyphs.length === 1) glyphs = contradicted(survey, measured);
  return glyphs.length < 2 ? exchanged(survey, [...new Set([...odd, ...digits])]) : glyphs;
}

/** So few glyphs cannot give their font's scale, so they are taken as they are. */
function contradictedAmongFew(survey: Survey, claimed: readonly Claimed[]): number[] {
  const odd = claimed.filter(({ character, signature }) => oddness(character, signature, ODD_ALONE) >= ODD_ALONE);
  return contradicted(survey, odd);
}

export function screenClaims(survey: Survey, textOf: TextOf): Suspects {
  const suspects: Suspects = { fonts: [], glyphs: [], unusual: [] };
  for (const [font, { glyphs: drawn }] of survey.fonts.entries()) {
    const claimed = claimedGlyphs(survey, font, textOf);
    const measured = drawn.length > FEW_GLYPHS ? normalised(claimed) : undefined;
    const glyphs = measured ? contradictedAmongMany(survey, measured) : contradictedAmongFew(survey, claimed);
    glyphs.push(...contradictedSquares(survey, font, textOf));
    if (glyphs.length === 0) {
      for (const { glyph, odd } of measured ?? []) if (odd >= UNUSUAL) suspects.unusual.push(glyph);
      continue;
    }
    suspects.fonts.push(font);
    suspects.glyphs.push(...glyphs);
  }
  return suspects;
}
