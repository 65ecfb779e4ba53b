import { UsageError } from "../../base/errors.ts";
import { EXTRACTORS, type Extractor } from "./types.ts";

/** The extractors that a flag names, whether it is repeated or lists them with commas. */
export function parseExtractors(values: string[]): Extractor[] {
  return values
    .flatMap((value) => value.split(","))
    .map((text) => {
      const extractor = EXTRACTORS.find((name) => name === text.trim().toLowerCase().replace("-", ""));
      if (!extractor) throw new UsageError(`there is no extractor "${text}". Choose from ${EXTRACTORS.join(", ")}.`);
      return extractor;
    });
}

export function parseInteger(flag: string, text: string, least: number, most = 2 ** 31 - 1): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (!(value >= least && value <= most))
    throw new UsageError(`${flag} takes a whole number from ${least} to ${most}.`);
  return value;
}
