// A yes-or-no decision as logistic regression over named features. tools/structure/fit.ts fits the weights.
import { machine } from "#machine";
import { once } from "../base/memo.ts";

/** Each lies between 0 and 1, so that its weight is the most that it can add to the log odds. */
export type Features = Record<string, number | boolean>;

/** By decision, then by feature or `bias`. */
export type Weights = Record<string, Record<string, number> | undefined>;

const shipped = once((): Weights => JSON.parse(machine.readShipped("data/structure/weights.json").toString()));

/** 0 up to `low`, 1 from `high`, and linear between. It falls instead if `low` is the greater. */
export function ramp(value: number, low: number, high: number): number {
  const share = (value - low) / (high - low);
  return share > 0 ? Math.min(share, 1) : 0;
}

export class Decision<Subject> {
  readonly name: string;
  /** Set only while fitting: it notes the features, and gives the truth where that is known. */
  teacher: ((subject: Subject, features: Features) => boolean | undefined) | undefined;
  /** The bias, then the weights in the order of the features, which is the same at every call. */
  private weights: number[] | undefined;

  constructor(name: string) {
    this.name = name;
  }

  logOdds(features: Features): number {
    this.weights ??= ["bias", ...Object.keys(features)].map((name) => shipped()[this.name]?.[name] ?? 0);
    const { weights } = this;
    let sum = weights[0];
    let at = 1;
    for (const name in features) sum += weights[at++] * Number(features[name]);
    return sum;
  }

  holds(subject: Subject, features: Features): boolean {
    return this.teacher?.(subject, features) ?? this.logOdds(features) > 0;
  }
}
