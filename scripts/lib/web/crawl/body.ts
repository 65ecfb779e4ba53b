// An answer's body: read within a limit, decompressed, and checked for being whole.
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliDecompress, inflateRaw, unzip, zstdDecompress } from "node:zlib";
import { codeOf, LimitError } from "../../base/errors.ts";
import { cutShort } from "./fetch-error.ts";

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

/** RFC 9110 §8.4.1. Unlike those of `fetch`, these fail on a stream that ends early. */
const DECODERS = new Map<string, Decoder>([
  ["gzip", promisify(unzip)],
  ["x-gzip", promisify(unzip)],
  // Some servers leave out the zlib header, whose low bits are 8.
  ["deflate", (bytes, options) => promisify((bytes[0] & 0xf) === 8 ? unzip : inflateRaw)(bytes, options)],
  ["br", promisify(brotliDecompress)],
  ["zstd", promisify(zstdDecompress)],
]);
export const ACCEPTED_ENCODINGS = "gzip, br";

/** ISO 32000-2 §7.5.2 puts the header first, and readers look this far for it. */
export const HEAD_BYTES = 1024;

/** Elements that pages nest their text in, and that authors close. */
const CONTAINERS = ["html", "body", "main", "article", "section", "div", "table", "script"];

export function tooLarge(limit: number): LimitError {
  return new LimitError(`it is larger than the limit of ${limit} bytes.`);
}

function decodersOf({ headers }: IncomingMessage): Decoder[] {
  const codings = headers["content-encoding"]?.toLowerCase().split(",") ?? [];
  return codings.flatMap((coding) => DECODERS.get(coding.trim()) ?? []).reverse();
}

/** A body longer than `limit` is refused, unless its start `isEnough`. That start is then all that is read. */
export async function readBody(
  response: IncomingMessage,
  limit: number,
  isEnough: (head: Buffer, length: number) => boolean,
): Promise<Buffer> {
  const decoders = decodersOf(response);
  const chunks: Buffer[] = [];
  let head = Buffer.alloc(0);
  let length = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    length += chunk.length;
    if (head.length < HEAD_BYTES) head = Buffer.concat(chunks);
    if (decoders.length === 0 && head.length >= HEAD_BYTES && isEnough(head, length)) break;
    if (length > limit) throw tooLarge(limit);
  }
  let body: Buffer = Buffer.concat(chunks);
  for (const decode of length > 0 ? decoders : []) {
    body = await decode(body, { maxOutputLength: limit }).catch((error) => {
      throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge(limit) : cutShort();
    });
  }
  return body;
}

/** A PDF ends with `%%EOF` (§7.5.5). Objects after the last one are an update, or a linearised file, that was cut. */
export function isWholePdf(pdf: Buffer): boolean {
  const end = pdf.lastIndexOf("%%EOF");
  return end >= 0 && !/\s(\d+\s+\d+\s+obj|xref)\b/.test(pdf.toString("latin1", end, end + HEAD_BYTES));
}

/**
 * An answer with no length, chunks or compression ends where its connection does (RFC 9112 §6.3), so only the
 * markup can show a cut.
 */
export function isWholePage(response: IncomingMessage, page: Buffer): boolean {
  const { headers } = response;
  if (headers["content-length"] || headers["transfer-encoding"] || decodersOf(response).length > 0) return true;
  const html = page.toString("latin1").toLowerCase();
  if (/<\/(body|html)\s*>/.test(html.slice(-HEAD_BYTES))) return true;
  const count = (tag: string): number => html.match(new RegExp(`<${tag}[\\s>]`, "g"))?.length ?? 0;
  const endsInTag = html.lastIndexOf("<") > html.lastIndexOf(">");
  return !endsInTag && CONTAINERS.every((name) => count(name) <= count(`/${name}`));
}
