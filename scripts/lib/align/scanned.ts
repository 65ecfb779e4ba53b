import { union } from "../geometry/box.ts";
import { outcomeOf, type Scan } from "../routing/types.ts";
import type { Line } from "../text/types.ts";

/** What OCR read on a page that is a picture. It knows only words, so each is one cluster. */
export function scannedLines(scan: Scan): Line[] {
  if (!scan.whole) return [];
  return scan.lines
    .filter((read) => read.length > 0)
    .map((read) => {
      const words = read.map((word) => ({ ...word, clusters: [{ ...word, glyphs: [], replaced: false }] }));
      const box = union(words.map((word) => word.box));
      const text = words.map((word) => word.text).join(" ");
      const rightToLeft = words[0].box.x0 > words[words.length - 1].box.x0;
      return { text, words, box, size: box.y1 - box.y0, angle: outcomeOf(scan).angle, rightToLeft };
    });
}
