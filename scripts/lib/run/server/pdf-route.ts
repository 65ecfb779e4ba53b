// The routes that read a PDF: pdf-parser's /v1/extract-adaptive, and those for text, Markdown, chunks and a repaired copy.
import { once } from "node:events";
import { sep } from "node:path";
import { InputError } from "../../base/errors.ts";
import { problemHeaders, type Route, readParameters } from "./exchange.ts";
import { type PdfOutput, pdfJobFor } from "./pdf-request.ts";

const LONGEST_MESSAGE = 2000;

const JSON_LINES = "application/x-ndjson; charset=utf-8";
const MEDIA_TYPES: Record<PdfOutput, string> = {
  records: JSON_LINES,
  text: "text/plain; charset=utf-8",
  markdown: "text/markdown; charset=utf-8",
  chunks: JSON_LINES,
  pdf: "application/pdf",
};

export function pdfRoute(output: PdfOutput): Route {
  return (exchange) => {
    const { response, services, gone } = exchange;
    const { root, limits, pdfQueue, pdfWorkers } = services;
    // A client is not told where its files lie.
    const withoutRoot = (message: string): string => message.replaceAll(root + sep, "").slice(0, LONGEST_MESSAGE);
    // The status line waits for the first piece, so that a file that cannot be opened gets an error status.
    const relay = async (piece: string | Uint8Array, stopped: AbortSignal): Promise<void> => {
      if (piece.length > 0 && !response.write(piece)) await once(response, "drain", { signal: stopped });
    };
    // The body is read only when its turn comes, so waiting uploads take no memory.
    return pdfQueue.run(gone, async () => {
      try {
        const job = await pdfJobFor(output, await readParameters(exchange, limits.pdf_bytes), root);
        const isOneValue = job.format.endsWith("json");
        response.setHeader("content-type", isOneValue ? "application/json; charset=utf-8" : MEDIA_TYPES[output]);
        const { body, problems } = await pdfWorkers.run("pdf", job, limits.pdf_seconds, gone, relay);
        if (!response.headersSent) response.writeHead(200, problemHeaders(problems.map(withoutRoot)));
        response.end(body);
      } catch (error) {
        if (error instanceof InputError) error.message = withoutRoot(error.message);
        throw error;
      }
    });
  };
}
