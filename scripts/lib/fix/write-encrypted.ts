import type { PDFObject } from "mupdf";
import { openInMupdf } from "../pdf/mupdf.ts";
import { PdfDict, PdfRef, PdfStream, type PdfValue } from "../pdf/objects.ts";
import type { Revision } from "./revision.ts";

/** mupdf takes a name as UTF-8. */
function nameOf(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** Makes the revision in the encrypted original, which mupdf saves under the same keys and permissions. */
export async function writeEncrypted(revision: Revision, original: Uint8Array, password: string): Promise<Uint8Array> {
  const { document } = await openInMupdf(original, [password]);
  try {
    const places = new Map<number, PDFObject>();
    const placeOf = (number: number): PDFObject => {
      const place = places.get(number) ?? (number < 0 ? document.createObject() : document.newIndirect(number));
      places.set(number, place);
      return place;
    };
    const convert = (value: PdfValue): unknown => {
      if (typeof value === "string") return document.newName(nameOf(value));
      if (value instanceof PdfRef) return placeOf(value.number);
      if (value instanceof Uint8Array) return document.newByteString(value);
      if (Array.isArray(value)) return value.map(convert);
      if (!(value instanceof PdfDict)) return value;
      return Object.fromEntries([...value.entries].map(([key, entry]) => [nameOf(key), convert(entry)]));
    };
    for (const [number, value] of revision.changed) {
      placeOf(number).writeObject(convert(value));
      if (value instanceof PdfStream) placeOf(number).writeRawStream(value.raw);
    }
    const compact = document.getTrailer().get("Type").isName() ? ",objstms" : "";
    const saved = document.saveToBuffer(`encrypt=keep,garbage,regenerate-id=no${compact}`);
    const bytes = saved.asUint8Array().slice();
    saved.destroy();
    return bytes;
  } finally {
    document.destroy();
  }
}
