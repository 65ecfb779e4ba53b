// What is remembered of a picture, and how that is stored.
import { DIMENSIONS, embed } from "./embedding.ts";
import { featuresOf, type Picture, pictureBounds } from "./features.ts";

/** Lengths are in ems. */
export interface Look {
  vector: Float32Array;
  bottom: number;
  top: number;
  width: number;
  advance: number;
}

export interface Template extends Look {
  /** Index into its alphabet's labels. */
  label: number;
}

export function lookOf(picture: Picture, advance: number): Look {
  const box = pictureBounds(picture);
  return { vector: embed(featuresOf(picture, box)), bottom: box.y0, top: box.y1, width: box.x1 - box.x0, advance };
}

// A record is the label and the four lengths in thousandths, as 16-bit numbers, then a byte for each dimension.
const HEAD = 10;
const RECORD = HEAD + DIMENSIONS;
const VECTOR_SCALE = 256;

export function packTemplates(templates: readonly Template[]): Buffer {
  const bytes = Buffer.alloc(RECORD * templates.length);
  const clamp = (value: number, most: number): number => Math.max(-most, Math.min(most, Math.round(value)));
  for (const [index, { label, bottom, top, width, advance, vector }] of templates.entries()) {
    let at = bytes.writeUInt16LE(label, index * RECORD);
    for (const length of [bottom, top, width, advance]) at = bytes.writeInt16LE(clamp(1000 * length, 32767) || 0, at);
    for (const value of vector) at = bytes.writeInt8(clamp(VECTOR_SCALE * value, 127), at);
  }
  return bytes;
}

function storedCosine(vector: Float32Array, signed: Int8Array, from: number): number {
  let total = 0;
  for (let step = 0; step < DIMENSIONS; step++) total += vector[step] * signed[from + step];
  return total / VECTOR_SCALE;
}

/** The greatest cosine with a template of the labels from `first` up to `end`, without unpacking any; -Infinity if none. */
export function nearestStored(bytes: Buffer, { vector }: Look, first: number, end: number): number {
  const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  let best = -Infinity;
  for (let at = 0, last = bytes.length - RECORD; at <= last; at += RECORD) {
    const label = bytes[at] | (bytes[at + 1] << 8);
    if (label >= end) break;
    if (label >= first) best = Math.max(best, 0, storedCosine(vector, signed, at + HEAD));
  }
  return best;
}

/** The start of the bytes, with the templates of the first `labels` labels. They are stored by rising label. */
export function firstLabels(bytes: Buffer, labels: number): Buffer {
  let end = 0;
  while (end < bytes.length && bytes.readUInt16LE(end) < labels) end += RECORD;
  return bytes.subarray(0, end);
}

export function unpackTemplates(bytes: Buffer): Template[] {
  const count = Math.floor(bytes.length / RECORD);
  const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const vectors = new Float32Array(count * DIMENSIONS);
  return Array.from({ length: count }, (_, index) => {
    const at = index * RECORD;
    const vector = vectors.subarray(index * DIMENSIONS, (index + 1) * DIMENSIONS);
    for (let step = 0; step < DIMENSIONS; step++) vector[step] = signed[at + HEAD + step] / VECTOR_SCALE;
    const length = (field: number): number => bytes.readInt16LE(at + 2 * field) / 1000;
    return {
      label: bytes.readUInt16LE(at),
      bottom: length(1),
      top: length(2),
      width: length(3),
      advance: length(4),
      vector,
    };
  });
}
