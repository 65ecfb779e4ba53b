import type { SourceRun } from "./types.ts";

/** Builds a text together with the runs that say where each of its bytes comes from. */
export class MappedText<Key extends string> {
  text = "";
  bytes = 0;
  readonly runs: SourceRun<Key>[] = [];
  private readonly key: Key;

  constructor(key: Key) {
    this.key = key;
  }

  /** `text` is the start, or all, of the text of the record `id`; with null it is put in. */
  add(text: string, id: string | null): void {
    if (text === "") return;
    const length = Buffer.byteLength(text);
    const run = {
      text_start_byte: this.bytes,
      text_end_byte: this.bytes + length,
      source_start_byte: id === null ? null : 0,
      source_end_byte: id === null ? null : length,
    } as SourceRun<Key>;
    (run as Record<Key, string | null>)[this.key] = id;
    this.runs.push(run);
    this.text += text;
    this.bytes += length;
  }
}
