// Step 1: count.ts WORD_LISTS WORK. From Tesseract's word lists, counts the letters of each script as they are drawn,
// and lists what a font might draw as one glyph.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../scripts/lib/files.ts";
import { ALPHABETS, COMMON, JOINS_LEFT, JOINS_RIGHT, type Label } from "../../scripts/lib/lookalike/alphabets.ts";
import { arabicLigatures } from "../../scripts/lib/lookalike/drawing.ts";
import { EDGE, spell, symbolsOf } from "../../scripts/lib/lookalike/spelling.ts";
import { sum } from "../../scripts/lib/lookalike/statistics.ts";
import { PREC, SUCC, withoutMarkers } from "../../scripts/lib/script/atoms.ts";
import { readWord } from "../../scripts/lib/script/decode.ts";
import { faults } from "../../scripts/lib/script/grammar.ts";
import { isLetter, SCRIPTS, type Script, ZWNJ } from "../../scripts/lib/script/scripts.ts";
import { drawingOrder } from "../../scripts/lib/script/visual.ts";
import { EXTRAS, LANGUAGES, SHARED_SIGNS, UNSPACED } from "./inventory.ts";
import { random } from "./random.ts";

const [wordLists, work] = process.argv.slice(2);
const WORDS_PER_LANGUAGE = 30_000;
const MOST_LABELS = 3500;

/** The Burmese list mixes in the Zawgyi encoding, which shows in stacks of letters from different rows. */
const ZAWGYI =
  /(?<!င်)္(?!(?<=[က-င]္)[က-ဃ]|(?<=[စ-ည]္)[စ-ဈ]|(?<=[ဋ-ဏ]္)[ဋ-ဏ]|(?<=[တ-န]္)[တ-န]|(?<=[ပ-မ]္)[ပ-မ]|(?<=လ္)လ)|[ဳဴ\u1050-\u109f]|်[ါ-ဲွှ]/;

type Counts = Map<string, number>;

function add(counts: Counts, key: string, weight: number): void {
  counts.set(key, (counts.get(key) ?? 0) + weight);
}

/** A list holds each word once. Short words are the frequent ones, so they get more weight. */
function wordsOf(language: string, name: string): [word: string, weight: number][] {
  const kana = name === "Han" ? "\\p{scx=Hiragana}\\p{scx=Katakana}" : "";
  const own = new RegExp(`^[\\p{scx=${name}}${kana}\\u200C\\u200D]+$`, "u");
  const all = readFileSync(join(wordLists, `${language}.txt`), "utf8").split("\n");
  const keep = WORDS_PER_LANGUAGE / all.length;
  return all
    .filter(() => random() < keep)
    .map((word) => (["ara", "fas", "urd", "heb", "yid"].includes(language) ? word.replace(/\p{M}/gu, "") : word))
    .map((word) => word.replace(/[ണനരലള]്\u200D/g, (old) => "ൺൻർൽൾ"["ണനരലള".indexOf(old[0])]))
    .map((word) => word.replace(language === "sin" ? /\u200C/g : /[\u200C\u200D]/g, ""))
    .map((word) => word.normalize("NFC").toLowerCase())
    .filter((word) => own.test(word) && word.length > 1 && !/\p{N}/u.test(word) && faults(word) === 0)
    .filter((word) => !ZAWGYI.test(word))
    .map((word) => [word, Math.max(4, word.length) ** -1.5]);
}

