// XPath's regular expressions (XPath Functions §5.6.1), as JavaScript's.
import { recentResults } from "../../base/memo.ts";

const WORD = "\\p{L}\\p{M}\\p{N}\\p{S}";
/** XPath's \d and \w know every script, and it allows \- anywhere. */
const IN_CLASS: Record<string, string> = { "\\d": "\\p{Nd}", "\\D": "\\P{Nd}", "\\w": WORD, "\\-": "\\x2d" };
const ALONE: Record<string, string> = { ...IN_CLASS, "\\w": `[${WORD}]`, "\\W": `[^${WORD}]` };
const CLASS_ESCAPE_OR_SPACE = /\[(?:\\.|[^\]\\])*\]|\\.|\s/gs;

const recent = recentResults<RegExp | undefined>(256);

function sourceOf(pattern: string, flags: string): string {
  if (flags.includes("q")) return RegExp.escape(pattern);
  return pattern.replace(CLASS_ESCAPE_OR_SPACE, (part) => {
    if (part.startsWith("[")) return part.replace(/\\./gs, (escaped) => IN_CLASS[escaped] ?? escaped);
    return flags.includes("x") && !part.trim() ? "" : (ALONE[part] ?? part);
  });
}

/** A global one, or nothing if the pattern or a flag is wrong. */
export function regexFor(pattern: string, flags: string): RegExp | undefined {
  if (/[^smixq]/.test(flags)) return undefined;
  return recent(`${flags}/${pattern}`, () => {
    try {
      return new RegExp(sourceOf(pattern, flags), `gu${[..."smi"].filter((flag) => flags.includes(flag)).join("")}`);
    } catch {
      return undefined;
    }
  });
}
