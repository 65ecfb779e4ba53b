// Turns a word list into something like running text.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { faults } from "../../scripts/lib/unicode/grammar.ts";
import { random } from "./random.ts";

const WORDS_PER_LANGUAGE = 40_000;

/** The Burmese list mixes in the Zawgyi encoding, which shows in stacks of letters from different rows. */
const ZAWGYI =
  /(?<!င်)္(?!(?<=[က-င]္)[က-ဃ]|(?<=[စ-ည]္)[စ-ဈ]|(?<=[ဋ-ဏ]္)[ဋ-ဏ]|(?<=[တ-န]္)[တ-န]|(?<=[ပ-မ]္)[ပ-မ]|(?<=လ္)လ)|[ဳဴ\u1050-\u109f]|်[ါ-ဲွှ]/;

/** A list holds each word once. Short words are the frequent ones, so they get more weight. */
export function wordsOf(wordLists: string, language: string, name: string): [word: string, weight: number][] {
  const kana = name === "Han" ? "\\p{scx=Hiragana}\\p{scx=Katakana}" : "";
  const own = new RegExp(`^[\\p{scx=${name}}${kana}\\u200C\\u200D]+$`, "u");
  const all = readFileSync(join(wordLists, `${language}.txt`), "utf8").split("\n");
  const keep = WORDS_PER_LANGUAGE / all.length;
  return all
    .filter(() => random() < keep)
    .map((word) => (["ara", "fas", "urd", "heb", "yid"].includes(language) ? word.replace(/\p{M}/gu, "") : word))
    .map((word) => word.replace(/[ണനരലള]്\u200D/g, (old) => "ൺൻർൽൾ"["ണനരലള".indexOf(old[0])]))
    .map((word) => word.replace(language === "sin" ? /\u200C/g : /[\u200C\u200D]/g, ""))
    .map((word) => (language === "fas" || language === "urd" ? word.replace(/[يى]/g, "ی").replaceAll("ك", "ک") : word))
    .map((word) => word.normalize("NFC").toLowerCase())
    .filter((word) => own.test(word) && word.length > 1 && !/\p{N}/u.test(word) && faults(word) === 0)
    .filter((word) => !ZAWGYI.test(word))
    .map((word) => [word, Math.max(4, word.length) ** -1.5]);
}

/** The word as running text has it: now and then a capital, punctuation or a number. */
export function inText(word: string, name: string): string {
  const luck = random();
  const cased = name === "Georgian" ? word : luck < 0.03 ? word.toUpperCase() : luck < 0.2 ? capital(word) : word;
  const shapes = [
    "W.",
    "W.",
    "W.",
    "W.",
    "W.",
    "W.",
    "W.",
    "W.",
    "W.",
    "W-W",
    "W-W",
    "(W)",
    "(W).",
    "(W.)",
    "W'W",
    "'W'",
  ];
  shapes.push(
    "0",
    "00",
    "0000",
    "00.",
    "0.00",
    "(0)",
    "(00).",
    "0-00",
    ".",
    ".",
    "-",
    "*",
    "*",
    "0*",
    "*0",
    "W*W",
    "W..",
  );
  const shape = shapes[Math.floor(random() * 170)] ?? "W";
  return shape.replace("W", cased).replace("W", word);
}

function capital(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}
