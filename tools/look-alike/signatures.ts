// Step 5: signatures.ts FONT_FOLDER... Writes data/look-alike/signatures.bin: for each character, a few signatures
// that between them are near to all its designs.
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { OutlineBuilder } from "../../scripts/lib/base/geometry/outline.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import {
  packSignatures,
  type Signature,
  signatureDistance,
  signatureOf,
} from "../../scripts/lib/infer/claims/signature.ts";
import { drawLabels } from "../../scripts/lib/infer/look-alike/drawing.ts";
import type { Picture } from "../../scripts/lib/infer/look-alike/features.ts";
import { labelsOf } from "../../scripts/lib/infer/look-alike/shipped.ts";
import { ALPHABETS } from "../../scripts/lib/unicode/alphabets.ts";
import { trainingFonts } from "./fonts.ts";

const NEAR = 7;
const MOST_DESIGNS = 10;
/** The screen has no time to take a font's slant out. */
const SLANTS = [0, 0.22];

function slanted(picture: Picture, slant: number): Signature {
  const pen = new OutlineBuilder();
  for (const points of picture.flat()) {
    pen.moveTo(points[0] + slant * points[1], points[1]);
    for (let at = 2; at < points.length; at += 2) pen.lineTo(points[at] + slant * points[at + 1], points[at + 1]);
  }
  return signatureOf(pen.finish());
}

function cover(signatures: Signature[], most: number): Signature[] {
  const chosen: Signature[] = [];
  for (let rest = signatures; rest.length > signatures.length / 50 && chosen.length < most; ) {
    const far = rest.map((centre) => rest.filter((other) => signatureDistance(centre, other) > NEAR));
    const best = far.reduce((least, others, at) => (others.length < far[least].length ? at : least), 0);
    chosen.push(rest[best]);
    rest = far[best];
  }
  return chosen;
}

const rows: [number, Signature][] = [];
for (const alphabet of ALPHABETS.filter(({ name }) => !/^Han/.test(name))) {
  const labels = labelsOf(alphabet.name).filter(({ text }) => text.length === 1);
  const seen = new Map(labels.map(({ text }): [string, Signature[]] => [text, []]));
  for (const { face } of trainingFonts(process.argv.slice(2), alphabet)) {
    for (const { label, picture } of drawLabels(face, alphabet, labels)) {
      seen.get(labels[label].text)?.push(...SLANTS.map((slant) => slanted(picture, slant)));
    }
    face.destroy();
  }
  for (const [text, signatures] of seen) {
    const most = MOST_DESIGNS * (alphabet.name === "Arabic" ? 3 : 1);
    for (const signature of signatures.length < 8 ? [] : cover(signatures, most))
      rows.push([text.charCodeAt(0), signature]);
  }
}
writeAtomic(packagePath("data", "look-alike", "signatures.bin"), packSignatures(rows.sort(([a], [b]) => a - b)));
