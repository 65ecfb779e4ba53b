import { UsageError } from "../../base/errors.ts";

/** In characters, as JavaScript counts them. */
export interface ChunkSize {
  /** No chunk is longer. */
  size: number;
  /** A chunk starts with as many of the last one's sentences as fit in this. */
  overlap: number;
}

const USUAL_SIZE = 1500;
const LEAST_SIZE = 50;

/** Checks the two as a caller or a setting gives them. Either may be left out or empty, and may have its name for messages. */
export function chunkSize(
  givenSize?: number | string,
  givenOverlap?: number | string,
  [sizeName = "the chunk size", overlapName = "the chunk overlap"]: (string | undefined)[] = [],
): ChunkSize {
  const [size, overlap] = [Number(String(givenSize ?? "").trim() || USUAL_SIZE), Number(givenOverlap ?? 0)];
  if (!Number.isSafeInteger(size) || size < LEAST_SIZE)
    throw new UsageError(`${sizeName} is "${givenSize}". Give a whole number of characters from ${LEAST_SIZE}.`);
  if (!Number.isInteger(overlap) || overlap < 0 || overlap >= size)
    throw new UsageError(
      `${overlapName} is "${givenOverlap}". Give a whole number of characters below the size, ${size}.`,
    );
  return { size, overlap };
}
