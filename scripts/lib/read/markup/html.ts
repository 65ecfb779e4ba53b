import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter, parse } from "parse5";
import { escapeAttribute, escapeText, xmlCharacters } from "./escape.ts";
import { MARKUP_LIMITS } from "./types.ts";
import { tooDeep } from "./xml.ts";

// Writes the tree that a browser would build as XML. What XML cannot say is coerced as HTML §13.2.9 describes.

const XLINK = "http://www.w3.org/1999/xlink";
const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));

/** Keeps a prefix that is in scope. Any other character that a name cannot hold becomes `U` and six hex digits. */
function xmlName(name: string, prefixes: ReadonlySet<string>): string {
  const [, prefix, local] = /^([^:]+):(.+)$/.exec(name) ?? [];
  if (prefixes.has(prefix)) return `${prefix}:${xmlName(local, new Set())}`;
  return name.replace(
    /^[\d.-]|[^\w.\-À-ÖØ-öø-˿Ͱ-ͽͿ-\u1fff\u3001-\ud7ff]/gu,
    (character) => `U${character.codePointAt(0)?.toString(16).toUpperCase().padStart(6, "0")}`,
  );
}

function writeElement(element: Dom.Element, namespace: string, inScope: ReadonlySet<string>): string {
  const attributes = new Map(
    element.attrs.map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]),
  );
  if (element.namespaceURI !== namespace || attributes.has("xmlns")) attributes.set("xmlns", element.namespaceURI);
  if (!inScope.has("xlink") && element.attrs.some((attribute) => attribute.namespace === XLINK)) {
    attributes.set("xmlns:xlink", XLINK);
  }
  let prefixes = inScope;
  for (const [key, value] of attributes) {
    if (!key.startsWith("xmlns:")) continue;
    if (value && /^xmlns:(?!xml)[a-z_][\w.-]*$/.test(key)) prefixes = new Set([...prefixes, key.slice(6)]);
  }
  const name = xmlName(element.tagName, prefixes);
  let tag = `<${name}`;
  for (const [key, value] of attributes) {
    const declares = value && key.startsWith("xmlns:") && key !== "xmlns:xml" && prefixes.has(key.slice(6));
    tag += ` ${declares ? key : xmlName(key, prefixes)}="${escapeAttribute(value)}"`;
  }
  const { childNodes } = "content" in element ? (element as Dom.Template).content : element;
  if (VOID.has(name) && childNodes.length === 0) return `${tag}/>`;
  return `${tag}>${childNodes.map((child) => writeNode(child, element.namespaceURI, prefixes)).join("")}</${name}>`;
}

function writeDoctype({ name, publicId, systemId }: Dom.DocumentType): string {
  const system = systemId.includes('"') ? `'${systemId}'` : `"${systemId}"`;
  const publicPart = publicId.replace(/[^\w '()+,./:=?;!*#@$%-]/g, " ");
  const identifiers = publicId ? ` PUBLIC "${publicPart}" ${system}` : systemId ? ` SYSTEM ${system}` : "";
  return `<!DOCTYPE ${xmlName(name || "html", new Set())}${xmlCharacters(identifiers)}>\n`;
}

function writeNode(node: Dom.ChildNode, namespace: string, prefixes: ReadonlySet<string>): string {
  if ("tagName" in node) return writeElement(node, namespace, prefixes);
  if ("value" in node) return escapeText(node.value);
  if ("data" in node) return `<!--${xmlCharacters(node.data).replace(/-(?=-|$)/g, "- ")}-->`;
  return writeDoctype(node);
}

export function htmlToXml(html: string): string {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(): void {
      if (++depth > MARKUP_LIMITS.nesting) throw tooDeep();
    },
    onItemPop(): void {
      depth--;
    },
  };
  const { childNodes } = parse(html, { treeAdapter, scriptingEnabled: false });
  return childNodes.map((node) => writeNode(node, "", new Set(["xml"]))).join("");
}
