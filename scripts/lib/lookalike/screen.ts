// The test that every document gets: do the outlines fit the characters claimed for them? Signatures pick out the
// odd ones in microseconds. Only where a font has several is the network asked, and no font file is ever opened.
import { memoize } from "../fonts/data.ts";
import { mirrored } from "../script/bidi.ts";
import type { Survey } from "../survey/types.ts";
import { ALPHABETS, alphabetOf } from "./alphabets.ts";
import { remember } from "./remember.ts";
import { coreLabels, labelsOf, prototypeBytes } from "./shipped.ts";
import { BOTTOM, HEIGHT, type Signature, signatureDistance, signatureOf, signaturesOf, WIDTH } from "./signature.ts";
import { median } from "./statistics.ts";
import { subjectsOf } from "./subjects.ts";
import { type Look, nearestStored } from "./templates.ts";

export interface Suspects {
  /** Fonts whose outlines contradict so many claims that none should be trusted unchecked. */
  fonts: number[];
  /** Some of the contradicted claims in those fonts. */
  glyphs: number[];
}

interface Claimed {
  glyph: number;
  text: string;
  signature: Signature;
}

type TextOf = (glyph: number) => string | undefined;

/** Distances between signatures. The network is asked about a font with two odd claims, or one very odd. */
const ODD = 19;
const SLIGHTLY_ODD = 6;
const EXCHANGE_GAIN = 14;
const VERY_ODD = 40;
const MOST_ODD = 14;
/** Cosines: the most with a contradicted claim, the least with something else, and the least between the two. */
const UNLIKE = 0.55;
const LIKE = 0.72;
const GAP = 0.35;
/** The heights at which a font may draw its lower case as capitals. */
const CAPITAL_SCALES = [0.7, 0.82, 1];

/** Right-to-left text turns its brackets round, so either way will do. */
const designsOf = memoize((text: string): Signature[] =>
  text.length === 1 ? [...new Set([text, mirrored(text)])].flatMap((way) => signaturesOf(way.charCodeAt(0))) : [],
);

/** Documents with the same font share its outlines. */
const signatureIn = remember(signatureOf);

function resized(signature: Signature, scale: number, shift = 0, stretch = 1): Signature {
  const copy = signature.slice();
  copy[BOTTOM] = (copy[BOTTOM] - shift) / scale;
  copy[HEIGHT] /= scale;
  copy[WIDTH] /= scale * stretch;
  return copy;
}

function oddness(text: string, signature: Signature): number {
  // Shaping moves marks up and down.
  const from = /\p{M}/u.test(text) ? HEIGHT : BOTTOM;
  let least = Infinity;
  for (const design of designsOf(text)) least = Math.min(least, signatureDistance(signature, design, from));
  return least;
}

/** The claims that are far from every design of their character, the oddest first. */
function oddClaims(claimed: readonly Claimed[]): (Claimed & { odd: number })[] {
  const tall = claimed.filter(({ text }) => designsOf(text)[0][HEIGHT] > 0.4);
  const middle = (measure: (own: Signature, usual: Signature) => number): number =>
    median(tall.map(({ text, signature }) => measure(signature, designsOf(text)[0])));
  const scale = middle((own, usual) => own[HEIGHT] / usual[HEIGHT]) || 1;
  const shift = middle((own, usual) => own[BOTTOM] - scale * usual[BOTTOM]) || 0;
  const stretch = middle((own, usual) => own[WIDTH] / scale / usual[WIDTH]) || 1;
  const measured = claimed
    .map(({ glyph, text, signature: own }) => {
      const signature = resized(own, scale, shift, stretch);
      return { glyph, text, signature, odd: oddness(text, signature) };
    })
    .filter(({ odd }) => odd >= SLIGHTLY_ODD)
    .sort((a, b) => b.odd - a.odd);
  const asCapital = ({ text, signature }: Claimed): number =>
    Math.min(...CAPITAL_SCALES.map((size) => oddness(text.toUpperCase(), resized(signature, size))));
  const oddest = measured.slice(0, MOST_ODD);
  // Two glyphs that each fit the other's claim much better are odd, however near they come to their own.
  const isExchanged = (a: (typeof measured)[number]): boolean =>
    oddest.some((b) => a.odd + b.odd - oddness(a.text, b.signature) - oddness(b.text, a.signature) > EXCHANGE_GAIN);
  return measured.filter(
    (claim, rank) => (claim.odd >= ODD && asCapital(claim) >= ODD) || (rank < MOST_ODD && isExchanged(claim)),
  );
}

/** True where the picture is unlike its claim and plainly like something else. An ornate letter is like nothing. */
function contradicts(look: Look, text: string): boolean {
  const alphabet = alphabetOf(text);
  const labels = labelsOf(alphabet);
  const ways = [text, mirrored(text), text.toUpperCase(), text.toLowerCase()];
  const own = nearestStored(prototypeBytes(alphabet), look, (label) => ways.includes(labels[label].text));
  if (own === undefined || own > UNLIKE) return false;
  return [alphabet, ...ALPHABETS.map(({ name }) => name)].some((name) => {
    const core = coreLabels(name);
    return (nearestStored(prototypeBytes(name), look, (label) => label < core) ?? 0) > Math.max(LIKE, own + GAP);
  });
}

function claimedGlyphs(survey: Survey, font: number, textOf: TextOf): Claimed[] {
  const claimed: Claimed[] = [];
  for (const glyph of survey.fonts[font].glyphs) {
    const { outline } = survey.glyphs[glyph];
    const text = textOf(glyph)?.replace(/[\uFE70-\uFEFC]/, (form) => form.normalize("NFKC"));
    if (!text || !outline?.length || designsOf(text).length === 0) continue;
    claimed.push({ glyph, text, signature: signatureIn(outline) });
  }
  return claimed;
}

function contradicted(survey: Survey, claimed: readonly Claimed[]): number[] {
  const glyphs = claimed.map(({ glyph }) => glyph);
  const looks = subjectsOf(survey, glyphs);
  return glyphs.filter((_, at) => contradicts(looks[at], claimed[at].text));
}

export function screenClaims(survey: Survey, textOf: TextOf): Suspects {
  const suspects: Suspects = { fonts: [], glyphs: [] };
  for (const font of survey.fonts.keys()) {
    const claimed = claimedGlyphs(survey, font, textOf);
    const odd = claimed.length < 2 ? [] : oddClaims(claimed).slice(0, MOST_ODD);
    if (odd.length === 0 || (odd.length === 1 && odd[0].odd < VERY_ODD)) continue;
    let glyphs = contradicted(survey, odd);
    // One may be a quirk of the design. If it is a wrong claim, others that signatures miss will come with it.
    if (glyphs.length === 1) glyphs = contradicted(survey, claimed);
    if (glyphs.length < 2) continue;
    suspects.fonts.push(font);
    suspects.glyphs.push(...glyphs);
  }
  return suspects;
}
