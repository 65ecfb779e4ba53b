// Pages with glyphs that no picture can name.
import { onePage, stream } from "./pdf.ts";

const DIGITS = [1, 2, 3, 4];

/** A tangle of lines that is the same for the same digit. */
function scribble(digit: number): string {
  const points = Array.from({ length: 23 }, (_, at) =>
    [37, 59].map((step) => 40 + ((at * at * step + at * digit * 131) % 520)).join(" "),
  );
  return `600 0 0 0 600 600 d1 ${points[0]} m ${points.slice(1).join(" l ")} l f*`;
}

/** Like `scribbled`, with a ToUnicode that gives the scribbles the letters of `claims` in turn. */
export function scribbledAs(claims: string, ...lines: string[]): Uint8Array {
  const rows = [...claims].map((letter, at) => `<0${at + 1}> <${letter.charCodeAt(0).toString(16).padStart(4, "0")}>`);
  const font = `<</Type/Font/Subtype/Type3/FontBBox[0 0 600 600]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 1/LastChar 4
    /Widths[600 600 600 600]/Encoding<</Differences[1/s1/s2/s3/s4]>>/CharProcs<</s1 4 0 R/s2 5 0 R/s3 6 0 R/s4 7 0 R>>
    ${claims && "/ToUnicode 8 0 R"}>>`;
  const shown = (part: string): string => (/[1-4]/.test(part) ? `/S 14 Tf <0${part}> Tj` : `/F 14 Tf (${part}) Tj`);
  const content = lines.map(
    (line, at) =>
      `BT 50 ${700 - 24 * at} Td ${line
        .match(/[1-4]|[^1-4]+/g)
        ?.map(shown)
        .join(" ")} ET`,
  );
  const resources = `/Font<</S${font}/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>`;
  const objects = [...DIGITS.map(scribble), `${rows.length} beginbfchar ${rows.join(" ")} endbfchar`].map((data) =>
    stream(data),
  );
  return onePage(content.join("\n"), { resources, objects });
}

/** Sets lines in Helvetica, but for the digits 1 to 4. Those are scribbles, in a Type 3 font that says nothing of them. */
export function scribbled(...lines: string[]): Uint8Array {
  return scribbledAs("", ...lines);
}
