// Characters that a reader cannot tell apart, or writes as its own language does.

import type { Entry } from "../../maps/types.ts";

const GROUPS = ["يیى", "كک", "هھہە", ".۔", ",،", "'‘’`\"“”", "-–—−‐", ":ःঃઃ"];

/** A function that spells each such character as the entries most often do. */
export function folding(entries: readonly Entry[], counts: readonly number[]): (text: string) => string {
  const times = (character: string): number =>
    entries.reduce((sum, { text }, id) => sum + (text.includes(character) ? counts[id] : 0), 0);
  const usual = new Map<string, string>();
  for (const group of GROUPS) {
    const [commonest] = [...group].sort((a, b) => times(b) - times(a));
    for (const character of group) if (times(commonest) > 0) usual.set(character, commonest);
  }
  const pattern = new RegExp(`[${RegExp.escape([...usual.keys()].join(""))}]`, "g");
  return (text) => text.replace(pattern, (character) => usual.get(character) ?? character);
}
