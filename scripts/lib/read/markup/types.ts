export interface MarkupElement {
  /** As written, prefix and all. */
  name: string;
  attributes: Record<string, string>;
  parent: MarkupElement | undefined;
  children: (MarkupElement | TextNode)[];
}

/** Character data, with its place in `Markup.xml`. */
export interface TextNode {
  /** `entity` is a reference to an entity that holds elements or is not at hand, so that no wrapper may go round it. */
  kind: "text" | "cdata" | "entity";
  /** With references replaced and line ends normalised. */
  text: string;
  /** A CDATA section's range takes in its delimiters. */
  start: number;
  end: number;
  /** Where each code unit of `text` starts in the XML, or its reference does. Absent when the two run in step. */
  offsets: number[] | undefined;
  parent: MarkupElement;
}

/** A document as well-formed XML text, and a tree that points into that text. */
export interface Markup {
  xml: string;
  /** What stands between `<!DOCTYPE` and its `>`. */
  doctype: string | undefined;
  root: MarkupElement;
  /** Where another attribute can go in the root's start tag. */
  rootTagEnd: number;
  /** The prefix for layout wrappers: `pdf`, unless the document uses that for something else. */
  prefix: string;
  /** Entities that are referred to but whose text lies in other files. */
  unreadEntities: string[];
}

export const LAYOUT_NAMESPACE = "http://kmcs.nii.ac.jp/#ns";

export const MARKUP_LIMITS = {
  /** Elements within one another. */
  nesting: 1000,
  /** Entities within one another. */
  entityNesting: 20,
  /** Characters that declared entities may add to one document. */
  entityCharacters: 10_000_000,
};
