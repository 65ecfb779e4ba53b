import { SaxesParser } from "saxes";
import { InputError, LimitError, messageOf } from "../../base/errors.ts";
import { Entities, entityTable, referencedCharacter } from "./entities.ts";
import { LAYOUT_NAMESPACE, MARKUP_LIMITS, type Markup, type MarkupElement, type TextNode } from "./types.ts";

export const CDATA_OPEN = "<![CDATA[";
export const CDATA_CLOSE = "]]>";

type Edit = [start: number, end: number, replacement: string];

export function tooDeep(): LimitError {
  return new LimitError(`elements nest past the limit of ${MARKUP_LIMITS.nesting} levels. Flatten the document.`);
}

/** Adds the character data between `start` and `end` to its element, with the offset of every character. */
function addText(xml: string, start: number, end: number, parent: MarkupElement, entities?: Entities): void {
  const kind = entities ? "text" : "cdata";
  const from = entities ? start : start + CDATA_OPEN.length;
  const raw = xml.slice(from, entities ? end : end - CDATA_CLOSE.length);
  if (!raw.includes("\r") && !(entities && raw.includes("&"))) {
    parent.children.push({ kind, text: raw, start, end, offsets: undefined, parent });
    return;
  }
  let node: TextNode & { offsets: number[] } = { kind, text: "", start, end, offsets: [], parent };
  for (const match of raw.matchAll(entities ? /&([^;]+);|(\r\n?)|[^&\r]+/g : /()(\r\n?)|[^\r]+/g)) {
    const [written, name, lineEnd] = match;
    const at = from + match.index;
    const entity = name && name[0] !== "#" ? entities?.get(name) : undefined;
    if (entity?.kind === "markup" || entity?.kind === "unread") {
      const after = at + written.length;
      if (node.start < at) parent.children.push({ ...node, end: at });
      parent.children.push({ kind: "entity", text: entity.text, start: at, end: after, offsets: undefined, parent });
      node = { kind, text: "", start: after, end, offsets: [], parent };
      continue;
    }
    const text = entity?.text ?? (name ? referencedCharacter(name) : lineEnd ? "\n" : written);
    for (let i = 0; i < text.length; i++) node.offsets.push(name ? at : at + i);
    node.text += text;
  }
  if (node.start < end) parent.children.push(node);
}

function applyEdits(xml: string, edits: Edit[]): string {
  let done = 0;
  let result = "";
  for (const [start, end, replacement] of edits) {
    result += xml.slice(done, start) + replacement;
    done = end;
  }
  return result + xml.slice(done);
}

/** Builds the tree from the parser's events, and notes what must change before the document can be mapped. */
class XmlReader {
  readonly edits: Edit[] = [];
  // Namespaces are not checked, since JATS and DocBook files often leave their declarations to the DTD.
  private readonly parser = new SaxesParser({ position: false, xmlns: false });
  private readonly xml: string;
  private readonly entities = new Entities();
  private readonly layoutPrefixes = new Set<string>();
  private readonly otherPrefixes = new Set<string>();
  private readonly top: MarkupElement = { name: "", attributes: {}, parent: undefined, children: [] };
  private element = this.top;
  private depth = 0;
  private rootTagEnd = 0;
  /** The end of the last tag, comment, instruction or CDATA section. */
  private done = 0;

  constructor(xml: string) {
    this.xml = xml;
  }

  read(): Markup {
    const { parser, entities } = this;
    let doctype: string | undefined;
    parser.ENTITIES = entityTable((name) => this.resolve(name));
    parser.on("doctype", (text) => {
      doctype = text.trim();
      entities.readDoctype(text, parser.xmlDecl.standalone === "yes");
    });
    parser.on("opentag", (tag) => this.open(tag.name, tag.attributes, tag.isSelfClosing));
    parser.on("closetag", (tag) => this.close(tag.isSelfClosing));
    parser.on("processinginstruction", () => this.passTo(parser.position));
    // saxes reports a comment before it has read the closing ">".
    parser.on("comment", () => this.passTo(parser.position + 1));
    parser.on("cdata", () => addText(this.xml, this.passTo(parser.position), parser.position, this.element));
    parser.write(this.xml).close();
    let prefix = "pdf";
    for (let n = 2; this.otherPrefixes.has(prefix); n++) prefix = `pdf${n}`;
    const root = this.top.children[0] as MarkupElement;
    root.parent = undefined;
    return { xml: this.xml, doctype, root, rootTagEnd: this.rootTagEnd, prefix, unreadEntities: [...entities.unread] };
  }

