// The audit that every document gets. Spelling picks out the glyphs that stand mostly in impossible words, whatever their
// confidence; their ink then says whether the author wrote so, or the witness is wrong.

import { once } from "../../base/memo.ts";
import { type Entry, isClaim, type Source, SURE } from "../../maps/types.ts";
import { wordsWith } from "../../read/survey/packed-words.ts";
import type { Survey } from "../../read/survey/types.ts";
import { COMPLEX_SCRIPT, IDEOGRAPHIC } from "../../unicode/characters.ts";
import { readWord } from "../../unicode/decode.ts";
import { isLetter, isMark } from "../../unicode/scripts.ts";
import { claimsOf } from "../claims/claims.ts";
import { isUnlike } from "../claims/prototypes.ts";
import type { Progress } from "../questions.ts";
import type { Dispute, Evidence } from "../types.ts";
import { lookAlike } from "../weigh/same-picture.ts";
import { isGuess } from "../weigh/witnesses.ts";
import { improbableGlyphs } from "./letters.ts";
import { isMisspelt } from "./spelling.ts";

const WORDS_PER_GLYPH = 6;
/** The share of a glyph's words that must fail. */
const MOSTLY = 0.6;
/** With no ink to ask, so many glyphs of one font must fail, each in several words. */
const GARBLED_GLYPHS = 5;
/** The cosine with its prototype below which an ordinary letter is plainly not what is drawn. */
const PLAINLY_UNLIKE = 0.35;
/** A picture contradicts a text that it suits this little, if it is this sure of another. */
const [UNSUITED, RECOGNISED] = [0.02, 0.8];
/** A letter that the source text shows in so many syllables is not another edition's. */
const ATTESTED = 3;

interface Tally {
  words: number;
  misspelt: number;
  /** Misspelt words in which most other glyphs are not as the PDF claims. */
  amongMended: number;
}

/** ASCII, general punctuation and ideographs can spell no impossible word by themselves. */
const HARMLESS = /^[ -~\u2010-\u201F\u2026\u3000-\u30FF\u4E00-\u9FFF\uFB00-\uFB06]*$/;

/** A guess has been weighed by its words already, and the original font has the very outline. */
export function isDisputable(source: Source): boolean {
  return !isGuess(source) && source !== "manual" && source !== "original-font" && source !== "blank";
}

/** By glyph id, how its first few words fare. */
function tallyWords({ packedWords, glyphs: all }: Survey, entries: readonly Entry[]): Map<number, Tally> {
  const tallies = new Map<number, Tally>();
  const isTelling = Uint8Array.from(entries, ({ text }) => Number(!HARMLESS.test(text)));
  if (!isTelling.includes(1)) return tallies;
  const isWanted = Uint8Array.from(entries, ({ source, confidence, text }, id) =>
    Number(confidence >= SURE && isDisputable(source) && !all[id].invisible && !IDEOGRAPHIC.test(text)),
  );
  // Either set finds every word that matters. The wanted glyphs dwindle, which is quicker where most words are telling.
  const drawn = (flags: Uint8Array): number => all.reduce((sum, { count }, id) => sum + flags[id] * count, 0);
  for (const [word, ids] of wordsWith(packedWords, 2 * drawn(isTelling) < drawn(isWanted) ? isTelling : isWanted)) {
    if (!ids.some((id) => isTelling[id]) || !ids.some((id) => isWanted[id]) || packedWords.annotations.get(word)?.spans)
      continue;
    if (ids.some((id) => entries[id].confidence < 0.5)) continue;
    const fails = once(() => isMisspelt(readWord(ids.map((id) => entries[id].text))));
    const isMended = ids.filter((id) => !isClaim(entries[id].source)).length >= ids.length / 2;
    for (const id of new Set(ids)) {
      if (!isWanted[id]) continue;
      const tally = tallies.getOrInsert(id, { words: 0, misspelt: 0, amongMended: 0 });
      tally.words++;
      tally.misspelt += Number(fails());
      tally.amongMended += Number(isMended && fails());
      if (tally.words === WORDS_PER_GLYPH) isWanted[id] = 0;
    }
  }
  return tallies;
}

