import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { Session } from "../../lib/run/pipe/session.ts";

export const usage = `Usage: glyphmend pipe

Answers requests, one JSON object a line, on standard input and output, until the input ends.
The Python client runs this. docs/python.md describes the protocol, for use from any language.`;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const session = new Session();
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === "") continue;
    if (!process.stdout.write(`${JSON.stringify(await session.answer(line))}\n`)) await once(process.stdout, "drain");
  }
  return 0;
}
