// The files in data/look-alike/, each read when first needed.

import { machine } from "#machine";
import { memoize, once } from "../../base/memo.ts";
import { ALPHABETS } from "../../unicode/alphabets.ts";
import type { Label } from "./alphabets.ts";
import { type Grams, LetterModel } from "./letter-model.ts";
import { type Template, unpackTemplates } from "./templates.ts";

function read(file: string): Buffer {
  return machine.readShipped(`data/look-alike/${file}`);
}

export const inventoryBytes: (alphabet: string) => Buffer = memoize((alphabet) => read(`${alphabet}.json.gz`));

const inventory = memoize((alphabet: string): { labels: Label[]; grams: Grams } =>
  JSON.parse(inventoryBytes(alphabet).toString()),
);

/** The most frequent come first. */
export function labelsOf(alphabet: string): Label[] {
  return inventory(alphabet).labels;
}

export const letterModelOf: (alphabet: string) => LetterModel = memoize(
  (alphabet) => new LetterModel(inventory(alphabet).grams),
);

export const prototypeBytes: (alphabet: string) => Buffer = memoize((alphabet) => read(`${alphabet}.prototypes`));

/** How many of an alphabet's most frequent labels serve to recognise it. */
export function coreLabels(alphabet: string): number {
  return /^Han/.test(alphabet) ? 200 : 120;
}

/** Each alphabet's length in bytes, then its prototypes of those labels. So a document loads no other script's rest. */
const cores = once(() => {
  const bytes = read("cores.prototypes");
  let end = 4 * ALPHABETS.length;
  return new Map(
    ALPHABETS.map(({ name }, index) => {
      const start = end;
      end += bytes.readUInt32LE(4 * index);
      return [name, bytes.subarray(start, end)];
    }),
  );
});

export function coreBytes(alphabet: string): Buffer {
  return cores().get(alphabet) as Buffer;
}

export const coreTemplates: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(coreBytes(alphabet)),
);

/** Each is the mean of several designs. */
export const prototypesOf: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(prototypeBytes(alphabet)),
);
