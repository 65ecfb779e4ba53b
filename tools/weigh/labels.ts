// Which texts are right for the glyphs of a generated document. A text is right if the glyph's words read rightly with it.

import { remember } from "../../scripts/lib/base/memo.ts";
import type { Survey } from "../../scripts/lib/read/survey/types.ts";
import { readWord } from "../../scripts/lib/unicode/decode.ts";
import { areHomoglyphs } from "../../scripts/lib/unicode/homoglyphs.ts";
import { asPrinted, wordsOf } from "../../test/support/quality.ts";
import type { Generated } from "./generate.ts";

export type Document = Generated & { survey: Survey };

const MOST_WORDS = 6;

const trueWords = remember(({ lines }: Document) => wordsOf(lines));

function spelt(glyphs: readonly number[], textOf: (id: number) => string | undefined): string {
  return asPrinted(readWord(glyphs.map((id) => textOf(id) ?? "\uFFFD")));
}

/** By glyph id, some of its words that the truth spells as they were typed. */
const provedWords = remember((document: Document) => {
  const words = new Map<number, { glyphs: number[]; text: string }[]>();
  for (const { glyphs } of document.survey.words) {
    const text = spelt(glyphs, (id) => document.truth[id]);
    for (const id of trueWords(document).has(text) ? new Set(glyphs) : []) {
      const own = words.getOrInsert(id, []);
      if (own.length < MOST_WORDS) own.push({ glyphs, text });
    }
  }
  return words;
});

export function isLabelled(document: Document, glyph: number): boolean {
  return provedWords(document).has(glyph);
}

export function isRight(document: Document, glyph: number, text: string): boolean {
  const { truth } = document;
  if (text === truth[glyph] || areHomoglyphs(text, truth[glyph] ?? "")) return true;
  const words = provedWords(document).get(glyph) ?? [];
  return words.every((word) => spelt(word.glyphs, (id) => (id === glyph ? text : truth[id])) === word.text);
}

/** Neighbours may share a letter's parts otherwise than the truth does, and still spell every word. */
export function isRightAmong(document: Document, glyph: number, texts: readonly string[]): boolean {
  const words = provedWords(document).get(glyph) ?? [];
  return (
    isRight(document, glyph, texts[glyph]) || words.every((word) => spelt(word.glyphs, (id) => texts[id]) === word.text)
  );
}
