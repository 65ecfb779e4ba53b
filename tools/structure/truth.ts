// Reads a PDF's pages with the label of each glyph: from its colours if it was generated, or else from its tags.
import { existsSync, readFileSync } from "node:fs";
import { PageReader } from "../../scripts/lib/decode/page-reader.ts";
import type { MendedDocument } from "../../scripts/lib/mend/document.ts";
import type { GlyphStyle, PageContent } from "../../scripts/lib/read/content/types.ts";
import type { PdfDict } from "../../scripts/lib/read/pdf/objects.ts";
import { taggedContent } from "../../scripts/lib/read/pdf/structure-tree.ts";
import type { PageWords } from "../../scripts/lib/read/survey/page-source.ts";
import { markFinder } from "../../scripts/lib/structure/blocks/tags.ts";
import { DESIGN_BITS, type Label, labelNumber } from "./labels.ts";

export type Labeller = (glyph: number) => Label | undefined;

const KINDS: Record<string, Label["kind"]> = {
  P: "paragraph",
  LI: "item",
  Caption: "caption",
  Note: "footnote",
  TOCI: "other",
  Figure: "other",
};
const FURNITURE: Label = { kind: "furniture" };

function labelWithin(element: PdfDict, outer: Label | undefined, roles: PdfDict | undefined): Label | undefined {
  const own = element.name("S") ?? "";
  const type = roles?.name(own) ?? own;
  if (type === "Table") return { kind: "cell", table: element };
  if (outer?.kind === "cell") return type === "TR" ? { ...outer, row: element } : outer;
  if (/^(?:H\d?|Title)$/.test(type) || own === "Title") return { kind: "heading" };
  return KINDS[type] && (type === "LI" || !outer || outer.kind === "paragraph") ? { kind: KINDS[type] } : outer;
}

export class TruthReader extends PageReader {
  /** For the page that was read last. */
  labelOf: Labeller = () => undefined;
  /** Pages are read as if they were the OCR layers of scans, which have no styles. */
  asScanned = false;
  readonly generated: (Label | null)[] | undefined;
  /** Authors who tag no headings have tagged them as paragraphs. */
  readonly knowsHeadings: boolean;
  private readonly tagged = new Map<PdfDict | undefined, Map<number, Label | undefined>>();

  /** Takes the tags out of the document, so that the analysis cannot use them. */
  constructor(path: string, { pdf, survey, decoder }: MendedDocument) {
    super(pdf, survey, decoder);
    const labels = path.replace(/pdf$/, "json");
    this.generated = existsSync(labels) ? JSON.parse(readFileSync(labels, "utf8")) : undefined;
    const { catalog } = pdf.file;
    const roles = catalog.dict("StructTreeRoot")?.dict("RoleMap");
    const leaves = [...taggedContent<Label>(catalog, (element, outer) => labelWithin(element, outer, roles))];
    for (const { page, mcid, inherited } of leaves) this.tagged.getOrInsert(page, new Map()).set(mcid, inherited);
    const headings = new Set(leaves.map((leaf) => leaf.inherited).filter((label) => label?.kind === "heading"));
    this.knowsHeadings = this.generated !== undefined || headings.size >= Math.max(3, 0.5 * this.tagged.size);
    catalog.entries.delete("StructTreeRoot");
  }

  override readWords(index: number, options?: { drawings?: boolean }): PageWords {
    const page = super.readWords(index, options);
    const { content } = page.layout.placement;
    this.labelOf = this.generated ? this.byColour(content, this.generated) : this.byTag(content);
    return page;
  }

  private byColour({ styles, style }: PageContent, labels: (Label | null)[]): Labeller {
    const own = styles.map(({ colour }) => labels[labelNumber(colour)] ?? undefined);
    const plain = (each: GlyphStyle): GlyphStyle => ({
      ...each,
      colour: each.colour & DESIGN_BITS,
      renderMode: this.asScanned ? 3 : each.renderMode,
    });
    styles.splice(0, styles.length, ...styles.map(plain));
    return (glyph) => own[style[glyph]];
  }

  private byTag(content: PageContent): Labeller {
    const [markOf, labels] = [markFinder(content), this.tagged.get(content.page.dict)];
    return (glyph) => {
      const mark = markOf(glyph);
      if (mark?.tag === "Artifact") return mark.properties?.name("Type") === "Pagination" ? FURNITURE : undefined;
      return mark?.source === 0 ? labels?.get(mark.mcid ?? -1) : undefined;
    };
  }
}
