// How each URL in a crawl's scope ended, counted and listed.

export interface Outcome {
  url: string;
  ending: "stored" | "saved" | "skipped" | "failed";
  /** Why it was skipped or failed. */
  reason?: string;
}

/** The counts add up to the URLs in scope, and those of the reasons to the URLs skipped. */
export function summarise(outcomes: readonly Outcome[]): string {
  const { stored = [], saved = [], failed = [], skipped = [] } = Object.groupBy(outcomes, ({ ending }) => ending);
  const counts = `${stored.length} pages stored, ${saved.length} PDFs saved, ${failed.length} URLs failed`;
  if (skipped.length === 0) return counts;
  const reasons = [...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, all]) => `  ${all.length} ${reason}`);
  return [`${counts}, ${skipped.length} skipped, of ${outcomes.length} in scope. Skipped:`, ...reasons].join("\n");
}

export function outcomesAsTsv(outcomes: readonly Outcome[]): string {
  const rows = outcomes.map(({ url, ending, reason = "" }) => `${url}\t${ending}\t${reason.replace(/\s+/g, " ")}\n`);
  return `url\toutcome\treason\n${rows.join("")}`;
}
