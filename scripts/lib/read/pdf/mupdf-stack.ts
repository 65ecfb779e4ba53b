// mupdf throws its errors from inside C functions, which then never give back their part of the 64 KiB stack. After
// about 140 errors the stack runs into mupdf's data.
import type { Mupdf } from "./mupdf.ts";

type Method = (...operands: unknown[]) => unknown;

/**
 * The stack pointer is not exported, but a C function that returns sets it to what it was on entry. So each method that
 * reads a PDF is made to run, and to fail, within the callback of a walk along a path.
 */
export function keepStack(mupdf: Mupdf): void {
  const path = new mupdf.Path();
  path.moveTo(0, 0);
  const guarded = (method: Method): Method =>
    function (this: unknown, ...operands) {
      let outcome: { value?: unknown; error?: unknown } = {};
      path.walk({
        moveTo: () => {
          try {
            outcome = { value: method.apply(this, operands) };
          } catch (error) {
            outcome = { error };
          }
        },
      });
      if ("error" in outcome) throw outcome.error;
      return outcome.value;
    };
  const { Device, Document, Page, PDFDocument, PDFObject, PDFPage, Pixmap } = mupdf;
  const prototypes = [Device, Document, Page, PDFDocument, PDFObject, PDFPage, Pixmap].map((each) => each.prototype);
  for (const owner of [Document, ...prototypes]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      // Private methods run within public ones.
      if (typeof value === "function" && !/^(_|constructor$)/.test(name)) Reflect.set(owner, name, guarded(value));
    }
  }
}
