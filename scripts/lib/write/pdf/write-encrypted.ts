import type { PDFObject } from "mupdf";
import { memoize } from "../../base/memo.ts";
import { PdfFile } from "../../read/pdf/file.ts";
import { loadMupdf, type Mupdf, openInMupdf, saveFromMupdf } from "../../read/pdf/mupdf.ts";
import { asDict, PdfDict, PdfRef, PdfStream, type PdfValue } from "../../read/pdf/objects.ts";
import type { Encryption } from "../../read/pdf/open.ts";
import { rebuildTable } from "../../read/pdf/rebuild.ts";
import { latin1 } from "../../read/pdf/text-string.ts";
import { dictOf, Revision } from "./revision.ts";
import { writeName } from "./syntax.ts";
import { writeFile } from "./write-file.ts";

/** Marks the place of a stream that is not encrypted, with its number in the input. */
const CLEAR = "GLYM_Clear";

/** A name may hold any bytes (ISO 32000-2 §7.3.5), but mupdf makes one only from UTF-8, or by parsing a file. */
function parseName(mupdf: Mupdf, name: string): PDFObject {
  const file = `%PDF-1.7\nxref\n0 1\n0000000000 65535 f \ntrailer<</Size 1/N${writeName(name)}>>\nstartxref\n9\n%%EOF`;
  const holder = new mupdf.PDFDocument(Buffer.from(file));
  const parsed = holder.getTrailer().get("N");
  holder.destroy();
  return parsed;
}

/** The metadata streams that EncryptMetadata false leaves readable (§7.6.4.2). mupdf would decrypt them all the same. */
function clearMetadata({ file }: Revision, encrypted: PdfFile): PdfStream[] {
  return file.objectNumbers().flatMap((number) => {
    const stream = asDict(file.object(number))?.name("Type") === "Metadata" && encrypted.object(number);
    if (!(stream instanceof PdfStream)) return [];
    // Producers differ on the metadata of a page or an image.
    const isClear =
      number === file.catalog.dict("Metadata")?.object ||
      /^\s*<(\?xpacket|x:xmpmeta)/.test(latin1(stream.raw.subarray(0, 40)));
    return isClear ? stream : [];
  });
}

/** Puts the clear streams in their places. The other objects keep their numbers, and so their keys (§7.6.3.2). */
function withClearStreams(saved: Uint8Array, encrypted: PdfFile): Uint8Array {
  const revision = new Revision(new PdfFile(saved));
  for (const number of revision.file.objectNumbers()) {
    const stream = encrypted.object(asDict(revision.object(number))?.number(CLEAR) ?? 0);
    if (!(stream instanceof PdfStream)) continue;
    const kept = ["Type", "Subtype", "Filter", "DecodeParms"].map((key) => [key, stream.get(key) ?? undefined]);
    revision.changed.set(number, new PdfStream(dictOf(Object.fromEntries(kept)).entries, stream.raw));
  }
  return writeFile(revision);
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
    const hasClear = document.getTrailer().get("Encrypt", "EncryptMetadata").toString() === "false";
    const encrypted = hasClear && new PdfFile((document.wasRepaired() && rebuildTable(bytes)) || bytes);
    const clear = encrypted ? clearMetadata(revision, encrypted) : [];
    for (const { object } of clear) {
      document.deleteObject(object);
      placeOf(object).writeObject({ [CLEAR]: object });
    }
    // Our references have generation 0, as all have once the objects are renumbered.
    const saved = saveFromMupdf(document, "encrypt=keep,garbage=compact,regenerate-id=no");
    return encrypted && clear.length > 0 ? withClearStreams(saved, encrypted) : saved;
  } finally {
    document.destroy();
  }
}