/** The word as running text has it: now and then a capital, punctuation or a number. */
function inText(word: string, name: string): string {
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

function runText(run: string[]): string {
  const rephs = run.filter((piece) => piece.endsWith(PREC));
  const rest = run.filter((piece) => !piece.endsWith(PREC));
  const text = rest.some(isLetter) ? readWord(rest) : withoutMarkers(rest.join(""));
  return rephs.join("") + text.replace(/[\u200C\u200D]+$/, "");
}

/** The rows of pieces within one syllable, each of which some font may fuse. */
function* runsOf(pieces: string[], script: Script): Generator<string[]> {
  const early = (piece: string): boolean => script.preBase?.includes(piece) === true || piece.endsWith(SUCC);
  const joins = (piece = ""): boolean => piece.replace(/\u200D/g, "") === script.virama;
  for (let start = 0; start < pieces.length; start++) {
    yield [pieces[start]];
    if (joins(pieces[start]) || !/^[\p{L}\p{M}\u200D]/u.test(pieces[start])) continue;
    if (early(pieces[start]) && !pieces[start].endsWith(SUCC)) {
      // A sign before the letter can share its glyph with the reph and the dot above it.
      const after = pieces.slice(start + 1).findIndex((piece, at, rest) => isLetter(piece) && !joins(rest[at + 1]));
      const marks = pieces.slice(start + after + 2, start + after + 4);
      const last = marks.findIndex((piece) => !piece.endsWith(PREC) && !/^[ँंઁંঁਂ]$/.test(piece));
      if (last !== 0 && marks.length > 0) yield [pieces[start], ...marks.slice(0, last < 0 ? 2 : last)];
      continue;
    }
    for (let end = start + 1; end < Math.min(pieces.length, start + 7); end++) {
      const opens = isLetter(pieces[end]) && !pieces[end].endsWith(PREC);
      const held = early(pieces[end - 1]) || (joins(pieces[end - 1]) && !/்$|^්$/.test(pieces[end - 1]));
      if (early(pieces[end]) || !/[\p{L}\p{M}]/u.test(pieces[end]) || (opens && !held)) break;
      yield pieces.slice(start, end + 1);
    }
  }
}

const NEVER_JOINS_LEFT = /[آأؤإاةد-زوٱڈڑژۀۃےۓۆ]$/;

function arabicForms(text: string, frequency: number): Label[] {
  const joining = /^(?!ء)\p{L}/u.test(text);
  const forms = !joining ? [0] : NEVER_JOINS_LEFT.test(text) ? [0, JOINS_RIGHT] : [0, 1, 2, JOINS_LEFT | JOINS_RIGHT];
  return forms.map((joins) => ({ text, joins, frequency: frequency / forms.length, fused: 1 }));
}

function count(name: string): { grams: Record<string, number>; labels: Label[] } {
  const script = SCRIPTS.find((other) => other.name === name);
  const grams: Counts = new Map();
  const runs: Counts = new Map();
  let total = 0;
  for (const [language, share] of Object.entries(LANGUAGES[name])) {
    const words = wordsOf(language, name);
    const unit = share / sum(words.map(([word, weight]) => word.length * weight));
    for (const [word, weight] of words) {
      const next = UNSPACED[name] === undefined ? "" : UNSPACED[name] + words[Math.floor(random() * words.length)][0];
      const pieces = drawingOrder(inText(word + next + (UNSPACED[name] ?? ""), name));
      const symbols = EDGE + symbolsOf(pieces) + EDGE;
      for (let at = 0; at < symbols.length - 1; at++) {
        total += weight * unit;
        for (let length = 1; length <= (script?.order ? 3 : 2) && at + length <= symbols.length; length++) {
          add(grams, symbols.slice(at, at + length), weight * unit);
        }
      }
      for (const run of script?.order ? runsOf(pieces, script) : []) add(runs, run.join("\t"), weight * unit);
    }
  }
  const frequencies: Counts = new Map();
  for (const [run, weight] of runs) add(frequencies, runText(run.split("\t")), weight / total);
  const seen = (text: string): number => (grams.get(spell(text)) ?? 0) / total;
  const own = new RegExp(`\\p{scx=${name}}${name === "Han" ? "|\\p{scx=Hiragana}|\\p{scx=Katakana}" : ""}`, "u");
  for (const gram of grams.keys()) if (gram.length === 1 && own.test(gram)) frequencies.set(gram, seen(gram));
  // Whatever else the block holds is rare, but for its digits.
  const [first, last] = name === "Han" ? [1, 0] : (script?.block ?? [1, 0]);
  for (
    let code = first;
    code <= Math.min(last, name === "Latin" ? 0x17f : name === "Cyrillic" ? 0x45f : last);
    code++
  ) {
    const text = String.fromCodePoint(code);
    const split = script?.order && /\p{M}/u.test(text) && script.preBase?.includes(spell(text)[0]) && spell(text)[1];
    if (!own.test(text) || split || frequencies.has(text) || /\p{Cf}/u.test(text) || text.normalize("NFKC") !== text)
      continue;
    frequencies.set(text, /\p{Nd}/u.test(text) ? 5e-4 : 1e-6);
  }
  for (const [texts, frequency] of EXTRAS[name] ?? []) {
    for (const text of texts.split(" ")) frequencies.set(text, Math.max(frequency, frequencies.get(text) ?? 0));
  }
  let labels = [...frequencies]
    .filter(
      ([text]) => (text !== "" && own.test(text)) || EXTRAS[name]?.some(([texts]) => texts.split(" ").includes(text)),
    )
    // Alone, ra and virama would be taken for the reph.
    .map(
      ([text, frequency]) =>
        [text === script?.reph && !script.rephNeedsMarker ? text + ZWNJ : text, frequency] as const,
    )
    .map(([text, frequency]) => ({
      text,
      joins: 0,
      frequency: Math.max(frequency, text.length > 1 ? 0 : 1e-6),
      fused: 1,
    }));
  if (name === "Arabic") {
    labels = labels.flatMap(({ text, frequency }) => arabicForms(text, frequency));
    for (const { text, joins } of arabicLigatures()) labels.push({ text, joins, frequency: seen(text) / 4, fused: 1 });
  }
  labels.sort((a, b) => b.frequency - a.frequency);
  const perMillion = [...grams].map(([gram, weight]) => [gram, Math.round((1e6 * weight) / total)] as const);
  const floor = name === "Han" || name === "Hangul" || name === "Ethiopic" ? [0, 1, 30] : [0, 1, 2, 8];
  // Only common pairs of ideographs and syllables would fit, and a model that lacks the others would mislead.
  const kept = perMillion.filter(
    ([gram, times]) => times >= floor[gram.length] && (gram.length === 1 || floor[2] < 30),
  );
  return {
    grams: Object.fromEntries(kept),
    labels: labels.filter(({ text, frequency }, at) => frequency > 0 && (at < MOST_LABELS || text.length === 1)),
  };
}

for (const { name } of ALPHABETS) {
  const labels = SHARED_SIGNS.flatMap(([texts, frequency]) =>
    texts.split(" ").map((text) => ({ text, joins: 0, frequency, fused: 1 })),
  );
  writeAtomic(join(work, `${name}.json`), JSON.stringify(name === COMMON ? { grams: {}, labels } : count(name)));
}
