import { noArtifacts } from "./envelope.ts";
import type { Part } from "./recorder.ts";
import type { Family, Totals } from "./types.ts";

export const FAMILIES = Object.keys(noArtifacts()) as Family[];

export function noTotals(): Totals {
  return {
    artifact_counts: Object.fromEntries(FAMILIES.map((family) => [family, 0])) as Totals["artifact_counts"],
    route_counts: {
      native_pages: 0,
      page_routes: 0,
      region_routes: 0,
      ocr_regions: 0,
      table_regions: 0,
      formula_regions: 0,
    },
    has_specialist_failures: false,
    warnings: [],
    errors: [],
  };
}

export function addUp(totals: Totals, { artifacts, warnings, failures }: Part): Totals {
  for (const family of FAMILIES) totals.artifact_counts[family] += artifacts[family].length;
  const counts = totals.route_counts;
  for (const { trace_kind, route } of artifacts.route_traces) {
    counts[`${trace_kind}s`]++;
    if (route === "queue_ocr") counts.ocr_regions++;
    else if (trace_kind === "page_route") counts.native_pages++;
    else counts[route === "candidate_table" ? "table_regions" : "formula_regions"]++;
  }
  totals.warnings.push(...warnings, ...failures);
  totals.has_specialist_failures ||= failures.length > 0;
  return totals;
}
