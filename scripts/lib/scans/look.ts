// The script of a scan and which way up it lies, by multinomial logistic regression on its texture.
// tools/scans/train.ts fits the weights.
import { machine } from "#machine";
import { once } from "../base/memo.ts";
import type { Print } from "./ink.ts";
import { textureOf, upsideDown } from "./texture.ts";

export const MODEL_FILE = "data/scans/scripts.json.gz";

/** A look this probable needs no trial by OCR. */
export const CERTAIN = 0.9;

/** By script, a weight for each feature of the texture. */
export type ScriptModel = Record<string, ArrayLike<number>>;

export interface Look {
  script: string;
  /** Degrees clockwise from level at which the text runs. */
  angle: number;
  probability: number;
}

const shippedModel = once((): ScriptModel => JSON.parse(machine.readShipped(MODEL_FILE).toString()));

/** Each script upright and upside down, the likeliest first. `textures` are those of the print both ways up. */
export function classify(textures: readonly Float32Array[], model: ScriptModel): Look[] {
  const scored = Object.entries(model).flatMap(([script, weights]) =>
    textures.map((texture, turn) => {
      let score = 0;
      for (let at = 0; at < texture.length; at++) score += texture[at] * weights[at];
      return { script, angle: 180 * turn, score };
    }),
  );
  scored.sort((a, b) => b.score - a.score);
  const odds = scored.map(({ score }) => Math.exp(score - scored[0].score));
  const total = odds.reduce((all, each) => all + each);
  return scored.map(({ script, angle }, at) => ({ script, angle, probability: odds[at] / total }));
}

export function looksOf(print: Print): Look[] {
  const texture = textureOf(print);
  const looks = classify([texture, upsideDown(texture)], shippedModel());
  return looks.map((look) => ({ ...look, angle: look.angle + print.angle }));
}
