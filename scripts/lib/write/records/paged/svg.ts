// The boxes of a page's records, to lay over the page. Each shows its id and text when pointed at.
import { type Box, transformBox } from "../../../base/geometry/box.ts";
import { SURE } from "../../../maps/types.ts";
import { escapeText } from "../../../read/markup/escape.ts";
import { rounded } from "../envelope.ts";
import type { Artifacts } from "../types.ts";
import { displayOf, type PagedFormat } from "./shown-page.ts";

type Item = [bbox: Box, title: string];

const LAYERS = {
  blocks: ["#1f5fbf", ({ blocks }) => blocks.map((block) => [block.bbox, `${block.block_id} ${block.kind}`])],
  spans: ["#888888", ({ spans }) => spans.map((span) => [span.bbox, `${span.span_id} ${span.text}`])],
  doubts: [
    "#cc2222",
    ({ spans }) =>
      spans.filter((span) => span.confidence < SURE).map((span) => [span.bbox, `${span.span_id} ${span.text}`]),
  ],
  cells: [
    "#1a8a3a",
    ({ tables }) =>
      tables
        .flatMap((table) => table.rows.flatMap((row) => row.cells))
        .map((cell) => [cell.bbox, `${cell.cell_id} ${cell.role}`]),
  ],
  routes: [
    "#d07000",
    ({ route_traces }) =>
      route_traces.filter((trace) => trace.route === "queue_ocr").map((trace) => [trace.bbox, trace.route_trace_id]),
  ],
} satisfies Record<string, [colour: string, items: (artifacts: Artifacts) => Item[]]>;

type Layer = keyof typeof LAYERS;

const PAGE_GAP = 12;

function drawn(artifacts: Artifacts, layers: readonly Layer[]): string {
  const { width, height, pdf_to_display } = displayOf(artifacts);
  const groups = layers.map((layer) => {
    const [colour, items] = LAYERS[layer];
    const rects = items(artifacts).map(([bbox, title]) => {
      const { x0, y0, x1, y1 } = transformBox(pdf_to_display, bbox);
      return `<rect x="${rounded(x0)}" y="${rounded(y0)}" width="${rounded(x1 - x0)}" height="${rounded(y1 - y0)}"><title>${escapeText(title)}</title></rect>\n`;
    });
    return `<g class="${layer}" stroke="${colour}" stroke-width="0.5" fill="${colour}" fill-opacity="0.08">\n${rects.join("")}</g>\n`;
  });
  return `<rect width="${rounded(width)}" height="${rounded(height)}" fill="none" stroke="black"/>\n${groups.join("")}`;
}

function opening(width: number, height: number): string {
  const [across, down] = [rounded(width), rounded(height)];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}">\n`;
}

export function pageSvg(artifacts: Artifacts, layers: readonly Layer[]): string {
  const { width, height } = displayOf(artifacts);
  return `${opening(width, height)}${drawn(artifacts, layers)}</svg>\n`;
}

/** All layers of all pages, one page below the other. `sizes` are those of the pages to come. */
export function stackedSvg(sizes: readonly { width: number; height: number }[]): PagedFormat {
  let top = 0;
  return {
    start: opening(
      sizes.reduce((widest, { width }) => Math.max(widest, width), 0),
      sizes.reduce((sum, { height }) => sum + height + PAGE_GAP, -PAGE_GAP),
    ),
    page(artifacts) {
      const group = `<g transform="translate(0 ${rounded(top)})">\n${drawn(artifacts, Object.keys(LAYERS) as Layer[])}</g>\n`;
      top += displayOf(artifacts).height + PAGE_GAP;
      return group;
    },
    end: "</svg>\n",
  };
}
