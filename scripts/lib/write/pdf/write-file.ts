// Writes a revised PDF whole (ISO 32000-2 §7.5). An update at its end would carry every old content stream along,
// and saving through mupdf would round each number to single precision, which can move a pixel.

import { type PdfRef, PdfStream, type PdfValue } from "../../read/pdf/objects.ts";
import { latin1 } from "../../read/pdf/text-string.ts";
import { dictOf, type Entries, type Revision, streamOf } from "./revision.ts";
import { writeValue } from "./syntax.ts";

const OBJECTS_A_STREAM = 200;

/** A row of a cross-reference stream (§7.5.8.3): free, at an offset, or at an index in an object stream. */
type Row = [type: 0 | 1 | 2, place: number, index: number];
const FREE: Row = [0, 0, 0xffff];

class FileWriter {
  private readonly revision: Revision;
  /** The input has a cross-reference stream, so its readers know object streams too. */
  private readonly compact: boolean;
  private readonly chunks: Uint8Array[] = [];
  private readonly rows: Row[] = [];
  /** The objects reached so far, each with its number in the output. Old objects keep theirs. */
  private readonly numbers = new Map<number, number>();
  private packed: { number: number; body: string }[] = [];
  private length = 0;
  private size: number;

  constructor(revision: Revision) {
    this.revision = revision;
    this.compact = revision.file.trailer instanceof PdfStream;
    this.size = (revision.file.objectNumbers().at(-1) ?? 0) + 1;
  }

  write(): Uint8Array {
    const { bytes, trailer } = this.revision.file;
    const version = /%PDF-(\d\.\d)/.exec(latin1(bytes.subarray(0, 1032)))?.[1] ?? "1.7";
    this.put(`%PDF-${version}\n%\xe2\xe3\xcf\xd3\n`);
    const kept = Object.fromEntries(["Root", "Info", "ID", "Encrypt"].map((key) => [key, trailer.entries.get(key)]));
    this.spell(dictOf(kept));
    // Writing an object reaches those that it refers to, which the loop then comes to.
    for (const [old, number] of this.numbers) this.putObject(number, this.revision.object(old));
    this.putObjectStream();
    const start = this.length;
    if (this.compact) this.putCrossReferenceStream(kept);
    else this.putCrossReferenceTable(kept);
    this.put(`startxref\n${start}\n%%EOF\n`);
    return Buffer.concat(this.chunks, this.length);
  }

  private spell(value: PdfValue): string {
    return writeValue(value, ({ number }: PdfRef) => {
      if (!this.numbers.has(number)) {
        if (this.revision.object(number) === null) return "null";
        this.numbers.set(number, number < 0 ? this.size++ : number);
      }
      return `${this.numbers.get(number)} 0 R`;
    });
  }

  private put(data: string | Uint8Array): void {
    this.chunks.push(typeof data === "string" ? Buffer.from(data, "latin1") : data);
    this.length += data.length;
  }

  private putObject(number: number, value: PdfValue): void {
    this.rows[number] = [1, this.length, 0];
    if (value instanceof PdfStream) {
      this.put(`${number} 0 obj\n${this.spell(dictOf({ Length: value.raw.length }, value))}\nstream\n`);
      this.put(value.raw);
      this.put("\nendstream\nendobj\n");
    } else if (!this.compact) this.put(`${number} 0 obj\n${this.spell(value)}\nendobj\n`);
    else if (this.packed.push({ number, body: this.spell(value) }) === OBJECTS_A_STREAM) this.putObjectStream();
  }

  /** §7.5.7 */
  private putObjectStream(): void {
    if (this.packed.length === 0) return;
    const container = this.size++;
    let header = "";
    let bodies = "";
    for (const [index, { number, body }] of this.packed.entries()) {
      this.rows[number] = [2, container, index];
      header += `${number} ${bodies.length} `;
      bodies += `${body}\n`;
    }
    const entries = { Type: "ObjStm", N: this.packed.length, First: header.length };
    this.putObject(container, streamOf(Buffer.from(header + bodies, "latin1"), entries));
    this.packed = [];
  }

  /** The rows in use, after that of object 0, as runs of consecutive numbers. */
  private subsections(): { first: number; rows: Row[] }[] {
    const subsections = [{ first: 0, rows: [FREE] }];
    this.rows.forEach((row, number) => {
      const { first, rows } = subsections[subsections.length - 1];
      const gap = number - first - rows.length;
      // A table that has never been updated has one subsection (§7.5.4), but a stray huge number must not fill the disk.
      if (gap > 100_000) subsections.push({ first: number, rows: [row] });
      else for (let at = 0; at <= gap; at++) rows.push(at < gap ? FREE : row);
    });
    return subsections;
  }

  /** §7.5.4 */
  private putCrossReferenceTable(trailer: Entries): void {
    let table = "xref\n";
    for (const { first, rows } of this.subsections()) {
      table += `${first} ${rows.length}\n`;
      for (const [type, place] of rows)
        table += `${String(place).padStart(10, "0")} ${type ? "00000 n" : "65535 f"} \n`;
    }
    this.put(`${table}trailer\n${this.spell(dictOf({ ...trailer, Size: this.rows.length }))}\n`);
  }

  /** §7.5.8 */
  private putCrossReferenceStream(trailer: Entries): void {
    const number = this.size++;
    this.rows[number] = [1, this.length, 0];
    const subsections = this.subsections();
    const all = subsections.flatMap(({ rows }) => rows);
    const data = Buffer.alloc(8 * all.length);
    for (const [at, [type, place, index]] of all.entries()) {
      data.writeUInt16BE(index, data.writeUIntBE(place, data.writeUInt8(type, 8 * at), 5));
    }
    const Index = subsections.flatMap(({ first, rows }) => [first, rows.length]);
    this.putObject(number, streamOf(data, { ...trailer, Type: "XRef", Size: this.size, W: [1, 5, 2], Index }));
  }
}

/** The file with the revision made, and without the objects that nothing refers to any longer. */
export function writeFile(revision: Revision): Uint8Array {
  return new FileWriter(revision).write();
}
