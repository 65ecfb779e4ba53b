// Step 1: count.ts WORD_LISTS WORK. From Tesseract's word lists, counts the letters of each script as they are drawn,
// and lists what a font might draw as one glyph.

import { join } from "node:path";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { JOINS_LEFT, JOINS_RIGHT, type Label } from "../../scripts/lib/infer/look-alike/alphabets.ts";
import { arabicLigatures } from "../../scripts/lib/infer/look-alike/drawing.ts";
import { EDGE, spell, symbolsOf } from "../../scripts/lib/infer/look-alike/spelling.ts";
import { sum } from "../../scripts/lib/infer/look-alike/statistics.ts";
import { ALPHABETS, COMMON } from "../../scripts/lib/unicode/alphabets.ts";
import { isLetter, isMark, SCRIPTS, type Script, ZWNJ } from "../../scripts/lib/unicode/scripts.ts";
import { drawingOrder } from "../../scripts/lib/unicode/visual.ts";
import { commonLabels, EXTRAS, LANGUAGES, standardCharacters, UNSPACED } from "./inventory.ts";
import { random } from "./random.ts";
import { runsOf, runText } from "./runs.ts";
import { inText, wordsOf } from "./words.ts";

const [wordLists, work] = process.argv.slice(2);
const RARE = 1e-6;
const MOST_LABELS = 4500;
const NEVER_JOINS_LEFT = /[آأؤإاةد-زوٱڈڑژۀۃےۓۆ]$/;

/** From a text to the times that it occurs for each symbol. */
type Counts = Map<string, number>;

function add(counts: Counts, key: string, weight: number): void {
  counts.set(key, (counts.get(key) ?? 0) + weight);
}

function countLanguage(language: string, name: string, script?: Script): { grams: Counts; texts: Counts } {
  const words = wordsOf(wordLists, language, name);
  const [grams, runs, texts]: Counts[] = [new Map(), new Map(), new Map()];
  const between = UNSPACED[name];
  let total = 0;
  for (const [word, weight] of words) {
    const next = between === undefined ? "" : between + words[Math.floor(random() * words.length)][0] + between;
    const pieces = drawingOrder(inText(word + next, name));
    const symbols = EDGE + symbolsOf(pieces) + EDGE;
    for (let at = 0; at < symbols.length - 1; at++) {
      total += weight;
      for (let end = at + 1; end <= Math.min(symbols.length, at + (script?.order ? 3 : 2)); end++) {
        add(grams, symbols.slice(at, end), weight);
      }
    }
    for (const run of script?.order ? runsOf(pieces, script) : pieces.map((piece) => [piece])) {
      add(runs, run.join("\t"), weight);
    }
  }
  for (const [gram, weight] of grams) grams.set(gram, weight / total);
  for (const [run, weight] of runs) add(texts, script?.order ? runText(run.split("\t")) : run, weight / total);
  return { grams, texts };
}

/** The letters, signs and digits of the script's block, but for vowels that are drawn on both sides of their letter. */
function charactersOf(script: Script): string[] {
  const [first, end] = script.block;
  const last = { Latin: 0x17f, Cyrillic: 0x45f, Han: 0 }[script.name] ?? end;
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, step) => String.fromCodePoint(first + step))
    .filter((text) => /[\p{L}\p{M}\p{Nd}\p{P}]/u.test(text) && text.normalize("NFKC") === text)
    .filter((text) => !(isMark(text) && spell(text).length > 1 && script.preBase?.includes(spell(text)[0])));
}

/** The conjunct forms and vowel ligatures of every consonant in use, whether the lists have them or not. */
function combinationsOf({ virama }: Script, texts: Counts): string[] {
  if (!virama) return [];
  const consonants = [...texts.keys()].filter(
    (text) => text.length === 1 && isLetter(text) && texts.has(text + virama),
  );
  const signs = [...texts].filter(([text, frequency]) => text.length === 1 && isMark(text) && frequency > 3e-3);
  const attached = signs.map(([sign]) => sign).filter((sign) => consonants.some((letter) => texts.has(letter + sign)));
  const subjoined = consonants.filter((letter) => texts.has(virama + letter)).length > 10;
  return consonants.flatMap((letter) => [
    ...attached.map((sign) => letter + sign),
    ...(subjoined ? [virama + letter] : []),
  ]);
}

