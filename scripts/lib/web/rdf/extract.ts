// Runs the extractors over one parsed page, then the filters.
import { DataFactory } from "n3";
import { bodyText, findArticle } from "../article/main-text.ts";
import { Collector } from "./collector.ts";
import { filterQuad } from "./filters.ts";
import { readJsonLd } from "./jsonld.ts";
import type { Page } from "./page.ts";
import { distinct } from "./quads.ts";
import { EXTRACTORS, type Extraction, type ExtractOptions } from "./types.ts";
import { graphOf, SIOC_CONTENT } from "./vocabulary.ts";

const { literal, namedNode, quad } = DataFactory;

export async function extractParsed(page: Page, options: ExtractOptions = {}): Promise<Extraction> {
  const filters = options.filters !== false;
  const extractors = options.extractors ?? EXTRACTORS.filter((name) => filters || name !== "content");
  const collector = new Collector(page.url);
  const text: Pick<Extraction, "title" | "content" | "markdown"> = {};

  if (extractors.includes("jsonld")) await collector.run("JSON-LD", () => readJsonLd(page, collector, options));
  if (extractors.includes("rdfa")) {
    const { readRdfa } = await import("./rdfa.ts");
    await collector.run("RDFa", (sink) => readRdfa(page, sink, !filters));
  }
  if (extractors.includes("microdata") && page.elements.some(({ attribs }) => "itemscope" in attribs)) {
    const { readMicrodata } = await import("./microdata.ts");
    await collector.run("Microdata", (sink) => readMicrodata(page, sink, options));
  }
  if (extractors.includes("content")) {
    await collector.run("main text", async (sink) => {
      const article = findArticle(page);
      text.title = article.title;
      text.content = bodyText(article);
      if (options.markdown)
        text.markdown = (await import("../article/markdown.ts")).articleMarkdown(article, page.base);
      sink.add(quad(namedNode(page.url), namedNode(SIOC_CONTENT), literal(text.content)));
    });
  }
  const graph = graphOf(page.url);
  const quads = filters ? collector.quads.flatMap((found) => filterQuad(found, graph, options) ?? []) : collector.quads;
  const problems = [...page.problems, ...collector.problems];
  return { url: page.url, quads: distinct(quads), ...text, problems, complete: collector.complete };
}

/** The main text under its title, as NAME.content.txt has it. */
export function titledText({ title, content = "" }: Extraction): string {
  return !title || content.startsWith(`${title}\n`) ? content : `${title}\n${content}`;
}
