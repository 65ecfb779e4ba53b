import { LimitError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { PdfStream } from "../../read/pdf/objects.ts";
import type { Pdf } from "../../read/pdf/open.ts";

/**
 * Refuses a PDF with a stream, images apart, that decodes to more than a caller's own limit.
 * It tries them all at once, since the limit is shared by the process and other calls may have another.
 */
export function requireStreamsWithin({ file }: Pdf, limit: number): void {
  const usual = LIMITS.decodedStreamBytes;
  LIMITS.decodedStreamBytes = Math.min(limit, usual);
  try {
    for (const number of file.objectNumbers()) {
      try {
        const object = file.object(number);
        if (object instanceof PdfStream && object.name("Subtype") !== "Image" && object.decode().length > limit)
          throw new LimitError(`a stream is longer than the limit of ${limit} bytes. Raise the limit.`);
      } catch (error) {
        // Other damage is reported where the stream is used.
        if (error instanceof LimitError) throw error;
      }
    }
  } finally {
    LIMITS.decodedStreamBytes = usual;
  }
}
