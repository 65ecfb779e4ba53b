import type { Decoder } from "../../decode/decoder.ts";
import type { Evidence } from "../../infer/types.ts";
import type { Survey } from "../../read/survey/types.ts";

/** How many distinct words were shaped again in their original font, and how many came out as they were drawn. */
export async function prove(
  survey: Survey,
  evidence: readonly Evidence[],
  decoder: Decoder,
): Promise<{ shaped: number; proved: number }> {
  const originals = evidence.flatMap((each) => each.originals ?? []);
  if (originals.length === 0) return { shaped: 0, proved: 0 };
  const { proveWords } = await import("../../infer/original-font/prove.ts");
  const { tried, proved } = await proveWords(
    survey,
    originals,
    survey.words.map((word) => decoder.read(word)),
  );
  return { shaped: tried, proved };
}
