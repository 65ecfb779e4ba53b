// Gathers a page's quads from its extractors, as terms that every RDF reader accepts.
import { createHash } from "node:crypto";
import type { BlankNode, NamedNode, Quad, Quad_Graph, Quad_Object, Quad_Subject, Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import { LimitError, messageOf } from "../../base/errors.ts";
import { encodeReference, isIri, languageTag } from "./iri.ts";
import { PAGE_LIMITS } from "./limits.ts";
import type { Sink } from "./types.ts";
import { RDF } from "./vocabulary.ts";

const { blankNode, defaultGraph, literal, namedNode, quad } = DataFactory;

export class Collector {
  readonly quads: Quad[] = [];
  readonly problems: string[] = [];
  complete = true;
  /** Labels differ from page to page, so that files can be joined and a store can hold them all. */
  private readonly labelPrefix: string;
  private labels = 0;

  constructor(pageUrl: string) {
    this.labelPrefix = `p${createHash("sha256").update(pageUrl).digest("hex").slice(0, 16)}n`;
  }

  /** Runs one extractor or script, with blank nodes of its own. If it fails, it is reported and adds nothing. */
  async run(source: string, read: (sink: Sink) => void | Promise<void>): Promise<void> {
    const problems = new Set<string>();
    const blanks = new Map<string, BlankNode>();
    const start = this.quads.length;
    let characters = 0;
    const add = ({ subject, predicate, object, graph }: Quad): void => {
      characters += object.value.length;
      if (this.quads.length - start >= PAGE_LIMITS.quads || characters > PAGE_LIMITS.characters) {
        const { quads, characters } = PAGE_LIMITS;
        throw new LimitError(`it gives more than ${quads} triples or ${characters} characters. Split the page.`);
      }
      const terms = [subject, predicate, object, graph].map((term) => this.clean(term, blanks, problems));
      if (terms.every(Boolean)) this.quads.push(quad(...(terms as [Quad_Subject, NamedNode, Quad_Object, Quad_Graph])));
    };
    try {
      await read({ add, report: (problem) => problems.add(problem) });
    } catch (error) {
      this.quads.length = start;
      this.complete = false;
      problems.add(`skipped: ${messageOf(error)}`);
    }
    for (const problem of problems) this.problems.push(`${source}: ${problem}`);
  }

  private clean(term: Term, blanks: Map<string, BlankNode>, problems: Set<string>): Term | undefined {
    if (term.termType === "DefaultGraph") return defaultGraph();
    if (term.termType === "BlankNode") {
      if (!blanks.has(term.value)) blanks.set(term.value, blankNode(this.labelPrefix + this.labels++));
      return blanks.get(term.value);
    }
    if (term.termType === "Literal") {
      const text = term.value.toWellFormed();
      if (!term.language && term.datatype.value !== `${RDF}langString`) {
        const datatype = this.clean(term.datatype, blanks, problems);
        return datatype?.termType === "NamedNode" ? literal(text, datatype) : undefined;
      }
      const tag = languageTag(term.language ?? "");
      if (!tag && term.language)
        problems.add(`"${term.language.slice(0, 40)}" is no language tag, so its text has none.`);
      return literal(text, tag || undefined);
    }
    const iri = encodeReference(term.value);
    if (isIri(iri)) return namedNode(iri);
    problems.add(`"${iri.slice(0, 100)}" is no IRI, so its triples are left out.`);
    return undefined;
  }
}
