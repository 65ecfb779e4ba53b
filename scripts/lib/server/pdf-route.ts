// pdf-parser's /v1/extract-adaptive. Each request runs the command in a process of its own, which ends with the request.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { type Exchange, readParameters } from "./exchange.ts";
import { HttpError } from "./guard.ts";
import { commandFor } from "./pdf-request.ts";
import { entryArguments } from "./workers.ts";

const LONGEST_MESSAGE = 2000;

/** The status line waits for the first output, so that a file that cannot be opened gets an error status. */
async function streamCommand(
  { response, services, gone }: Exchange,
  args: string[],
  type: string,
  hidden: string[],
): Promise<void> {
  const seconds = services.limits.pdf_seconds;
  const child = spawn(process.execPath, [...entryArguments("glyphmend"), "extract-adaptive", ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, PASSWORD_FILE: undefined }, // The owner's passwords are not for clients to use.
    detached: true, // A group of its own, so that its OCR processes end with it.
  });
  let late = false;
  let errors = "";
  const stop = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    child.stdout.destroy();
  };
  const timer = setTimeout(() => {
    late = true;
    stop();
  }, seconds * 1000);
  gone.addEventListener("abort", stop);
  child.stderr.setEncoding("utf8").on("data", (text) => {
    errors = (errors + text).slice(0, LONGEST_MESSAGE);
  });
  child.stdout.once("data", () => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }));
  child.stdout.pipe(response, { end: false });
  const [status] = await once(child, "close").finally(() => clearTimeout(timer));
  if (late) throw new HttpError(503, `The job took longer than the limit of ${seconds} seconds. Ask for fewer pages.`);
  if (status === 0) return void response.end();
  const message = hidden.reduce((text, folder) => text.replaceAll(folder + sep, ""), errors.split("\n\n")[0]);
  throw new HttpError(status === 2 ? 400 : 422, message.replace(/^glyphmend: /gm, "").trim() || "The job was stopped.");
}

export function pdfRoute(exchange: Exchange): Promise<void> {
  const { root, limits, pdfQueue } = exchange.services;
  // The body is read only when its turn comes, so waiting uploads take no memory.
  return pdfQueue.run(exchange.gone, async () => {
    const parameters = await readParameters(exchange, limits.pdf_bytes);
    const scratch = await mkdtemp(join(tmpdir(), "glyphmend-serve-"));
    try {
      const { args, type } = await commandFor(parameters, root, scratch);
      exchange.gone.throwIfAborted();
      await streamCommand(exchange, args, type, [scratch, root]);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}
