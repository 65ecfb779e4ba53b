import { machine } from "#machine";
import type { Thread } from "../../base/threads/thread.ts";
import { PdfFile } from "./file.ts";
import type { Pdf } from "./open.ts";
import { readPages, withoutOcrLayers } from "./pages.ts";

/** The objects and pages of a PDF: all that a thread needs of it. */
export type PdfPages = Pick<Pdf, "file" | "pages">;

/** Does one thread's share of a job. The page indices rise. */
export type PageTask<Input, Part> = (pdf: PdfPages, indices: Iterable<number>, input: Input) => Part | Promise<Part>;

/** Fewer pages than this for each thread, and starting it costs more than it saves. */
const PAGES_A_THREAD = 150;
const LONG_JOB_PAGES = 3000;
const CHUNK = 8;

/** Threads that stay on from one job to the next on the same PDF, and so can keep what they have read. */
export class Team {
  readonly threads: Thread[] = [];

  close(): void {
    for (const thread of this.threads.splice(0)) thread.close();
  }
}

/** In a thread, the PDF that it was last given. */
let opened: PdfPages;

interface Share<Input> {
  /** Left out for a thread that has them already. */
  bytes: Uint8Array | undefined;
  withoutOcrLayer: boolean | undefined;
  indices: readonly number[];
  /** How many of the indices have been taken, by any thread. */
  taken: Int32Array;
  input: Input;
}

function* take({ indices, taken }: Share<unknown>): Generator<number> {
  for (let at = Atomics.add(taken, 0, CHUNK); at < indices.length; at = Atomics.add(taken, 0, CHUNK)) {
    yield* indices.slice(at, at + CHUNK);
  }
}

/** The other end of `sharePages`, for scripts/worker.ts. */
export function asThreadTask<Input, Part>(task: PageTask<Input, Part>): (share: Share<Input>) => Part | Promise<Part> {
  return (share) => {
    const file = share.bytes && new PdfFile(share.bytes);
    if (file) opened = withoutOcrLayers({ file, pages: readPages(file.catalog) }, share.withoutOcrLayer);
    return task(opened, take(share), share.input);
  };
}

/** Shares pages out between this thread and others, which know `task` as `name`, and returns each one's part. */
export async function sharePages<Input, Part>(
  name: string,
  task: PageTask<Input, Part>,
  job: { pdf: PdfPages; indices: readonly number[]; input: Input; jobs?: number; team?: Team },
): Promise<Part[]> {
  const { pdf, indices, input, team = new Team() } = job;
  const cores = job.jobs ?? machine.cores();
  // V8's optimiser keeps a core busy for each thread that starts, so a second on two cores pays only in a long job.
  const isCramped = cores === 2 && machine.cores() <= 2 && indices.length < LONG_JOB_PAGES;
  const count = isCramped ? 1 : Math.min(cores, Math.floor(indices.length / PAGES_A_THREAD));
  if (count < 2) return [await task(pdf, indices, input)];
  const { Thread } = await import("../../base/threads/thread.ts");
  const { threads } = team;
  const bytes = threads.length > 0 ? undefined : new Uint8Array(new SharedArrayBuffer(pdf.file.bytes.length));
  while (bytes && threads.length < count - 1) threads.push(new Thread());
  bytes?.set(pdf.file.bytes);
  const [{ withoutOcrLayer }] = pdf.pages;
  const share: Share<Input> = {
    bytes,
    withoutOcrLayer,
    indices,
    taken: new Int32Array(new SharedArrayBuffer(4)),
    input,
  };
  try {
    const others = threads.map((thread) => thread.call<Part>(name, share));
    return await Promise.all([(async () => task(pdf, take(share), input))(), ...others]);
  } finally {
    if (!job.team) team.close();
  }
}