  /** Where and why reading stopped. saxes reads on from a bare "&" to the next ";", however far off that is. */
  explain(error: unknown): [place: string, cause: string] {
    const { line, column, position } = this.parser;
    const unread = this.xml.slice(this.done, position + 1).split(/<[!?]/, 1)[0];
    const bare = unread.search(/&(?![^\s<>&;"'=]+;)/);
    if (bare >= 0) {
      const lines = this.xml.slice(0, this.done + bare + 1).split(/\r\n?|\n/);
      return [
        `${lines.length}:${lines[lines.length - 1].length}`,
        'this "&" starts no reference. Write it as "&amp;".',
      ];
    }
    const remedy = error instanceof InputError ? "" : " Correct the XML, or name the file .html if it is HTML.";
    return [`${line}:${column}`, messageOf(error).replace(/\.?$/, ".") + remedy];
  }

  private resolve(name: string): string {
    const { text, kind } = this.entities.use(name);
    if (kind === "undeclared") {
      // Left as it is, the reference would make the output ill-formed (XML 1.0 §4.1).
      const references = [...text].map((character) => `&#${character.codePointAt(0)};`).join("");
      this.edits.push([this.parser.position - name.length - 2, this.parser.position, references]);
    }
    return text;
  }

  /** Takes in the text before the piece of markup that ends at `end`, and returns where that piece starts. */
  private passTo(end: number): number {
    const start = this.xml.indexOf("<", this.done);
    if (this.depth > 0 && start > this.done) addText(this.xml, this.done, start, this.element, this.entities);
    this.done = end;
    return start;
  }

  private isWrapper(name: string): boolean {
    if (this.layoutPrefixes.size === 0 || this.depth === 0) return false;
    const [prefix, local] = name.split(":");
    return this.layoutPrefixes.has(prefix) && (local === "span" || local === "unmapped");
  }

  private open(name: string, attributes: Record<string, string>, empty: boolean): void {
    const end = this.parser.position;
    const start = this.passTo(end);
    for (const key in attributes) {
      if (!key.startsWith("xmlns:")) continue;
      (attributes[key] === LAYOUT_NAMESPACE ? this.layoutPrefixes : this.otherPrefixes).add(key.slice(6));
    }
    if (this.isWrapper(name)) this.edits.push([start, end, ""]);
    if (this.depth === 0) this.rootTagEnd = end - (empty ? 2 : 1);
    if (++this.depth > MARKUP_LIMITS.nesting + (this.isWrapper(name) ? 1 : 0)) throw tooDeep();
    const element: MarkupElement = { name, attributes, parent: this.element, children: [] };
    this.element.children.push(element);
    this.element = element;
  }

  private close(empty: boolean): void {
    const start = empty ? undefined : this.passTo(this.parser.position);
    this.depth--;
    if (start !== undefined && this.isWrapper(this.element.name)) this.edits.push([start, this.parser.position, ""]);
    this.element = this.element.parent ?? this.top;
  }
}

/** Reads XML, leaving out the wrappers of an earlier mapping. An error gives the file, line and column. */
export function readXml(xml: string, fileName: string): Markup {
  const reader = new XmlReader(xml);
  let markup: Markup;
  try {
    markup = reader.read();
  } catch (error) {
    const [place, cause] = reader.explain(error);
    if (error instanceof LimitError) throw new LimitError(`${fileName}:${place}: ${error.message}`);
    throw new InputError(`${fileName}:${place}: ill-formed XML: ${cause}`);
  }
  return reader.edits.length > 0 ? readXml(applyEdits(xml, reader.edits), fileName) : markup;
}

/** Where the code unit at `offset` of a node's text stands in the XML. */
export function xmlOffset(node: TextNode, offset: number): number {
  if (node.kind === "entity") return node.start;
  return node.offsets?.[offset] ?? node.start + (node.kind === "cdata" ? CDATA_OPEN.length : 0) + offset;
}
