// How the lines of a paragraph are joined.
import { UNSPACED } from "../../unicode/characters.ts";
import type { Line } from "./types.ts";

const BROKEN = /([\p{L}\p{M}]+)[-‐\u00AD]$/u;
const RESUMED = /^(?!\p{Lu})[\p{L}\p{M}]+/u;
const WITHIN_WORD = /(?:[\p{L}\p{M}]|[-‐\u00AD]\n?)$/u;
const BOTH_UNSPACED = new RegExp(`^(?:${UNSPACED.source}|[、。，]){2}$`, "u");

/** Whether a word, in lower case, occurs on the page. */
export type Vocabulary = (word: string) => boolean;

export function vocabularyOf(lines: readonly Line[]): Vocabulary {
  let text: string | undefined;
  return (word) => {
    text ??= `\n${lines
      .map((line) => line.text)
      .join("\n")
      .toLowerCase()}\n`;
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      // The halves of broken words are not words.
      if (!WITHIN_WORD.test(text.slice(at - 2, at)) && !WITHIN_WORD.test(text[at + word.length])) return true;
    }
    return false;
  };
}

/** A hyphen at the end of a line is the typesetter's, unless the page shows that the word has one of its own. */
function isTypesetters(before: string, after: string, known: Vocabulary): boolean {
  if (before.endsWith("\u00AD")) return true;
  const last = before.slice(before.lastIndexOf(" ") + 1).slice(-64);
  const head = BROKEN.exec(last)?.[1].toLowerCase();
  const tail = RESUMED.exec(after)?.[0];
  if (!head || !tail) return false;
  if (known(head + tail)) return true;
  const compound = last.slice(0, -1).includes("-") || after[tail.length] === "-" || head.length === 1;
  return !(compound || known(`${head}-${tail}`) || (head.length > 3 && tail.length > 3 && known(head) && known(tail)));
}

export function joinLines(lines: readonly Line[], known: Vocabulary): void {
  for (let at = 0; at + 1 < lines.length; at++) {
    const { text } = lines[at];
    const next = lines[at + 1].text;
    const end = text.slice(-2);
    const hyphenated = /\S[-‐\u00AD]/.test(end) && !/^(?:and|or|und|oder) /.test(next);
    lines[at].mended = hyphenated && isTypesetters(text, next, known);
    lines[at].joint = hyphenated || BOTH_UNSPACED.test(text.slice(-1) + next[0]) ? "" : " ";
  }
}
