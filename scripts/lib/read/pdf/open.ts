import { InputError, LimitError } from "../../base/errors.ts";
import { PdfFile } from "./file.ts";
import { openInMupdf, saveFromMupdf } from "./mupdf.ts";
import type { PdfDict } from "./objects.ts";
import { type PdfPage, readPages } from "./pages.ts";

export interface Encryption {
  /** The one that opened the PDF. */
  password: string;
  /** By mupdf's name. */
  method: string;
  /** The encrypted file, with a new table if it needed one. */
  bytes: Uint8Array;
}

export interface Pdf {
  /** The input as it is on disk. */
  original: Uint8Array;
  /** Its objects, decrypted and with a sound cross-reference table, under their original numbers. */
  file: PdfFile;
  pages: PdfPage[];
  encryption: Encryption | undefined;
  /** The cross-reference table had to be rebuilt. */
  repaired: boolean;
}

/** Such a file's own strings and streams are plain, and it asks for a password only when an attachment is opened (§7.6.6). */
function locksOnlyAttachments(encryption: PdfDict | undefined): boolean {
  const isPlain = ["StmF", "StrF"].every((key) => (encryption?.name(key) ?? "Identity") === "Identity");
  return (
    isPlain &&
    encryption
      ?.dict("CF")
      ?.dict(encryption.name("EFF") ?? "")
      ?.name("AuthEvent") === "EFOpen"
  );
}

function readDirectly(bytes: Uint8Array): Pdf | "encrypted" | "damaged" {
  try {
    const file = new PdfFile(bytes);
    if (file.trailer.entries.has("Encrypt") && !locksOnlyAttachments(file.trailer.dict("Encrypt"))) return "encrypted";
    const pages = readPages(file.catalog);
    return pages.length ? { original: bytes, file, pages, encryption: undefined, repaired: false } : "damaged";
  } catch (error) {
    if (error instanceof LimitError) throw error;
    return "damaged";
  }
}

function cutShort(): InputError {
  return new InputError("the PDF is cut short or damaged: pages or their parts are missing. Fetch or export it again.");
}

/** Has mupdf decrypt the file, or try its own repairs, and reads the plain copy that it saves. */
async function readThroughMupdf(bytes: Uint8Array, passwords: readonly string[]): Promise<Pdf> {
  const { document, password } = await openInMupdf(bytes, passwords);
  try {
    const method = document.getMetaData("encryption") ?? "None";
    const plain = readDirectly(saveFromMupdf(document, "encrypt=none"));
    if (typeof plain === "string") throw cutShort();
    const encryption = method === "None" ? undefined : { password, method, bytes };
    return { ...plain, original: bytes, encryption, repaired: !encryption || document.wasRepaired() };
  } catch (error) {
    throw error instanceof InputError ? error : cutShort();
  } finally {
    document.destroy();
  }
}

async function readRebuilt(bytes: Uint8Array, passwords: readonly string[]): Promise<Pdf> {
  const rebuilt = (await import("./rebuild.ts")).rebuildTable(bytes) ?? bytes;
  let pdf = readDirectly(rebuilt);
  if (typeof pdf === "string") pdf = await readThroughMupdf(pdf === "encrypted" ? rebuilt : bytes, passwords);
  return { ...pdf, original: bytes, repaired: true };
}

/**
 * Objects that no trailer follows are the sign of a cut file (ISO 32000-2 §7.5.5). Something could be made of it,
 * or of its revision before, and the lost text would go unnoticed.
 */
function isTruncated(buffer: Buffer): boolean {
  const pointer = buffer.lastIndexOf("startxref");
  const last = buffer.subarray(pointer < 0 ? buffer.lastIndexOf("trailer") + 1 : pointer);
  const tail = last.subarray(last.lastIndexOf("%%EOF") + 1);
  // Web applications also leave their own page or error message there.
  return tail.includes("endobj") || /\d\s\d{1,5}\sobj\b/.test(tail.toString("latin1"));
}

export async function openPdf(bytes: Uint8Array, passwords: readonly string[] = []): Promise<Pdf> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.length === 0) throw new InputError("the file is empty. Fetch or export the PDF again.");
  if (!buffer.subarray(0, 1024).includes("%PDF-")) {
    throw new InputError("this is not a PDF: it has no %PDF- header. Convert it to PDF or take it out.");
  }
  if (isTruncated(buffer)) {
    throw new InputError("the PDF is truncated: it ends before its trailer. Fetch or export it again.");
  }
  const pdf = readDirectly(bytes);
  if (pdf === "damaged") return readRebuilt(bytes, passwords);
  if (pdf === "encrypted") return readThroughMupdf(bytes, passwords);
  // Only with their password can locked attachments be carried into a repaired copy.
  const hasLockedAttachments = pdf.file.trailer.entries.has("Encrypt") && passwords.length > 0;
  return hasLockedAttachments ? readThroughMupdf(bytes, passwords).catch(() => pdf) : pdf;
}
