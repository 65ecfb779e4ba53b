// Running text in many languages, from the translations that Debian's GTK packages install.
import { existsSync, readFileSync } from "node:fs";
import { random } from "../look-alike/random.ts";

const CATALOGUES = ["gtk30-properties", "gtk20-properties", "gtk30", "glib20"];
const WORDS_PER_LINE = 9;
const PUNCTUATION = [",", ",", ".", ".", ":", "?", ";", "!"];

/** The translations in a .mo file (the gettext manual, "The Format of GNU MO Files"). */
function translationsIn(path: string): string[] {
  const file = readFileSync(path);
  const table = file.readUInt32LE(16);
  return Array.from({ length: file.readUInt32LE(8) }, (_, at) => {
    const start = file.readUInt32LE(table + 8 * at + 4);
    return file.toString("utf8", start, start + file.readUInt32LE(table + 8 * at));
  });
}

export function pick<T>(items: readonly T[]): T {
  return items[Math.floor(random() * items.length)];
}

/** Lines of about so many words, with some figures and punctuation. `canDraw` says which words the font has. */
export function linesIn(language: string, count: number, canDraw: (word: string) => boolean): string[] {
  const paths = CATALOGUES.map((name) => `/usr/share/locale/${language}/LC_MESSAGES/${name}.mo`).filter(existsSync);
  if (paths.length === 0)
    throw new Error(`no translations for ${language}: install libgtk-3-common and libgtk2.0-common`);
  const sentences = paths.flatMap(translationsIn).filter((text) => text.length > 25 && !/[%_<\0]/.test(text));
  const words: string[] = [];
  while (words.length < count) {
    const own = pick(sentences).normalize().replaceAll("\u200B", "").split(/\s+/);
    if (random() < 0.3) own[own.length - 1] += pick(PUNCTUATION);
    if (random() < 0.15) own.push(`${Math.floor(random() * 2030)}`);
    words.push(...own.filter((word) => word && word.length < 40 && canDraw(word)));
  }
  const lines = Math.ceil(words.length / WORDS_PER_LINE);
  return Array.from({ length: lines }, (_, at) =>
    words.slice(at * WORDS_PER_LINE, (at + 1) * WORDS_PER_LINE).join(" "),
  );
}
