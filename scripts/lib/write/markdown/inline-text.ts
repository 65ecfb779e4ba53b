import type { Inline } from "./types.ts";

export const plainOf = (inlines: readonly Inline[]): string => inlines.reduce((all, inline) => all + inline.text, "");

/** Takes `count` characters off the start, and the space after them. */
export function withoutStart(inlines: readonly Inline[], count: number): Inline[] {
  const rest = [...inlines];
  for (let left = count; rest.length > 0; rest.shift()) {
    const text = rest[0].text.slice(left).trimStart();
    left = Math.max(0, left - rest[0].text.length);
    if (text !== "" || rest[0].kind === "box")
      return rest.with(0, rest[0].kind === "box" ? rest[0] : { ...rest[0], text });
  }
  return rest;
}
