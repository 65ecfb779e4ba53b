import { machine } from "#machine";
import type { ScratchFile } from "../../base/machine/types.ts";

const IN_MEMORY = 64 * 2 ** 20;

/** Holds pieces of output under keys: the first in memory, and the rest in a temporary file. */
export class Spool<Key> {
  private readonly pieces = new Map<Key, (Buffer | { position: number; length: number })[]>();
  private held = 0;
  private stored = 0;
  private file: ScratchFile | undefined;

  add(key: Key, bytes: Buffer): void {
    this.held += bytes.length;
    // A copy, since the bytes may be a small part of their buffer.
    const piece = this.held <= IN_MEMORY ? Buffer.from(bytes) : this.store(bytes);
    this.pieces.getOrInsert(key, []).push(piece);
  }

  *read(key: Key): Generator<Buffer> {
    for (const piece of this.pieces.get(key) ?? []) {
      yield "position" in piece ? (this.file as ScratchFile).read(piece.position, piece.length) : piece;
    }
  }

  [Symbol.dispose](): void {
    this.file?.[Symbol.dispose]();
  }

  private store(bytes: Buffer): { position: number; length: number } {
    this.file ??= machine.files.scratchFile();
    this.file.append(bytes);
    this.stored += bytes.length;
    return { position: this.stored - bytes.length, length: bytes.length };
  }
}
