// A page's main text: one paragraph a line, without menus, captions, comments or links to other pages.
import type { Document } from "domhandler";
import { type Block, layOut } from "./blocks.ts";
import { findBody, proseOf } from "./body.ts";

export function mainBlocks(document: Document): Block[] {
  const { blocks } = findBody(layOut(document));
  const kept = blocks.filter((block) => block.linked < 0.7 && block.box.element?.name !== "h1");
  const isProse = (b: Block): boolean => proseOf(b) > 0 || /[.!?]$/.test(b.text);
  return kept.slice(Math.max(0, kept.findIndex(isProse)), kept.findLastIndex(isProse) + 1);
}
export function mainText(document: Document): string {
  return mainBlocks(document)
    .map(({ text }) => `${text}\n`)
    .join("");
}
