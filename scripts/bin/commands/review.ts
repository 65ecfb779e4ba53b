import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { codeOf, InputError, UsageError } from "../../lib/base/errors.ts";
import { allProblems } from "../../lib/maps/manual.ts";
import { INPUT } from "../../lib/run/build/folders.ts";
import { MadeCorpus } from "../../lib/run/build/made-corpus.ts";
import { mendOptions } from "../../lib/run/cli/mend-flags.ts";
import { ask } from "../../lib/run/review/question-page.ts";
import { Queue } from "../../lib/run/review/queue.ts";
import { parseInteger } from "../../lib/web/rdf/options.ts";

export const usage = `Usage: glyphmend review [DIR] [options]

Serves the review pages of a work directory on loopback, with editing. Run make there first.

  --queue                Print the questions as JSON Lines, the best first, and serve nothing
  --port N               A free one by default
  --password-file FILE   For showing the pages of encrypted PDFs (or PASSWORD_FILE)`;

async function printQueue(corpus: MadeCorpus): Promise<number> {
  const problems = allProblems(corpus.manual);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  for (const { font, key, entry, expected, words, document: id } of await new Queue().questions(corpus)) {
    const document = await corpus.open(id);
    const asked =
      document &&
      ask(
        document,
        document.survey.fonts.findIndex((each) => each.id === font),
        key,
      );
    const worth = { expected: Math.round(expected * 100) / 100, words };
    console.log(
      JSON.stringify({
        map: `${font}.toml`,
        key,
        ...entry,
        ...worth,
        document: document?.input.file,
        candidates: asked?.candidates,
      }),
    );
  }
  return 0;
}

async function serve(corpus: MadeCorpus, port: number, passwords: readonly string[]): Promise<number> {
  const [{ Bench }, { reviewServer }] = await Promise.all([
    import("../../lib/run/review/bench.ts"),
    import("../../lib/run/review/server.ts"),
  ]);
  const server = reviewServer(new Bench(corpus, passwords)).listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    throw codeOf(error) === "EADDRINUSE"
      ? new InputError(`port ${port} is in use. Choose another with --port.`)
      : error;
  }
  console.log(`Review at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  console.log("Answers are saved to maps/manual/ at once. Stop with Ctrl-C, then run make.");
  await once(server, "close");
  return 0;
}

export async function run(args: string[]): Promise<number> {
  const options = {
    queue: { type: "boolean" },
    port: { type: "string", default: "0" },
    "password-file": { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [folder = ".", ...extra] = positionals;
  if (extra.length > 0) throw new UsageError("name one work directory.");
  const port = parseInteger("--port", values.port, 0, 65535);
  if (!existsSync(join(folder, INPUT)))
    throw new InputError(`${folder}: this is not a work directory. Name one, or run the command in one.`);
  const { passwords = [] } = await mendOptions(values);
  process.chdir(folder);
  const corpus = await MadeCorpus.current();
  if (corpus.documents.length === 0)
    throw new InputError('there is nothing to review here yet. Run "make" in the work directory first.');
  return values.queue ? printQueue(corpus) : serve(corpus, port, passwords);
}
