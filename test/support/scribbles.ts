// Pages with glyphs that nothing can name.
import { onePage, stream } from "./pdf.ts";

/** A tangle of lines that is the same for the same digit. */
function scribble(digit: number): string {
  const points = Array.from({ length: 23 }, (_, at) =>
    [37, 59].map((step) => 40 + ((at * at * step + at * digit * 131) % 520)).join(" "),
  );
  return `600 0 0 0 600 600 d1 ${points[0]} m ${points.slice(1).join(" l ")} l f*`;
}

/** Sets lines in Helvetica, but for the digits 1 to 3. Those are scribbles, in a Type 3 font that says nothing of them. */
export function scribbled(...lines: string[]): Uint8Array {
  const font = `<</Type/Font/Subtype/Type3/FontBBox[0 0 600 600]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 1/LastChar 3
    /Widths[600 600 600]/Encoding<</Differences[1/s1/s2/s3]>>/CharProcs<</s1 4 0 R/s2 5 0 R/s3 6 0 R>>>>`;
  const shown = (part: string): string => (/[1-3]/.test(part) ? `/S 14 Tf <0${part}> Tj` : `/F 14 Tf (${part}) Tj`);
  const content = lines.map(
    (line, at) =>
      `BT 50 ${700 - 24 * at} Td ${line
        .match(/[1-3]|[^1-3]+/g)
        ?.map(shown)
        .join(" ")} ET`,
  );
  const resources = `/Font<</S${font}/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>`;
  return onePage(content.join("\n"), { resources, objects: [1, 2, 3].map((digit) => stream(scribble(digit))) });
}