function bySpelling({ survey, entries }: Progress): Dispute[] {
  const failing = [...tallyWords(survey, entries)].filter(([, { words, misspelt }]) => misspelt >= MOSTLY * words);
  const byFont = Map.groupBy(
    failing.filter(([, { misspelt }]) => misspelt > 1),
    ([id]) => survey.glyphs[id].font,
  );
  return failing.flatMap(([glyph, { words, amongMended }]): Dispute[] => {
    const { outline, font } = survey.glyphs[glyph];
    const { text, source } = entries[glyph];
    // Trust follows the words: a claim has no credit among glyphs whose claims have fallen, whatever its font.
    const isLeftOver = isClaim(source) && amongMended >= MOSTLY * words;
    const isGarbled = !outline && text > "~" && (byFont.get(font)?.length ?? 0) >= GARBLED_GLYPHS;
    if (isLeftOver || isGarbled) return [{ glyph, text, test: "spelling" }];
    // The pictures have had their say on a shaped script already, and know its ligatures too little to say more.
    const isShaped = COMPLEX_SCRIPT.test(text) && source !== "legacy-map";
    return !isShaped && isUnlike(survey, glyph, text) ? [{ glyph, text, test: "ink" }] : [];
  });
}

function byLetterStatistics({ survey, entries }: Progress): Dispute[] {
  const unusual = claimsOf(survey).unusual.filter(
    (id) => isClaim(entries[id].source) && entries[id].confidence >= SURE,
  );
  const alphabetic = unusual.filter(
    (id) => /^[\p{L}\p{Nd}]$/u.test(entries[id].text) && !COMPLEX_SCRIPT.test(entries[id].text),
  );
  return improbableGlyphs(survey, entries, alphabetic)
    .filter((id) => isUnlike(survey, id, entries[id].text, PLAINLY_UNLIKE))
    .map((glyph) => ({ glyph, text: entries[glyph].text, test: "ink" }));
}

/** A font with one wrong claim has others, though their words may look possible; above all at the codes of accented letters. */
function inSameFonts({ survey, entries }: Progress, disputes: readonly Dispute[]): Dispute[] {
  const disputed = new Set(disputes.map(({ glyph }) => glyph));
  const fonts = new Set(disputes.flatMap(({ glyph, test }) => (test === "ink" ? survey.glyphs[glyph].font : [])));
  return [...fonts]
    .flatMap((font) => survey.fonts[font].glyphs)
    .filter((id) => !disputed.has(id) && isClaim(entries[id].source) && !COMPLEX_SCRIPT.test(entries[id].text))
    .filter((id) =>
      isUnlike(survey, id, entries[id].text, /^[¡-˝]$/.test(entries[id].text) ? undefined : PLAINLY_UNLIKE),
    )
    .map((glyph) => ({ glyph, text: entries[glyph].text, test: "ink" }));
}

/** Another edition has other figures and some other words, so a source text names a glyph only if it looks the part. */
function againstSourceText(evidence: readonly Evidence[]): Dispute[] {
  const written = evidence.find(({ source }) => source === "source-text");
  if (!written) return [];
  const pictures = evidence.filter(({ source }) => source === "look-alike");
  const guesses = Map.groupBy(
    pictures.flatMap(({ proposals }) => proposals),
    ({ glyphs }) => glyphs[0],
  );
  const likenesses = new Map(
    pictures.flatMap((each) => each.likenesses ?? []).map(({ glyph, text, value }) => [`${glyph} ${text}`, value]),
  );
  return written.proposals.flatMap(({ glyphs: [glyph], text }): Dispute[] => {
    const [best, ...rest] = guesses.get(glyph) ?? [];
    if (!best || best.confidence < RECOGNISED || best.text === text || lookAlike(best.text, text)) return [];
    const suits = rest.find((each) => each.text === text)?.confidence ?? likenesses.get(`${glyph} ${text}`) ?? 1;
    const syllables = written.readings.filter(({ glyphs }) => glyphs.includes(glyph));
    const isAttested =
      (isLetter(text) || isMark(text)) && syllables.reduce((sum, { weight }) => sum + weight, 0) >= ATTESTED;
    return suits < UNSUITED && !isAttested ? [{ glyph, text, test: "ink" }] : [];
  });
}

/** The texts that spelling and ink speak against. It starts no OCR. */
export function findDisputes(progress: Progress): Dispute[] {
  const misspelt = [...bySpelling(progress), ...byLetterStatistics(progress)];
  return [...misspelt, ...inSameFonts(progress, misspelt), ...againstSourceText(progress.evidence)];
}
