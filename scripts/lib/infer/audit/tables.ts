// A shipped table is recognised by codes and grammar, which another script's font can fit by chance. The shapes decide.

import { COMPLEX_SCRIPT } from "../../unicode/characters.ts";
import { gather as readTables } from "../legacy-map/gather.ts";
import { alphabetOf } from "../look-alike/alphabets.ts";
import type { Gather, Inquiry, Proposal } from "../types.ts";

/** The table's script must have this part of the share of the script that the shapes show most. */
const LEAST_SHARE = 0.2;

function scriptNamed(proposals: readonly Proposal[]): string | undefined {
  const shaped = proposals.filter(({ text }) => COMPLEX_SCRIPT.test(text));
  const [commonest] = [...Map.groupBy(shaped, ({ text }) => alphabetOf(text))].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return commonest?.[0];
}

/** False where a table's proposals for a font are in a script that its shapes do not show. */
export async function agreesWithShapes(
  { survey, settings }: Pick<Inquiry, "survey" | "settings">,
  font: number,
  proposals: readonly Proposal[],
): Promise<boolean> {
  const script = scriptNamed(proposals);
  if (!script) return true;
  const { examine } = await import("../look-alike/examine.ts");
  const shown = examine(survey, settings).scripts(font);
  return (shown.find((each) => each.script === script)?.share ?? 0) >= LEAST_SHARE * (shown[0]?.share ?? 0);
}

export const gather: Gather = async (inquiry) => {
  const found = await readTables(inquiry);
  const proposals: Proposal[] = [];
  for (const [font, own] of Map.groupBy(found.proposals, ({ glyphs }) => inquiry.survey.glyphs[glyphs[0]].font))
    if (await agreesWithShapes(inquiry, font, own)) proposals.push(...own);
  return { ...found, proposals };
};