function arabicForms(label: Label): Label[] {
  const joining = /^(?!ء)\p{L}/u.test(label.text);
  const forms = joining ? [0, JOINS_RIGHT] : [0];
  if (joining && !NEVER_JOINS_LEFT.test(label.text)) forms.push(JOINS_LEFT, JOINS_LEFT | JOINS_RIGHT);
  return forms.map((joins) => ({ ...scaled(label, 1 / forms.length), joins }));
}

function scaled(label: Label, factor: number): Label {
  return { ...label, frequency: label.frequency * factor, byLanguage: label.byLanguage?.map((own) => own * factor) };
}

function count(name: string): { grams: Record<string, number>; labels: Label[] } {
  const script = SCRIPTS.find((other) => other.name === name);
  const languages = Object.keys(LANGUAGES[name]).map((language) => countLanguage(language, name, script));
  const shares = Object.values(LANGUAGES[name]);
  const pooled = (kind: "grams" | "texts"): Counts => {
    const counts: Counts = new Map();
    for (const [at, language] of languages.entries()) {
      for (const [key, frequency] of language[kind]) add(counts, key, (frequency * shares[at]) / sum(shares));
    }
    return counts;
  };
  const [grams, texts] = [pooled("grams"), pooled("texts")];
  const labelOf = (text: string, least: number, kind: "grams" | "texts" = "texts"): Label => {
    const key = kind === "grams" ? spell(text) : text;
    const byLanguage = languages.map((language) => Math.max(least, language[kind].get(key) ?? 0));
    const frequency = sum(byLanguage.map((own, at) => own * shares[at])) / sum(shares);
    // Alone, ra and virama would be taken for the reph.
    const written = text === script?.reph && !script.rephNeedsMarker ? text + ZWNJ : text;
    return { text: written, joins: 0, frequency, byLanguage: shares.length > 1 ? byLanguage : undefined, fused: 1 };
  };

  const own = new RegExp(`\\p{scx=${name}}${name === "Han" ? "|\\p{scx=Hiragana}|\\p{scx=Katakana}" : ""}`, "u");
  const floors: Counts = new Map([...texts.keys()].map((text) => [text, text.length === 1 ? RARE : 0]));
  for (const text of script ? [...charactersOf(script), ...combinationsOf(script, texts)] : []) {
    floors.set(text, /\p{Nd}/u.test(text) ? 5e-4 : 2 * RARE);
  }
  for (const text of standardCharacters(name)) floors.getOrInsert(text, RARE);
  for (const text of floors.keys()) if (!own.test(text)) floors.delete(text);
  for (const [extras, least] of EXTRAS[name] ?? []) for (const text of extras.split(" ")) floors.set(text, least);
  let labels = [...floors].map(([text, least]) => labelOf(text, least));
  if (name === "Arabic") {
    const ligatures = arabicLigatures().map(({ text, joins }) => ({
      ...scaled(labelOf(text, 0, "grams"), 0.25),
      joins,
    }));
    labels = [...labels.flatMap(arabicForms), ...ligatures.filter(({ frequency }) => frequency > 0)];
  }
  labels.sort((a, b) => b.frequency - a.frequency);

  // Only the common pairs of ideographs and syllables would fit, and a model that lacks the others would mislead.
  const least = /^(Han|Ethiopic)/.test(name) ? [0, 1, Infinity] : [0, 1, 2, 8];
  const perMillion = [...grams].map(([gram, frequency]) => [gram, Math.round(1e6 * frequency)] as const);
  return {
    grams: Object.fromEntries(perMillion.filter(([gram, times]) => times >= least[gram.length])),
    labels: labels.filter(({ text }, at) => at < MOST_LABELS || text.length <= 2),
  };
}

for (const { name } of ALPHABETS) {
  writeAtomic(
    join(work, `${name}.json`),
    JSON.stringify(name === COMMON ? { grams: {}, labels: commonLabels() } : count(name)),
  );
}
