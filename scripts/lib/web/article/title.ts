// The title of a page's text: the heading that the page's metadata names, or else the nearest first-level one.
import type { Element } from "domhandler";
import { textOf } from "../dom.ts";
import type { Block } from "./blocks.ts";

/** What stands between a title and its site's name. */
const SITE_NAME = /^(.*\S)\s+[-|–—·•»:]+\s+(.*)$/;

function folded(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");
}

function declaredTitles(elements: readonly Element[]): string[] {
  const social = elements.find(
    ({ name, attribs }) => name === "meta" && (attribs.property ?? attribs.name) === "og:title",
  );
  const own = elements.find(({ name, parent }) => name === "title" && (parent as Element).name !== "svg");
  return [social?.attribs.content, own && textOf(own)].flatMap((text) => text?.replace(/\s+/g, " ").trim() || []);
}

/** `first` is the index among `blocks` of the first paragraph of the text. */
export function findTitle(elements: readonly Element[], blocks: readonly Block[], first: number): string | undefined {
  const declared = declaredTitles(elements);
  const keys = declared.map(folded);
  // The nearest first. A line break cuts a heading into several blocks.
  const headings = [...new Set(blocks.slice(0, first + 1).map(({ box }) => box))]
    .filter(({ element }) => /^h[1-4]$/.test(element?.name ?? ""))
    .reverse()
    .map((box) => ({
      name: box.element?.name,
      text: blocks
        .slice(box.start, box.end)
        .map(({ text }) => text)
        .join(" "),
    }));
  // A site's name is in the declared title too, but is seldom the greater part of it.
  const named = headings.find(({ text }) =>
    keys.some((key) => key.includes(folded(text)) && 2 * folded(text).length > key.length),
  );
  const shown = named ?? headings.find(({ name }) => name === "h1");
  if (shown) return shown.text;
  const [, title = "", site = ""] = SITE_NAME.exec(declared[0] ?? "") ?? [];
  return title.length > site.length ? title : declared[0];
}
