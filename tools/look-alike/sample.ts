// Step 2: sample.ts WORK FONT_FOLDER... Keeps the labels that fonts do fuse, writes data/look-alike/SCRIPT.json.gz,
// and draws the samples that train.ts learns from.

import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import type { Label } from "../../scripts/lib/infer/look-alike/alphabets.ts";
import { drawLabels } from "../../scripts/lib/infer/look-alike/drawing.ts";
import { featuresOf, pictureBounds } from "../../scripts/lib/infer/look-alike/features.ts";
import { needsCarrier, spell } from "../../scripts/lib/infer/look-alike/spelling.ts";
import { sum } from "../../scripts/lib/infer/look-alike/statistics.ts";
import { ALPHABETS } from "../../scripts/lib/unicode/alphabets.ts";
import { PREC } from "../../scripts/lib/unicode/atoms.ts";
import { distort } from "./distort.ts";
import { trainingFonts } from "./fonts.ts";
import { random } from "./random.ts";

const [work, ...folders] = process.argv.slice(2);
/** Samples of an alphabet, for the square root of its number of labels. */
const SAMPLES = 650;

/** Scripts whose fonts differ most, or whose shapes differ least, get more. */
const EMPHASIS: Record<string, number | undefined> = { Devanagari: 2.2, Bengali: 1.6, Arabic: 1.6, Telugu: 1.2 };

/** The probability that a font fuses it, before any font has been looked at. Rare and unlikely labels get 0. */
function fusedByKind({ text, frequency }: Label): number {
  if (/^[\p{sc=Latin}\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text)) return 0.5;
  if (needsCarrier(text)) return frequency > 1e-5 || /^\p{M}\p{L}$|^ြ/u.test(text) ? 0.2 : 0;
  if (text.includes(PREC)) return frequency > 3e-4 ? 0.01 : 0;
  if (/^\p{L}[\p{M}\u200D]+\p{L}(.\p{L})?$|^[ཀ-ྼ]+$/u.test(text)) return frequency > 2e-6 ? 0.5 : 0;
  if (/^\p{L}\p{M}$/u.test(text)) return frequency > 1e-5 ? 0.1 : 0;
  return frequency > 6e-5 ? 0.03 : 0;
}

for (const file of ["features.u8", "samples.f32"]) rmSync(join(work, file), { force: true });
let firstClass = 0;
for (const [index, alphabet] of ALPHABETS.entries()) {
  const { grams, labels }: { grams: unknown; labels: Label[] } = JSON.parse(
    readFileSync(join(work, `${alphabet.name}.json`), "utf8"),
  );
  const fonts = trainingFonts(folders, alphabet);
  const ideographs = alphabet.name === "Han" || alphabet.name === "Hangul";
  const drawn = fonts.map(({ face }) => drawLabels(face, alphabet, labels.slice(0, ideographs ? 400 : undefined)));
  const fusing = labels.map(() => new Set<string>());
  for (const [font, drawings] of drawn.entries()) {
    for (const { label, single } of drawings) if (single) fusing[label].add(fonts[font].family);
  }
  const families = new Set(fonts.map(({ family }) => family)).size;
  const kept = new Map<number, Label>();
  for (const [at, label] of labels.entries()) {
    const fused = spell(label.text).length === 1 ? 1 : (fusing[at].size + 2 * fusedByKind(label)) / (families + 2);
    const rounded = (value: number): number => Number(value.toPrecision(2));
    if (fused > 0)
      kept.set(at, {
        ...label,
        frequency: rounded(label.frequency),
        byLanguage: label.byLanguage?.map(rounded),
        fused: rounded(fused),
      });
  }
  const data = JSON.stringify({ grams, labels: [...kept.values()] });
  writeAtomic(packagePath("data", "look-alike", `${alphabet.name}.json.gz`), gzipSync(data, { level: 9 }));

  const classes = new Map(
    [...kept.keys()].slice(0, ideographs ? 400 : undefined).map((at, rank) => [at, firstClass + rank]),
  );
  firstClass += classes.size;
  const drawings = drawn.flatMap((all, font) => {
    const relatives = fonts.filter(({ family }) => family === fonts[font].family).length;
    return all
      .filter(({ label }) => classes.has(label))
      .map((drawing) => {
        const { frequency } = labels[drawing.label];
        return {
          ...drawing,
          share:
            (frequency ** 0.3 * (drawing.single ? 1 : Math.sqrt(kept.get(drawing.label)?.fused ?? 0))) /
            Math.sqrt(relatives),
        };
      });
  });
  const scale =
    ((ideographs ? 0.2 : (EMPHASIS[alphabet.name] ?? 1)) * SAMPLES * Math.sqrt(classes.size)) /
    sum(drawings.map(({ share }) => share));
  const features: Uint8ClampedArray[] = [];
  const samples: number[] = [];
  for (const { picture, label, share } of drawings) {
    const { x0, y0, x1, y1 } = pictureBounds(picture);
    for (let left = share * scale - random(); left > 0; left--) {
      features.push(new Uint8ClampedArray(featuresOf(random() < 0.1 ? picture : distort(picture)).map((x) => 100 * x)));
      samples.push(index, classes.get(label) ?? 0, y0, y1, x1 - x0);
    }
  }
  appendFileSync(join(work, "features.u8"), Buffer.concat(features.map(({ buffer }) => new Uint8Array(buffer))));
  appendFileSync(join(work, "samples.f32"), new Uint8Array(Float32Array.from(samples).buffer));
  console.log(`${alphabet.name}: ${fonts.length} fonts, ${kept.size} labels, ${features.length} samples`);
  for (const { face } of fonts) face.destroy();
}
