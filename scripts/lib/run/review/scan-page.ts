import { InputError } from "../../base/errors.ts";
import { scanKey, scanMapName } from "../../maps/scan-keys.ts";
import { checkedText, type Selection } from "../../mend/typed-text.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { boxAround } from "../../scans/corrections.ts";
import type { ScanWord } from "../../scans/types.ts";
import type { Input } from "../build/inputs.ts";
import type { MadeCorpus } from "../build/made-corpus.ts";

/** Of paper around the words, in heights of their line. */
const MARGIN = 0.4;

/** The lines that OCR read on a page, as they are now corrected. */
export function scannedLines(corpus: MadeCorpus, input: Input, page: number): ScanWord[][] {
  return corpus.scans(input).flatMap((scan) => (scan.page === page ? scan.lines : []));
}

/** What the `correction` template shows of words on a scan. They teach nothing about other words. */
export function scanCorrectionView(
  corpus: MadeCorpus,
  input: Input,
  pdf: Pdf,
  { page, line, from, to }: Selection,
  typed: string | undefined,
): object {
  const all = scannedLines(corpus, input, page)[line] ?? [];
  const words = all.slice(from, to);
  if (words.length === 0) throw new InputError("That page has no such words. Open it again.");
  const box = boxAround(words);
  const earlier = corpus.scanMapOf(input);
  // An entry must come after those that it overrules, so a box that is in the map already is widened by a hair.
  while (earlier?.entries.has(scanKey(page, box))) box.x1 += 0.1;
  const font = earlier?.name ?? scanMapName(input.name, input.hash);
  const margin = MARGIN * (box.y1 - box.y0);
  const [width, height] = [box.x1 - box.x0 + 2 * margin, box.y1 - box.y0 + 2 * margin];
  const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;
  return {
    reads: words.map(({ text }) => text).join(" "),
    wordsInLine: all.length,
    isWholeLine: words.length === all.length,
    crop: {
      frame: `width:${((4 * width) / height).toFixed(1)}rem;aspect-ratio:${width.toFixed(1)}/${height.toFixed(1)}`,
      picture: `width:${percent(pdf.pages[page].width, width)};left:${percent(margin - box.x0, width)};top:${percent(margin - box.y0, height)}`,
    },
    preview: typed !== undefined && { answers: [{ font, key: scanKey(page, box), text: checkedText(typed), was: "" }] },
  };
}
