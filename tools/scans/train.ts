// Fits data/scans/scripts.json.gz on synthetic scans: node tools/scans/train.ts WORD_LISTS FONT_FOLDER...
// docs/scans.md says where the words and the fonts come from.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type Outline, transformOutline } from "../../scripts/lib/base/geometry/outline.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { type Bitmap, rasterise } from "../../scripts/lib/base/raster/bitmap.ts";
import { type Face, openFace } from "../../scripts/lib/read/opentype/face.ts";
import { listFontFiles } from "../../scripts/lib/read/opentype/font-files.ts";
import { findPrint } from "../../scripts/lib/scans/ink.ts";
import { classify, MODEL_FILE } from "../../scripts/lib/scans/look.ts";
import { FEATURES, textureOf, upsideDown } from "../../scripts/lib/scans/texture.ts";
import { ALPHABETS, type Alphabet } from "../../scripts/lib/unicode/alphabets.ts";
import { UNSPACED } from "../../scripts/lib/unicode/characters.ts";
import { trainingFonts } from "../look-alike/fonts.ts";
import { jitter, random } from "../look-alike/random.ts";
import { inText, wordsOf } from "../look-alike/words.ts";

const SAMPLES_A_SCRIPT = 200;
const EPOCHS = 40;
const RATE = 60;
const DECAY = 2e-6;

const [wordLists, ...folders] = process.argv.slice(2);
const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];

/** Blurs, adds noise and cuts at a random level, which makes strokes thicker or thinner and may break them. */
function worn({ width, height, pixels }: Bitmap): Bitmap {
  const [level, noise] = [140 + jitter(90), 90 * random() ** 2];
  const blurred = (at: number): number =>
    (2 * pixels[at] + pixels[at - 1] + pixels[at + 1] + pixels[at - width] + pixels[at + width]) / 6;
  return { width, height, pixels: pixels.map((_, at) => (blurred(at) + jitter(noise) < level ? 0 : 255)) };
}

/** A few lines of text at 200 dots an inch, a little askew, and at times narrow, wide or slanted. */
function scanOf(face: Face, line: () => string): Bitmap {
  const [leading, slope] = [1.25 + 0.6 * random(), jitter(0.02)];
  const [width, slant] = [0.95 + jitter(0.35), random() < 0.2 ? 0.3 * random() : 0];
  const outlineOf = (glyph: number): Outline => transformOutline(face.outline(glyph), [width, 0, slant, 1, 0, 0]);
  const glyphs = Array.from({ length: 1 + Math.floor(4 * random()) }, (_, row) =>
    face
      .shape(line())
      .filter(({ glyph }) => glyph > 0)
      .map(({ glyph, x, y }) => ({
        outline: outlineOf(glyph),
        x: width * x + slant * y,
        y: y + slope * x - row * leading,
      })),
  );
  return worn(rasterise(glyphs.flat(), 22 + 18 * random(), 8));
}

function samplesOf(alphabet: Alphabet): { script: string; textures: Float32Array[] }[] {
  const { name, languages } = alphabet;
  const faces = trainingFonts(folders, alphabet).map(({ face }) => face);
  // The look-alike data leaves Nastaliq out, whose glyphs are no letters.
  const sloping = name === "Arabic" ? listFontFiles(folders).filter((path) => path.includes("NotoNastaliq")) : [];
  const nastaliq = sloping.map((path) => openFace(readFileSync(path)));
  const lists = languages.slice(0, 3).map((language) => wordsOf(wordLists, language, name));
  return Array.from({ length: SAMPLES_A_SCRIPT }, () => {
    const [words, capitals] = [pick(lists.filter((list) => list.length > 0)), name !== "Georgian" && random() < 0.1];
    // Of two words the shorter is taken, since short words are the frequent ones.
    const word = (): string => [pick(words), pick(words)].sort((a, b) => b[1] - a[1])[0][0];
    const line = (): string => {
      const text = Array.from({ length: 8 }, () => inText(word(), name))
        .map((each) => (UNSPACED.test(each) && random() < 0.8 ? each : `${each} `))
        .join("");
      return capitals ? text.toUpperCase() : text;
    };
    const print = findPrint(scanOf(pick(nastaliq.length > 0 && random() < 0.25 ? nastaliq : faces), line), 200);
    const texture = textureOf(print);
    return print.angle === 0 && print.length > 0 ? [{ script: name, textures: [texture, upsideDown(texture)] }] : [];
  }).flat();
}

const alphabets = ALPHABETS.filter(({ languages }) => languages.length > 0);
const samples = alphabets.flatMap((alphabet) => samplesOf(alphabet));
const model = Object.fromEntries(alphabets.map(({ name }) => [name, new Float32Array(FEATURES)]));

// Stochastic gradient descent on the cross-entropy, with weight decay and a rate that falls to nothing.
for (let epoch = 0; epoch < EPOCHS; epoch++) {
  const rate = RATE * (1 - epoch / EPOCHS) ** 2;
  let right = 0;
  for (let step = 0; step < samples.length; step++) {
    const { script, textures } = pick(samples);
    for (const [rank, look] of classify(textures, model).entries()) {
      const isTruth = look.script === script && look.angle === 0;
      if (isTruth && rank === 0) right++;
      const error = Number(isTruth) - look.probability;
      const [weights, texture] = [model[look.script], textures[look.angle / 180]];
      if (Math.abs(error) > 1e-3) for (let at = 0; at < FEATURES; at++) weights[at] += rate * error * texture[at];
    }
  }
  for (const weights of Object.values(model))
    weights.set(weights.map((weight) => weight * (1 - DECAY * rate) ** samples.length));
  console.error(`epoch ${epoch + 1}: ${right} of ${samples.length} right`);
}

const rounded = Object.entries(model).map(([script, weights]) => [
  script,
  Array.from(weights, (each) => Math.round(4 * each) / 4),
]);
writeFileSync(packagePath(MODEL_FILE), gzipSync(JSON.stringify(Object.fromEntries(rounded)), { level: 9 }));
