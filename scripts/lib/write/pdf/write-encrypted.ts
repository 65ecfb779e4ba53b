import type { PDFObject } from "mupdf";
import { memoize } from "../../base/memo.ts";
import { loadMupdf, type Mupdf, openInMupdf, saveFromMupdf } from "../../read/pdf/mupdf.ts";
import { PdfDict, PdfRef, PdfStream, type PdfValue } from "../../read/pdf/objects.ts";
import type { Encryption } from "../../read/pdf/open.ts";
import type { Revision } from "./revision.ts";
import { writeName } from "./syntax.ts";

/** A name may hold any bytes (ISO 32000-2 §7.3.5), but mupdf makes one only from UTF-8, or by parsing a file. */
function parseName(mupdf: Mupdf, name: string): PDFObject {
  const file = `%PDF-1.7\nxref\n0 1\n0000000000 65535 f \ntrailer<</Size 1/N${writeName(name)}>>\nstartxref\n9\n%%EOF`;
  const holder = new mupdf.PDFDocument(Buffer.from(file));
  const parsed = holder.getTrailer().get("N");
  holder.destroy();
  return parsed;
}

/** Makes the revision in the encrypted original, which mupdf saves under the same keys and permissions. */
export async function writeEncrypted(revision: Revision, { bytes, password }: Encryption): Promise<Uint8Array> {
  const mupdf = await loadMupdf();
  const { document } = await openInMupdf(bytes, [password]);
  try {
    const places = new Map<number, PDFObject>();
    const placeOf = (number: number): PDFObject => {
      const place = places.get(number) ?? (number < 0 ? document.createObject() : document.newIndirect(number));
      places.set(number, place);
      return place;
    };
    const nameOf = memoize((name: string) => (/^[!-~]*$/.test(name) ? document.newName(name) : parseName(mupdf, name)));
    const convert = (value: PdfValue): unknown => {
      if (typeof value === "string") return nameOf(value);
      if (value instanceof PdfRef) return placeOf(value.number);
      if (value instanceof Uint8Array) return document.newByteString(value);
      if (Array.isArray(value)) return value.map(convert);
      if (!(value instanceof PdfDict)) return value;
      const dict = document.newDictionary();
      for (const [key, entry] of value.entries) dict.put(nameOf(key), convert(entry));
      return dict;
    };
    for (const [number, value] of revision.changed) {
      placeOf(number).writeObject(convert(value));
      if (value instanceof PdfStream) placeOf(number).writeRawStream(value.raw);
    }
    const compact = document.getTrailer().get("Type").isName() ? ",objstms" : "";
    return saveFromMupdf(document, `encrypt=keep,garbage,regenerate-id=no${compact}`);
  } finally {
    document.destroy();
  }
}
