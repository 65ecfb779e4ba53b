// The test that every document gets: do the outlines fit the characters claimed for them? Signatures pick out the
// odd ones in microseconds. Only where a font has several is the network asked, and no font file is ever opened.
import { memoize, memoizeShort, remember } from "../../base/memo.ts";
import type { Survey } from "../../read/survey/types.ts";
import { mirrored } from "../../unicode/bidi.ts";
import { ALPHABETS, alphabetOf, COMMON } from "../look-alike/alphabets.ts";
import { coreBytes, labelsOf, prototypeBytes } from "../look-alike/shipped.ts";
import { median } from "../look-alike/statistics.ts";
import { subjectsOf } from "../look-alike/subjects.ts";
import { type Look, nearestStored } from "../look-alike/templates.ts";
import { BOTTOM, HEIGHT, type Signature, signatureDistance, signatureOf, signaturesOf, WIDTH } from "./signature.ts";

export interface Suspects {
  /** Fonts whose outlines contradict so many claims that none should be trusted unchecked. */
  fonts: number[];
  /** Some of the contradicted claims in those fonts. */
  glyphs: number[];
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
const VERY_ODD = 40;
const MOST_ODD = 14;
/** A font of symbols may draw no more than these, so there one contradicted claim is enough. */
const FEW_GLYPHS = 4;
/** Cosines: the most with a contradicted claim, the least with something else, and the least between the two. */
const UNLIKE = 0.55;
const LIKE = 0.72;
const GAP = 0.35;
const EXCHANGE_GAP = 0.12;
const SQUARE = /^[\u4E00-\u9FFF\uAC00-\uD7A3]$/;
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

/** Documents with the same font share its outlines. */
const signatureIn = remember(signatureOf);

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

const labelsByText = memoize((alphabet: string) => {
  const byText = new Map<string, number[]>();
  labelsOf(alphabet).forEach(({ text }, label) => {
    byText.getOrInsert(text, []).push(label);
  });
  return byText;
});

/** The cosine with the nearest prototype of the text, in either case; -Infinity if it has none. */
function cosineWith(look: Look, text: string): number {
  const alphabet = alphabetOf(text);
  const ways = [text, mirrored(text), text.toUpperCase(), text.toLowerCase()];
  const labels = [...new Set(ways)].flatMap((way) => labelsByText(alphabet).get(way) ?? []);
  return Math.max(...labels.map((label) => nearestStored(prototypeBytes(alphabet), look, label, label + 1)));
}

/** The same for a glyph; undefined where it has no ink, or the text no prototype. */
export function likenessOf(survey: Survey, glyph: number, text: string): number | undefined {
  return subjectsOf(survey, [glyph])
    .map((look) => cosineWith(look, text))
    .find((cosine) => cosine >= 0);
}

export function isUnlike(survey: Survey, glyph: number, text: string): boolean {
  return (likenessOf(survey, glyph, text) ?? 1) <= UNLIKE;
}

/** True where the picture is unlike its claim and plainly like something else. An ornate letter is like nothing. */
function contradicts(look: Look, text: string): boolean {
  const alphabet = alphabetOf(text);
  const own = cosineWith(look, text);
  if (own < 0 || own > UNLIKE) return false;
  const rivalsIn = (name: string): Buffer =>
    name === COMMON || (name === alphabet && SQUARE.test(text)) ? prototypeBytes(name) : coreBytes(name);
  return [...new Set([alphabet, ...ALPHABETS.map(({ name }) => name)])].some(
    (name) => nearestStored(rivalsIn(name), look, 0, Infinity) > Math.max(LIKE, own + GAP),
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
  const isKnown = (id: number): boolean => labelsByText(alphabetOf(textOf(id) ?? "")).has(textOf(id) ?? "");
  const commonest = squares
    .sort((a, b) => survey.glyphs[b].count - survey.glyphs[a].count)
    .values()
    .filter(isKnown);
  const looks = subjectsOf(survey, commonest.take(SQUARES_TRIED).toArray());
  const glyphs = looks.filter((look) => contradicts(look, textOf(look.glyph) ?? "")).map(({ glyph }) => glyph);
  return glyphs.length < 2 ? [] : glyphs;
}

/** None unless there are two: one may be a quirk of the design. */
function contradictedAmongMany(survey: Survey, claimed: readonly Claimed[]): number[] {
  const measured = normalised(claimed);
  const [odd, digits] = [oddClaims(measured).slice(0, MOST_ODD), oddDigits(measured)];
  if (odd.length === 0 || (odd.length === 1 && odd[0].odd < VERY_ODD)) return exchanged(survey, digits);
  let glyphs = contradicted(survey, odd);
  // If that one is a wrong claim, others that signatures miss will come with it.
  if (glyphs.length === 1) glyphs = contradicted(survey, claimed);
  return glyphs.length < 2 ? exchanged(survey, [...new Set([...odd, ...digits])]) : glyphs;
}

/** So few glyphs cannot give their font's scale, so they are taken as they are. */
function contradictedAmongFew(survey: Survey, claimed: readonly Claimed[]): number[] {
  const odd = claimed.filter(({ character, signature }) => oddness(character, signature, ODD_ALONE) >= ODD_ALONE);
  return contradicted(survey, odd);
}

export function screenClaims(survey: Survey, textOf: TextOf): Suspects {
  const suspects: Suspects = { fonts: [], glyphs: [] };
  for (const [font, { glyphs: drawn }] of survey.fonts.entries()) {
    const screen = drawn.length <= FEW_GLYPHS ? contradictedAmongFew : contradictedAmongMany;
    const glyphs = [
      ...screen(survey, claimedGlyphs(survey, font, textOf)),
      ...contradictedSquares(survey, font, textOf),
    ];
    if (glyphs.length === 0) continue;
    suspects.fonts.push(font);
    suspects.glyphs.push(...glyphs);
  }
  return suspects;
}
