import type { SurveyPage } from "../read/survey/types.ts";
import { packRuns, unpackRuns } from "../read/words/lines.ts";

/** The page with its runs stacked in the order drawn, so that reading order is that of the content stream. */
export function inDrawnOrder(page: SurveyPage): SurveyPage {
  const runs = unpackRuns(page.lines);
  let row = 0;
  let previous: { baseline: number; angle: number; x: number; u0: number } | undefined;
  for (const run of runs.toSorted((a, b) => a.first - b.first)) {
    const { baseline, angle, u0, size } = run;
    const sameRow = previous?.angle === angle && Math.abs(previous.baseline - baseline) < 0.45 * size;
    if (!sameRow) row++;
    const x = sameRow && previous ? previous.x + (u0 < previous.u0 ? -1 : 1) : 0;
    previous = { baseline, angle, x, u0 };
    Object.assign(run, { u0: x, u1: x + 1, baseline: 4 * row, size: 2, angle: 0 });
  }
  return { ...page, lines: packRuns(runs) };
}
