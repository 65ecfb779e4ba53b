// hOCR 1.2, in whole points from the top left of the page as shown.
import type { Box } from "../../../base/geometry/box.ts";
import { escapeText } from "../../../read/markup/escape.ts";
import { type PagedFormat, type ShownWord, shownPage } from "./shown-page.ts";

function bbox({ x0, y0, x1, y1 }: Box): string {
  return `bbox ${[Math.floor(x0), Math.floor(y0), Math.ceil(x1), Math.ceil(y1)].map((value) => Math.max(0, value)).join(" ")}`;
}

function word({ text, box, confidence }: ShownWord): string {
  return `<span class="ocrx_word" title="${bbox(box)}; x_wconf ${Math.round(100 * confidence)}">${escapeText(text)}</span>`;
}

export const HOCR: PagedFormat = {
  start: `<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<meta charset="utf-8"/>
<title>hOCR</title>
<meta name="ocr-system" content="glyphmend"/>
<meta name="ocr-capabilities" content="ocr_page ocr_carea ocr_par ocr_line ocrx_word"/>
</head>
<body>
`,
  page(artifacts) {
    const { index, width, height, blocks } = shownPage(artifacts);
    const areas = blocks.map(({ record, box, lines }) => {
      const inner = lines.map(
        (line) => `<span class="ocr_line" title="${bbox(line.box)}">${line.words.map(word).join(" ")}</span>\n`,
      );
      return `<div class="ocr_carea" id="${record.block_id}" title="${bbox(box)}"><p class="ocr_par" dir="auto" title="${bbox(box)}">\n${inner.join("")}</p></div>\n`;
    });
    const title = `${bbox({ x0: 0, y0: 0, x1: width, y1: height })}; ppageno ${index}; scan_res 72 72`;
    return `<div class="ocr_page" id="page-${index}" title="${title}">\n${areas.join("")}</div>\n`;
  },
  end: "</body>\n</html>\n",
};
