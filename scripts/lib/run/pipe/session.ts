// The methods of `glyphmend pipe`, over what one client holds open.

import { InputError, LimitError, messageOf, naming, PasswordError, UsageError } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import { readFoundSource, sourceBeside } from "../cli/source-file.ts";
import { checkedPages, openCalled, type PdfOptions, withDefaults } from "../library/call.ts";
import { HeldPdf } from "./held-pdf.ts";

/** A file by its path, or its content in base64. */
interface Given {
  path?: string;
  bytes?: string;
}

interface Request extends Given {
  method: string;
  /** Of an open PDF, or of a stream of records. */
  handle: number;
  /** Handles that the client has finished with. */
  release?: number[];
  pages?: number[];
  /** As the library's function of that job takes them. */
  options?: object;
}

type Reply = { result: object } | { error: { kind: string; message: string } };

class PageError extends InputError {}

const KINDS = [
  [UsageError, "usage"],
  [PasswordError, "password"],
  [PageError, "page"],
  [LimitError, "limit"],
  [InputError, "input"],
] as const;

/** Records in one reply. */
const BATCH = 500;

const library = (): Promise<typeof import("../library/index.ts")> => import("../library/index.ts");

function bytesOf({ path, bytes }: Given): Uint8Array {
  if (typeof (path ?? bytes) !== "string") throw new UsageError('give the file as "path" or as "bytes".');
  return path === undefined ? Buffer.from(bytes ?? "", "base64") : readInput(path);
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** What can be asked of an open PDF. `options` has the PDF's own, the request's, and its pages. */
const OF_A_PDF: Record<
  string,
  (held: HeldPdf, options: PdfOptions & { pages: number[] }, request: Request) => Promise<object>
> = {
  text: (held, { pages }) => held.text(pages),
  bounds: (held, { pages }) => held.bounds(pages[0]),
  async page({ pdf }, { pages }) {
    const { width, height, rotation } = pdf.pages[pages[0]];
    return { width, height, rotation };
  },
  report: async ({ bytes }, options) => ({ report: (await (await library()).extractText(bytes, options)).report }),
  chunks: async ({ bytes }, options) => (await library()).extractChunks(bytes, options),
  async markdown({ bytes }, options) {
    const { images, ...rest } = await (await library()).extractMarkdown(bytes, options);
    return { ...rest, images: Object.fromEntries(images.map((image) => [image.name, base64(image.bytes)])) };
  },
  async fix({ bytes }, options) {
    const repair = await (await library()).fixPdf(bytes, options);
    return { ...repair, bytes: base64(repair.bytes) };
  },
  async map_xml({ bytes, options: own }, options, request) {
    const source = { name: request.path ?? "the XML", bytes: bytesOf(request) };
    // The XML is evidence too, so the PDF is mended anew.
    const anew = { ...own, ...options, findInCorpus: undefined };
    return (await library()).mapXml(source, { name: "the PDF", bytes }, anew);
  },
};

export class Session {
  private readonly pdfs = new Map<number, HeldPdf>();
  private readonly streams = new Map<number, AsyncGenerator<object>>();
  private handles = 0;

  /** Never throws: a request that fails gets an error, and the next is served. */
  async answer(line: string): Promise<Reply> {
    try {
      const request: Request = JSON.parse(line);
      for (const handle of request.release ?? []) {
        await this.streams.get(handle)?.return(undefined);
        this.streams.delete(handle);
        this.pdfs.delete(handle);
      }
      return { result: await this.run(request) };
    } catch (error) {
      const kind =
        KINDS.find(([type]) => error instanceof type)?.[1] ?? (error instanceof SyntaxError ? "usage" : "internal");
      return { error: { kind, message: messageOf(error) } };
    }
  }

  private async run(request: Request): Promise<object> {
    const { method, handle } = request;
    if (method === "open") return this.open(request);
    if (method === "next") return this.next(handle);
    const held = this.pdfs.get(handle);
    if (method !== "records" && !Object.hasOwn(OF_A_PDF, method))
      throw new UsageError(`there is no method "${method}".`);
    if (!held) throw new UsageError('that PDF is not open. Call "open" first.');
    const options = { ...held.options, ...request.options, pages: this.pagesOf(held, request) };
    if (method !== "records") return OF_A_PDF[method](held, options, request);
    this.streams.set(++this.handles, (await library()).streamPdfDocument(held.bytes, options));
    return { handle: this.handles };
  }

  private pagesOf({ pdf }: HeldPdf, { pages }: Request): number[] {
    try {
      return checkedPages(pdf, pages);
    } catch (error) {
      throw new PageError(messageOf(error));
    }
  }

  private async open(request: Request): Promise<object> {
    const { path } = request;
    const bytes = bytesOf(request);
    const { sourceText, notes } = await readFoundSource(path && sourceBeside(path));
    const options = await withDefaults({ sourceText, ...request.options });
    const { pdf } = await naming(path ?? "the PDF", () => openCalled(bytes, options));
    this.pdfs.set(++this.handles, new HeldPdf(pdf, bytes, options));
    const warnings = notes.map((message) => ({ code: "source_text", message }));
    return { handle: this.handles, page_count: pdf.pages.length, encrypted: pdf.encryption !== undefined, warnings };
  }

  /** No records mean that the stream has ended. */
  private async next(handle: number): Promise<object> {
    const stream = this.streams.get(handle);
    if (!stream) throw new UsageError('those records are not open. Call "records" first.');
    const records: object[] = [];
    while (records.length < BATCH) {
      const { done, value } = await stream.next();
      if (done) break;
      records.push(value);
    }
    return { records };
  }
}
