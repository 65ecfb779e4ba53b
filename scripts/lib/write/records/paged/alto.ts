// ALTO 4. A pixel is one point of the page as shown.
import type { Box } from "../../../base/geometry/box.ts";
import { escapeAttribute } from "../../../read/markup/escape.ts";
import { rounded } from "../envelope.ts";
import { type PagedFormat, type ShownWord, shownPage } from "./shown-page.ts";

function place({ x0, y0, x1, y1 }: Box): string {
  return `HPOS="${rounded(x0)}" VPOS="${rounded(y0)}" WIDTH="${rounded(x1 - x0)}" HEIGHT="${rounded(y1 - y0)}"`;
}

function word({ text, box, confidence }: ShownWord): string {
  return `<String CONTENT="${escapeAttribute(text)}" ${place(box)} WC="${confidence}"/>`;
}

export const ALTO: PagedFormat = {
  start: `<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Description><MeasurementUnit>pixel</MeasurementUnit></Description>
<Layout>
`,
  page(artifacts) {
    const { index, width, height, blocks } = shownPage(artifacts);
    const inner = blocks.map(({ record, box, lines }) => {
      const rows = lines.map(
        (line) => `<TextLine ${place(line.box)}>${line.words.map(word).join("<SP/>")}</TextLine>\n`,
      );
      return `<TextBlock ID="${record.block_id}" ${place(box)}>\n${rows.join("")}</TextBlock>\n`;
    });
    const space = `<PrintSpace ${place({ x0: 0, y0: 0, x1: width, y1: height })}>\n${inner.join("")}</PrintSpace>`;
    return `<Page ID="page-${index}" PHYSICAL_IMG_NR="${index + 1}" WIDTH="${rounded(width)}" HEIGHT="${rounded(height)}">\n${space}\n</Page>\n`;
  },
  end: "</Layout>\n</alto>\n",
};
