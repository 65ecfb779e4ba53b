// The XML of a fontTools dump, as a plain tree.
import { SaxesParser } from "saxes";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

/** From a glyph's name to its index. */
export type GlyphIndex = (name: string) => number;

function element(name: string, attributes: Record<string, string> = {}): Element {
  return { name, attributes, children: [], text: "" };
}

export function parseElements(bytes: Uint8Array): Element {
  const open = [element("")];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    const opened = element(name, attributes);
    open[open.length - 1].children.push(opened);
    open.push(opened);
  });
  parser.on("text", (text) => {
    open[open.length - 1].text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(new TextDecoder().decode(bytes)).close();
  return open[0].children[0];
}

export function all(parent: Element, name: string): Element[] {
  return parent.children.filter((each) => each.name === name);
}

/** Follows a path of names. What is absent is an element with no name and nothing in it. */
export function child(parent: Element, ...path: string[]): Element {
  return path.reduce((at, name) => at.children.find((each) => each.name === name) ?? element(""), parent);
}

export function numberOf(parent: Element, name: string): number {
  return Number(child(parent, name).attributes.value ?? 0);
}
