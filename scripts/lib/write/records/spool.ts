import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const IN_MEMORY = 64 * 2 ** 20;

/** Holds pieces of output under keys: the first in memory, and the rest in a temporary file. */
export class Spool<Key> {
  private readonly pieces = new Map<Key, (Buffer | { position: number; length: number })[]>();
  private held = 0;
  private stored = 0;
  private file: number | undefined;

  add(key: Key, bytes: Buffer): void {
    this.held += bytes.length;
    const piece = this.held <= IN_MEMORY ? bytes : this.store(bytes);
    if (!this.pieces.get(key)?.push(piece)) this.pieces.set(key, [piece]);
  }

  *read(key: Key): Generator<Buffer> {
    for (const piece of this.pieces.get(key) ?? []) {
      const bytes = "position" in piece ? Buffer.allocUnsafe(piece.length) : piece;
      if ("position" in piece) readSync(this.file as number, bytes, piece);
      yield bytes;
    }
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }

  private store(bytes: Buffer): { position: number; length: number } {
    if (this.file === undefined) {
      const folder = mkdtempSync(join(tmpdir(), "glyphmend-"));
      this.file = openSync(join(folder, "spool"), "a+");
      // Removed while open, it goes with the process however that ends.
      rmSync(folder, { recursive: true });
    }
    writeFileSync(this.file, bytes);
    this.stored += bytes.length;
    return { position: this.stored - bytes.length, length: bytes.length };
  }
}
