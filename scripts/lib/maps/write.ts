import type { FontMap } from "./types.ts";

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

/** Writes a map in its own order, with how often each key is drawn where `counts` tells. */
export function writeMap(map: FontMap, heading = "", counts?: ReadonlyMap<string, number>): string {
  let toml = heading.replace(/^(?=.)/gm, "# ");
  for (const [key, { text, source, confidence }] of map) {
    const count = counts?.has(key) ? ` # drawn ${counts.get(key)}×` : "";
    toml += `\n[${tomlKey(key)}]${count}\nreplacement_text = ${tomlString(text)}\nsource = "${source}"\n`;
    toml += `confidence = ${confidence.toFixed(3)}\ncheck = "${checkOf(text)}"\n`;
  }
  return toml;
}
