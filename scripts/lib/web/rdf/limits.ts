// Each limit lies well above what real pages need; docs/web.md states them.
export const PAGE_LIMITS = {
  /** A page that was fetched, uploaded or passed to the library. */
  bytes: 32 * 2 ** 20,
  /** A saved file, which may be a whole book. */
  fileBytes: 128 * 2 ** 20,
  /** Elements within one another. */
  nesting: 1500,
  /** HTML reopens unclosed formatting in every paragraph, so a small page can have very many. */
  elements: 1_000_000,
  /** Quads from one extractor on one page. */
  quads: 200_000,
  /** Characters in those quads' objects. Nested properties each repeat the text within them. */
  characters: 128 * 2 ** 20,
};
