/**
 * Few of the items, that between them show each wanted glyph as many times as `wanted` says, where there are as many.
 * Rare glyphs choose first, since their items show the common ones too. Among equals the earlier item is taken.
 */
export function coveringSample<T extends { glyphs: readonly number[] }>(
  items: readonly T[],
  wanted: ReadonlyMap<number, number>,
): T[] {
  const holders = new Map([...wanted.keys()].map((id): [number, T[]] => [id, []]));
  for (const item of items) for (const id of new Set(item.glyphs)) holders.get(id)?.push(item);
  const lacking = new Map(wanted);
  const chosen = new Set<T>();
  for (const [glyph, holding] of [...holders].sort(([, a], [, b]) => a.length - b.length)) {
    // A glyph is best seen among many different neighbours, so words that only repeat a context come last.
    const contexts = new Set<string>();
    const isFresh = ({ glyphs }: T): boolean => {
      const at = glyphs.indexOf(glyph);
      const context = `${glyphs[at - 1]} ${glyphs[at + 1]}`;
      if (contexts.has(context)) return false;
      contexts.add(context);
      return true;
    };
    for (const pass of [isFresh, () => true]) {
      for (const item of holding) {
        if ((lacking.get(glyph) ?? 0) <= 0) break;
        if (!pass(item) || chosen.has(item)) continue;
        chosen.add(item);
        for (const id of new Set(item.glyphs)) lacking.set(id, (lacking.get(id) ?? 0) - 1);
      }
    }
  }
  return [...chosen];
}
