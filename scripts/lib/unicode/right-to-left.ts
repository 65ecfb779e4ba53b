// Arabic and Hebrew words: gives each mark to its letter. bidi.ts puts the letters in order.

import { expandForms, withoutMarkers } from "./atoms.ts";
import { ARABIC_DOTS, NON_JOINING, RIGHT_TO_LEFT_BLOCKS } from "./characters.ts";
import type { GlyphCluster } from "./decode.ts";
import { isLetter, isMark, ZWNJ } from "./scripts.ts";

const RIGHT_TO_LEFT_MARK = new RegExp(`^(?:(?=\\p{M})[${RIGHT_TO_LEFT_BLOCKS}]|[${ARABIC_DOTS}])`, "u");
const DOTS = new RegExp(`[${ARABIC_DOTS}]`);
/** Some fonts draw a letter as a bare skeleton and its dots, which are named by U+FBB2 and on (ArabicShaping.txt). */
const DOTTED: Record<string, string> = {
  "\uFBB2": "ٮن ںن ىن ین حخ دذ رز صض طظ عغ ڡف ٯف",
  "\uFBB3": "ٮب ںب ىب یب حج",
  "\uFBB4": "ٮت ںت ىت یت هة ہۃ ڡق ٯق",
  "\uFBB5": "ٮي ںي ىي یی",
  "\uFBB6": "ٮث ںث ىث یث رژ سش ڡڤ ٯڤ كڭ",
  "\uFBB9": "ٮپ ںپ ىپ یپ حچ",
  "\uFBBC": "کگ كگ",
  "\uFBC0": "ٮٹ ںٹ یٹ دڈ رڑ",
};
const NOT_JOINING = new RegExp(`[${NON_JOINING}]\\p{M}*$`, "u");
/** Yeh with hamza above has no dots, and so is drawn on any tooth. */
const HAMZA_ON_TOOTH = /^[ٮںىی](?=\p{M}*\u0654)/u;
/** A vowel on the lam-alef ligature is the lam's, since a bare alef carries none but fathatan. */
const LAM_ALEF = /^(.*ل)([اآ])([\u064C-\u0652]+)$/;

/**
 * Shapers emit a mark before its letter, that is to the left. A word's ends tell where a producer does otherwise,
 * and so does a hamza or madda that composes with only one of its neighbours.
 */
function marksFollow(texts: readonly string[]): boolean {
  const drawn = texts.filter((text) => isLetter(text) || RIGHT_TO_LEFT_MARK.test(text));
  const suits = (letter: string | undefined, mark: string): number =>
    letter === undefined ? -2 : Number((letter.slice(-1) + mark[0]).normalize("NFC").length === 1);
  let votes = 0;
  for (const [at, text] of drawn.entries()) {
    if (!isLetter(text)) votes += suits(drawn[at - 1], text) - suits(drawn[at + 1], text);
  }
  return votes > 0;
}

function group(texts: readonly string[]): GlyphCluster[] {
  const follow = marksFollow(texts);
  const clusters: GlyphCluster[] = [];
  let marks = "";
  let start = 0;
  for (const [glyph, text] of texts.entries()) {
    const last = clusters.at(-1);
    const waits = text === "" ? marks !== "" || !last : RIGHT_TO_LEFT_MARK.test(text) && !(follow && last);
    if (waits) {
      marks = text + marks;
      continue;
    }
    if (last && marks === "" && (text === "" || isMark(text) || DOTS.test(text[0]))) {
      last.text += text;
      last.end = glyph + 1;
    } else clusters.push({ text: text + marks, start, end: glyph + 1 });
    marks = "";
    start = glyph + 1;
  }
  if (start < texts.length) {
    const last = clusters.pop();
    clusters.push({ text: (last?.text ?? "") + marks, start: last?.start ?? 0, end: texts.length });
  }
  return clusters;
}

/** The texts that a dot or a skeleton may have. */
export const DOTS_AND_SKELETONS: readonly string[] = [...Object.keys(DOTTED), ..."ٮںڡٯ"];

/** Gives each set of dots to the first skeleton in the cluster that can take it. */
function addDots(cluster: string): string {
  let text = cluster;
  for (const dots of cluster.match(new RegExp(DOTS, "g")) ?? []) {
    const pairs = DOTTED[dots]?.split(" ") ?? [];
    const pair = [...text].map((letter) => pairs.find(([skeleton]) => skeleton === letter)).find(Boolean);
    if (pair) text = text.replace(pair[0], pair[1]).replace(dots, "");
  }
  return text;
}

/** Moves a letter's non-joiner behind its marks, or drops it where the letter would not have joined the next. */
function placeNonJoiner(text: string, next: string): string {
  const bare = text.replace(ZWNJ, "");
  if (bare === "" || !text.includes(ZWNJ) || /\u200C\p{L}/u.test(text)) return text;
  return isLetter(next) && next[0] !== "ء" && !NOT_JOINING.test(bare) ? bare + ZWNJ : bare;
}

export function decodeRightToLeft(pieces: readonly string[], fixed?: readonly boolean[]): GlyphCluster[] {
  const texts = pieces.map((piece, glyph) =>
    // Many fonts draw U+FDF2 without its alef, which is then a glyph of its own.
    piece === "\uFDF2" && /^[ا\uFE8D\uFE8E]$/.test(pieces[glyph + 1] ?? "")
      ? "لله"
      : expandForms(withoutMarkers(piece)),
  );
  const clusters = group(texts);
  for (const [index, cluster] of clusters.entries()) {
    if (!fixed?.slice(cluster.start, cluster.end).includes(true)) {
      if (DOTS.test(cluster.text)) cluster.text = addDots(cluster.text);
      cluster.text = cluster.text.replace(HAMZA_ON_TOOTH, "ي");
      cluster.text = placeNonJoiner(cluster.text, clusters[index - 1]?.text ?? "").replace(LAM_ALEF, "$1$3$2");
    }
    cluster.text = cluster.text.normalize("NFC");
  }
  return clusters;
}
