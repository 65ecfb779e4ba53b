import type { PDFDocument } from "mupdf";
import { InputError, messageOf, PasswordError } from "../../base/errors.ts";

export type Mupdf = typeof import("mupdf");

let loaded: Promise<Mupdf> | undefined;

/** Loads mupdf on first use, since most runs never need it. Its warnings are ours to report, not its to print. */
export function loadMupdf(): Promise<Mupdf> {
  loaded ??= Promise.all([import("mupdf"), import("./mupdf-stack.ts")]).then(([mupdf, { keepStack }]) => {
    mupdf.setLog(() => {});
    keepStack(mupdf);
    return mupdf;
  });
  return loaded;
}

function refusal(cause: string): InputError {
  return new InputError(
    /encryption|crypt /.test(cause)
      ? `the PDF is encrypted in a way that no password opens (${cause}). Get a copy without that protection.`
      : `the PDF is damaged beyond repair (${cause}). Fetch or export it again.`,
  );
}

/** Opens a PDF in mupdf with the first password that fits. The caller destroys the document. */
export async function openInMupdf(
  bytes: Uint8Array,
  passwords: readonly string[],
): Promise<{ document: PDFDocument; password: string }> {
  const mupdf = await loadMupdf();
  // A copy that mupdf made for itself would outlive a failure.
  const copy = new mupdf.Buffer(bytes);
  let document: PDFDocument;
  try {
    document = mupdf.Document.openDocument(copy, "application/pdf") as PDFDocument;
  } catch (error) {
    throw refusal(messageOf(error));
  } finally {
    copy.destroy();
  }
  // AES-256 keys are made from the password in NFKC (ISO 32000-2 §7.6.4.3.3), which mupdf leaves to its caller.
  const spellings = new Set(passwords.flatMap((each) => [each, each.normalize("NFKC")]));
  const password = document.needsPassword() ? [...spellings].find((each) => document.authenticatePassword(each)) : "";
  if (password !== undefined) return { document, password };
  document.destroy();
  throw new PasswordError(
    `the PDF is encrypted and ${passwords.length ? "no password given opens it" : "needs a password"}. ` +
      "Put its password on a line of a file, and name that file with PASSWORD_FILE or --password-file.",
  );
}

/** Opens a plain PDF to render it. mupdf loads no page beyond the count that the tree states, which may be wrong. */
export async function openPages(bytes: Uint8Array, pageCount: number): Promise<PDFDocument> {
  const { document } = await openInMupdf(bytes, []);
  document.getTrailer().get("Root", "Pages").put("Count", pageCount);
  return document;
}

/** mupdf saves nothing while one object is malformed, so those are taken out. What needs them reports their loss. */
export function saveFromMupdf(document: PDFDocument, options: string): Uint8Array {
  const save = (): Uint8Array => {
    const saved = document.saveToBuffer(options);
    const bytes = saved.asUint8Array().slice();
    saved.destroy();
    return bytes;
  };
  try {
    return save();
  } catch {
    for (let number = 1; number < document.countObjects(); number++) {
      if (document.newIndirect(number).resolve().isNull()) document.deleteObject(number);
    }
    return save();
  }
}
