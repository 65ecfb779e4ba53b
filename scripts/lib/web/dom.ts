import type { AnyNode, Element, ParentNode } from "domhandler";

const CODE = ["script", "style"];

export function isElement(node: AnyNode): node is Element {
  return "attribs" in node;
}

/** The elements below `root` in document order. A template's content is inert, and is left out. */
export function elementsIn(root: ParentNode, found: Element[] = []): Element[] {
  for (const child of root.children) {
    if (!isElement(child)) continue;
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}

/** The DOM's `textContent` if `strict`. Otherwise it leaves out inner scripts and styles, which no user wants. */
export function textOf(parent: ParentNode, strict = true): string {
  let text = "";
  for (const child of parent.children) {
    if (child.type === "text") text += child.data;
    else if (isElement(child) && (strict || !CODE.includes(child.name))) text += textOf(child, strict);
  }
  return text;
}

/** The given elements and all that contain them. */
export function withAncestors(elements: Iterable<Element>): Set<AnyNode> {
  const found = new Set<AnyNode>();
  for (const element of elements) {
    for (let node: AnyNode | null = element; node && !found.has(node); node = node.parent) found.add(node);
  }
  return found;
}

/** The space-separated tokens of an attribute. */
export function tokensOf(value: string | undefined): string[] {
  return value?.match(/\S+/g) ?? [];
}
