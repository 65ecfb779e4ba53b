// A document as flat OpenDocument text, for LibreOffice. It has no charts.
import type { Element, Span, TextElement } from "./content.ts";
import type { Design, Type } from "./design.ts";
import { FAMILIES } from "./html.ts";
import type { Labels } from "./labels.ts";
import type { TableElement } from "./table.ts";
import { pick } from "./text.ts";

const NAMESPACES = Object.entries({
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  fo: "xsl-fo-compatible",
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(" ");
const ALIGN = { left: "start", right: "end", center: "center", justify: "justify" };

export function asOffice(design: Design, elements: readonly Element[], labels: Labels): string {
  const { size, margin, columns } = design;
  const [family, contrast] = [pick(FAMILIES), pick(FAMILIES)];
  const width = (design.width - 2 * margin - 18 * (columns - 1)) / columns;
  const styles: string[] = [];
  const style = (kind: string, properties: string): string => {
    styles.push(`<style:style style:name="S${styles.length}" style:family="${kind}">${properties}</style:style>`);
    return `S${styles.length - 1}`;
  };
  const font = ({ scale, bold, italic, smallCapitals, ...rest }: Partial<Type & Span>, ink?: string): string => {
    const attributes = [
      scale && `fo:font-size="${scale * size}pt" fo:font-family="${rest.contrast ? contrast : family}"`,
      rest.code && 'fo:font-family="Liberation Mono"',
      bold && 'fo:font-weight="bold"',
      italic && 'fo:font-style="italic"',
      smallCapitals && 'fo:font-variant="small-caps"',
      ink && `fo:color="#${ink}"`,
    ];
    return `<style:text-properties ${attributes.filter(Boolean).join(" ")}/>`;
  };
  const paragraph = (attributes: string, tabs: string, type: string, words: string): string => {
    const name = style(
      "paragraph",
      `<style:paragraph-properties ${attributes}><style:tab-stops>${tabs}</style:tab-stops></style:paragraph-properties>${type}`,
    );
    return `<text:p text:style-name="${name}">${words.replaceAll("\t", "<text:tab/>")}</text:p>`;
  };
  const tab = (at: number, type: string, leader = false): string =>
    `<style:tab-stop style:position="${at}pt" style:type="${type}" ${leader ? 'style:leader-style="dotted" style:leader-text="."' : ""}/>`;
  const span = (each: Span): string =>
    each.footnote
      ? `<text:note text:note-class="footnote"><text:note-citation/><text:note-body>${paragraph("", "", font({ scale: 0.85 }, each.footnote), ` ${each.text}`)}</text:note-body></text:note>`
      : `<text:span text:style-name="${style("text", font(each))}">${each.text}</text:span>`;
  const text = (element: TextElement): string => {
    const { spans, marker, ink, align, before, after, indent = 0, left = 0, isHeading, leader } = element;
    const attributes = `${element.opensPage ? 'fo:break-before="page"' : ""} fo:text-align="${ALIGN[align]}" fo:margin-top="${before * size}pt" fo:margin-bottom="${after * size}pt" fo:margin-left="${left * size}pt" fo:text-indent="${indent * size}pt" ${isHeading ? 'fo:keep-with-next="always"' : `fo:line-height="${Math.round(design.leading / 0.0115)}%"`}`;
    return paragraph(
      attributes,
      marker ? "" : tab(width - 1, "right", leader),
      font(element, ink),
      (marker ? `${marker}\t` : "") + spans.map(span).join(""),
    );
  };
  const table = ({ rows, widths, framed, upright, middle, scale, padding }: TableElement): string => {
    const border = (side: string, drawn: boolean): string =>
      `fo:border-${side}="${drawn ? "0.5pt solid #000000" : "none"}"`;
    const body = rows.map(({ cells, ruleAbove, shaded }, row) => {
      const own = cells.map(({ text: words, colour, colspan, rowspan, covered, bold, align }) => {
        if (covered) return "<table:covered-table-cell/>";
        const borders = [
          border("top", ruleAbove || (framed && row === 0)),
          border("bottom", framed && row + rowspan === rows.length),
          border("left", upright),
          border("right", upright),
        ];
        const name = style(
          "table-cell",
          `<style:table-cell-properties ${borders.join(" ")} style:vertical-align="${middle ? "middle" : "top"}" fo:padding-left="4pt" fo:padding-right="4pt" fo:padding-top="${padding * size}pt" fo:padding-bottom="${padding * size}pt" ${shaded ? 'fo:background-color="#dddddd"' : ""}/>`,
        );
        return `<table:table-cell table:style-name="${name}" table:number-columns-spanned="${colspan}" table:number-rows-spanned="${rowspan}">${paragraph(`fo:text-align="${ALIGN[align]}"`, "", font({ scale, bold }, colour), words.replaceAll("\n", "<text:line-break/>"))}</table:table-cell>${"<table:covered-table-cell/>".repeat(colspan - 1)}`;
      });
      return `<table:table-row>${own.join("")}</table:table-row>`;
    });
    const total = width * widths.reduce((sum, each) => sum + each);
    const name = style(
      "table",
      `<style:table-properties style:width="${total}pt" table:align="center" table:border-model="collapsing" fo:margin-top="${size}pt" fo:margin-bottom="${size}pt"/>`,
    );
    const across = widths.map(
      (each) =>
        `<table:table-column table:style-name="${style("table-column", `<style:table-column-properties style:column-width="${each * width}pt"/>`)}"/>`,
    );
    return `<table:table table:style-name="${name}">${across.join("")}${body.join("")}</table:table>`;
  };
  const furniture = (tag: string, parts: readonly string[] | undefined): string => {
    if (!parts) return "";
    const full = design.width - 2 * margin;
    const words = parts
      .join("\t")
      .replace("\n", "<text:line-break/>")
      .replace("#", '<text:page-number text:select-page="current"/>');
    return `<style:${tag}>${paragraph("", tab(full / 2, "center") + tab(full, "right"), font(design.furniture, labels.add({ kind: "furniture" })), words)}</style:${tag}>`;
  };
  const body = elements.map((each) => (each.type === "text" ? text(each) : each.type === "table" ? table(each) : ""));
  const master = furniture("header", design.head) + furniture("footer", design.foot);
  const apart = (tag: string, side: string): string =>
    `<style:${tag}-style><style:header-footer-properties fo:min-height="0pt" fo:margin-${side}="${pick([8, 14, 22])}pt"/></style:${tag}-style>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>${styles.join("\n")}<style:page-layout style:name="P"><style:page-layout-properties fo:page-width="${design.width}pt" fo:page-height="${design.height}pt" fo:margin-left="${margin}pt" fo:margin-right="${margin}pt" fo:margin-top="${0.8 * margin}pt" fo:margin-bottom="${0.8 * margin}pt"><style:columns fo:column-count="${columns}" fo:column-gap="18pt"/></style:page-layout-properties>${apart("header", "bottom")}${apart("footer", "top")}</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="P">${master}</style:master-page></office:master-styles>
<office:body><office:text>${body.join("\n")}</office:text></office:body></office:document>\n`;
}
