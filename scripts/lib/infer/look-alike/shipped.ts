// The files in data/look-alike/, each read when first needed.
import { machine } from "#machine";
import { memoize } from "../../base/memo.ts";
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
  return /^Han/.test(alphabet) ? Infinity : 120;
}

export const coreTemplates: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(prototypeBytes(alphabet), coreLabels(alphabet)),
);

/** Each is the mean of several designs. */
export const prototypesOf: (alphabet: string) => Template[] = memoize((alphabet) =>
  unpackTemplates(prototypeBytes(alphabet)),
);
