import type { FlowText } from "../../read/markup/flow.ts";
import type { TextNode } from "../../read/markup/types.ts";
import { BLOCK, type Keys, KeyWriter, RUN } from "./keys.ts";

/** The source text as keys. */
export interface Source extends Keys {
  nodes: TextNode[];
  /** Each node's first key, and then the number of keys. */
  starts: number[];
  /** The keys of titles' second forms. */
  alternatives: [start: number, end: number][];
}

export function readSource(flow: readonly FlowText[]): Source {
  const writer = new KeyWriter(flow.reduce((sum, { node }) => sum + node.text.length, 0));
  const starts = [0];
  for (const { node, startsBlock } of flow) {
    writer.divide(startsBlock ? BLOCK : RUN);
    writer.write(node.text);
    starts.push(writer.length);
  }
  const alternatives = flow.flatMap(({ isAlternative }, at): Source["alternatives"] =>
    isAlternative ? [[starts[at], starts[at + 1]]] : [],
  );
  return { ...writer.finish(), alternatives, nodes: flow.map(({ node }) => node), starts };
}
