// A report as the corpus page tells it.
import type { Report } from "../../write/report/types.ts";

/** In hundredths of the document. An unread page counts as a page's share, and the words as the rest. */
export function sharesOf({ words, pages, unread_pages }: Report): { kind: string; share: string }[] {
  const { total, doubtful, unknown, shaped, proved } = words;
  const sure = Math.max(0, total - doubtful - unknown);
  const shown = Math.min(sure, shaped > 0 ? Math.round((total * proved) / shaped) : 0);
  // A damaged page may still have given words, so those never come to nothing.
  const unread = new Set(unread_pages.map(({ page }) => page)).size;
  const unreadShare = unread && unread / Math.max(pages, total > 0 ? unread + 1 : unread);
  const counts = Object.entries({ proved: shown, sure: sure - shown, guessed: doubtful, unknown });
  const shares = counts.map(([kind, count]): [string, number] => [kind, count && ((1 - unreadShare) * count) / total]);
  return [...shares, ["unread", unreadShare] as const]
    .filter(([, share]) => share > 0)
    .map(([kind, share]) => ({ kind, share: (100 * share).toFixed(1) }));
}

/** Rising numbers as in "1–3, 7". */
function ranges(numbers: readonly number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`)).join(", ");
}

/** Every error, warning and note that the report holds. */
export function remarksOf({ errors, unread_pages, notes, fonts, repair, xml }: Report): string[] {
  const unread = [...Map.groupBy(unread_pages, ({ reason }) => reason)].map(([reason, own]) =>
    own.length > 1
      ? `${own.length} pages (${ranges(own.map(({ page }) => page))}): ${reason}`
      : `Page ${own[0].page}: ${reason}`,
  );
  const { notes: ofRepair = [] } = (repair ?? {}) as { notes?: string[] };
  const { warnings: ofXml = [] } = (xml ?? {}) as { warnings?: string[] };
  return [
    ...errors,
    ...unread,
    ...notes,
    ...fonts.flatMap(({ id, problems }) => problems.map((problem) => `Font ${id}: ${problem}`)),
    ...ofRepair.map((note) => `Repaired PDF: ${note}`),
    ...ofXml.map((warning) => `XML: ${warning}`),
  ];
}
