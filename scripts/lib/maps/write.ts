import { memoizeShort } from "../base/memo.ts";
import { type FontMap, UNKNOWN } from "./types.ts";

/** A short FNV-1a hash of an entry's text. When it no longer fits, a person has edited the entry. */
export function checkOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text.normalize()) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 8).toString(16).padStart(6, "0");
}

/** A TOML basic string, with the characters that do not show spelt out. */
export function tomlString(text: string): string {
  return JSON.stringify(text.toWellFormed()).replace(
    /(?![\u{10000}-\u{10FFFF}])[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}]/gu,
    (hidden) => {
      return `\\u${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    },
  );
}

export function tomlKey(key: string): string {
  return key.includes(" ") ? `"${key}"` : key;
}

const textLines = memoizeShort((text) => ({
  first: `\nreplacement_text = ${tomlString(text)}\n`,
  last: `\ncheck = "${checkOf(text)}"\n`,
}));

/** Writes a map in its own order, with how often each key is drawn where `counts` tells. */
export function writeMap(map: FontMap, heading = "", counts?: ReadonlyMap<string, number>): string {
  let toml = heading.replace(/^(?=.)/gm, "# ");
  let [above, middle] = [UNKNOWN, ""];
  map.forEach((entry, key) => {
    const { text, source, confidence } = entry;
    if (!middle || source !== above.source || confidence !== above.confidence)
      middle = `source = "${source}"\nconfidence = ${confidence.toFixed(3)}`;
    above = entry;
    const count = counts?.get(key);
    const { first, last } = textLines(text);
    toml += `\n[${tomlKey(key)}]${count === undefined ? "" : ` # drawn ${count}×`}${first}${middle}${last}`;
  });
  return toml;
}
