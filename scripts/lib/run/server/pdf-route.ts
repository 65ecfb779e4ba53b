// pdf-parser's /v1/extract-adaptive.
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import type { Readable } from "node:stream";
import { type Exchange, readParameters } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { commandFor, END_OF_RECORDS, PDF_FORMATS } from "./pdf-request.ts";

const LONGEST_MESSAGE = 2000;

/** The status line waits for the first output, so that a file that cannot be opened gets an error status. */
async function relay(printed: Readable, response: ServerResponse, stopped: AbortSignal): Promise<void> {
  for await (const chunk of printed.iterator({ destroyOnReturn: false })) {
    const isLast = chunk.at(-1) === END_OF_RECORDS;
    const records = isLast ? chunk.subarray(0, -1) : chunk;
    if (records.length > 0 && !response.write(records)) await once(response, "drain", { signal: stopped });
    if (isLast) return;
  }
}

export function pdfRoute(exchange: Exchange): Promise<void> {
  const { response, services, gone } = exchange;
  const { root, limits, pdfQueue, pdfWorkers } = services;
  // The body is read only when its turn comes, so waiting uploads take no memory.
  return pdfQueue.run(gone, async () => {
    const parameters = await readParameters(exchange, limits.pdf_bytes);
    const scratch = await mkdtemp(join(tmpdir(), "glyphmend-serve-"));
    try {
      const command = await commandFor(parameters, root, scratch);
      response.setHeader("content-type", `${PDF_FORMATS[command.flags.format]}; charset=utf-8`);
      await pdfWorkers.run("records", command, limits.pdf_seconds, gone, (printed, stopped) =>
        relay(printed, response, stopped),
      );
      response.end();
    } catch (error) {
      // A client is not told where its files lie.
      if (error instanceof HttpError)
        error.message = error.message
          .replaceAll(scratch + sep, "")
          .replaceAll(root + sep, "")
          .slice(0, LONGEST_MESSAGE);
      throw error;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}
