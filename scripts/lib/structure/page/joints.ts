// How the lines of a paragraph are joined.
import { UNSPACED } from "../../unicode/characters.ts";
import { lastWord } from "./lines.ts";
import type { Line } from "./types.ts";
import type { Vocabulary } from "./vocabulary.ts";

export type Joint = Pick<Line, "joint" | "mended">;

const BROKEN = /([\p{L}\p{M}]+)[-‐\u00AD¬]$/u;
const RESUMED = /^[\p{L}\p{M}]+/u;
const BOTH_UNSPACED = new RegExp(`^(?:${UNSPACED.source}|[、。，་]){2}$`, "u");
const BOTH_HANGUL = /^[가-힣]{2}$/;
const CONJUNCTION = /^(?:and|or|to|und|oder|bzw\.|en|og|och|и|или)$/;
/** An unspaced dash, or an address cut after a separator. */
const OPEN_END = /\S[—–]$|^(?:https?:|www\.)\S*[/=_?&]$|^https?:$/;
const SPACE: Joint = { joint: " ", mended: false };
const NOTHING: Joint = { joint: "", mended: false };

/** A hyphen at the end of a line is the typesetter's, unless the document shows that the word has one of its own. */
function isTypesetters(last: string, next: string, { words, hyphenated }: Vocabulary): boolean {
  if (last.endsWith("\u00AD")) return true;
  const [printedHead, printedTail] = [BROKEN.exec(last.slice(-64))?.[1], RESUMED.exec(next)?.[0]];
  if (!printedHead || !printedTail) return false;
  const [head, tail] = [printedHead.toLowerCase(), printedTail.toLowerCase()];
  if (words.has(`${head}-${tail}`) !== words.has(head + tail)) return words.has(head + tail);
  if (words.has(head + tail)) return true;
  const isCompound = last.slice(0, -1).includes("-") || next[tail.length] === "-" || head.length === 1;
  if (isCompound || /^\p{Lu}/u.test(next) !== /\p{Lu}{2}$/u.test(printedHead)) return false;
  const halves = [head, tail].filter((half) => half.length > 3 && words.has(half)).length;
  return halves < (hyphenated ? 2 : 1);
}

/**
 * What stands between the last word of a line and the first of the next. Korean breaks lines within words with no sign,
 * so `spaced` tells whether a space was drawn after the line, if the producer is known to draw them.
 */
export function jointOf(last: string, next: string, vocabulary: Vocabulary, spaced?: boolean): Joint {
  const end = last[last.length - 1];
  if (last.length > 1 && "-‐\u00AD¬".includes(end))
    return CONJUNCTION.test(next) && end !== "\u00AD" && !vocabulary.words.has(last.slice(0, -1).toLowerCase() + next)
      ? SPACE
      : { joint: "", mended: isTypesetters(last, next, vocabulary) };
  if (end < "\u0E00") return "/=_?&:".includes(end) && OPEN_END.test(last) ? NOTHING : SPACE;
  if (!BOTH_HANGUL.test(end + next[0]))
    return BOTH_UNSPACED.test(end + next[0]) || OPEN_END.test(last) ? NOTHING : SPACE;
  return (spaced ?? !vocabulary.words.has(last + RESUMED.exec(next)?.[0])) ? SPACE : NOTHING;
}

export function joinLines(lines: readonly Line[], vocabulary: Vocabulary): void {
  for (let at = 0; at + 1 < lines.length; at++) {
    const line = lines[at];
    const { joint, mended } = jointOf(lastWord(line).text, lines[at + 1].words[0].text, vocabulary, line.spaced);
    line.joint = joint;
    line.mended = mended;
  }
}
