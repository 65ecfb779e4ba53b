// How the bench's links name printed words.
import { wordsOf } from "../../decode/printed-lines.ts";
import { linesOf, type Selection } from "../../mend/typed-text.ts";
import type { OpenDocument } from "../build/made-corpus.ts";

/** The id of a word on its proofreading page. */
export function anchorOf({ line, from }: Pick<Selection, "line" | "from">): string {
  return `w${line}-${from}`;
}

/** The page for correcting words of a line. It lacks `from` and `to`. */
export function correctionPath(
  document: string,
  { page, line }: Pick<Selection, "page" | "line">,
  back: string,
): string {
  return `/correct?${new URLSearchParams({ document, page: `${page + 1}`, line: `${line}`, back })}`;
}

/** Where a drawn word is first printed: all the printed words that hold a part of it. */
export function firstPrinting(document: OpenDocument, word: number): Selection | undefined {
  const page = document.survey.words[word]?.page;
  if (page === undefined) return undefined;
  const { lines, ids, decoded } = linesOf(document, page);
  const place = ids.indexOf(word);
  for (const [line, printed] of lines.entries()) {
    const holds = wordsOf(printed, ids, decoded).map(({ origin }) =>
      typeof origin === "number" ? origin === place : origin.some((ref) => ref.word === place),
    );
    if (holds.includes(true)) return { page, line, from: holds.indexOf(true), to: holds.lastIndexOf(true) + 1 };
  }
  return undefined;
}
