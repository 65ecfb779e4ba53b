// Each limit lies well above what real files need; docs/errors.md states them.
export const LIMITS = {
  /** Bytes that one filter may produce from one stream. */
  decodedStreamBytes: 256 * 2 ** 20,
  /** Arrays and dictionaries within one another, and levels of the page tree. */
  objectNesting: 200,
  /** Values within one object, and operands of one operator. */
  valuesInObject: 2_000_000,
  /** ISO 32000-1 Annex C. */
  objectNumber: 8_388_607,
  pages: 200_000,
  /** Form XObjects within one another. */
  formNesting: 40,
  /** Bytes of content that one page may run, counting a form each time that it is drawn. */
  pageContentBytes: 512 * 2 ** 20,
  formsDrawnOnPage: 500_000,
  savedStates: 100_000,
  /** Also of marked sequences, and of images. */
  glyphsOnPage: 2_000_000,
  /** Seconds that one stage may spend on one document. */
  documentSeconds: 1800,
};
