// Makes data/nastaliq/words.tsv.gz: Urdu words, each with its rate in running text.
// Usage: words.ts CHROMIUM_UR_PAK TESSERACT_LIST... (docs/clusters.md says where to get them)
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { packagePath } from "../../scripts/lib/base/paths.ts";

const WORD = /[\u0621-\u064A\u0671-\u06D3]+/g;
const URDU = /^[اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنوؤہۂھیئء]*[ںےۓۃ]?$/;
/** Persian and careless Urdu write these for the Urdu letters. */
const RESPELT: Record<string, string> = { ي: "ی", ى: "ی", ك: "ک", ه: "ہ", ة: "ۃ" };
/** A browser's messages repeat their own subject, so their counts are flattened by this power. */
const FLATTENING = 0.8;
/** The shares of running text that go by the counts, and evenly to the first list and to each of the others. */
const SHARES = [0.7, 0.25, 0.05];

function wordsOf(text: string): string[] {
  const plain = text.replace(/[\u064B-\u065F\u0670]/g, "").replace(/[يىكهة]/g, (letter) => RESPELT[letter]);
  return (plain.match(WORD) ?? []).filter((word) => URDU.test(word));
}

const [messages, ...lists] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const counted = Map.groupBy(wordsOf(messages), (word) => word);
const sources = [
  new Map(counted.entries().map(([word, all]) => [word, all.length ** FLATTENING])),
  // Tesseract stores right-to-left words backwards. A list has no counts, but shorter words are the commoner.
  ...lists.map((list) => new Map(wordsOf([...list].reverse().join("")).map((word) => [word, 1 / word.length ** 2]))),
];
const rates = new Map<string, number>();
for (const [at, weights] of sources.entries()) {
  const total = weights.values().reduce((sum, weight) => sum + weight, 0);
  for (const [word, weight] of weights)
    rates.set(word, (rates.get(word) ?? 0) + (SHARES[Math.min(at, 2)] * weight) / total);
}
const rows = [...rates.keys()].sort().map((word) => `${word}\t${Math.log(rates.get(word) ?? 0).toFixed(1)}\n`);
writeFileSync(packagePath("data", "nastaliq", "words.tsv.gz"), gzipSync(rows.join(""), { level: 9 }));
