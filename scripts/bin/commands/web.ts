// Prints the RDF or main text of one saved page.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { readContexts } from "../../lib/web/rdf/contexts.ts";
import { titledText } from "../../lib/web/rdf/extract.ts";
import { extractFile } from "../../lib/web/rdf/file.ts";
import { FORMAT_NAMES, findFormat, serialise } from "../../lib/web/rdf/formats.ts";
import { parseExtractors } from "../../lib/web/rdf/options.ts";

export const usage = `Usage: glyphmend web FILE [options]

Prints the RDFa, Microdata, JSON-LD and main text of a saved HTML page as RDF.

  --base IRI       The page's URL (default: where it was saved from, else its canonical link)
  --format FORMAT  ${FORMAT_NAMES.join(", ")} (default: nquads),
                   or text or markdown for the main text alone
  --no-title       Leave the title out of the text
  --only NAMES     Some of rdfa, microdata, jsonld and content, separated by commas
  --no-filters     Give just what the W3C specifications do, and fail on a broken script
  --contexts FILE  More JSON-LD contexts, as TOML lines of "URL" = "FILE"`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      base: { type: "string" },
      format: { type: "string", default: "nquads" },
      only: { type: "string", multiple: true },
      "no-filters": { type: "boolean" },
      "no-title": { type: "boolean" },
      contexts: { type: "string" },
    },
  });
  if (positionals.length !== 1) throw new UsageError("name one HTML file.");
  const [file] = positionals;
  const format = findFormat(values.format);
  const markdown = /^(markdown|md)$/i.test(values.format);
  if (!format && !markdown && values.format !== "text") throw new UsageError(`there is no format "${values.format}".`);
  const only = values.only && parseExtractors(values.only);
  if (!format && only?.some((name) => name !== "content"))
    throw new UsageError(`--format ${values.format} prints only content.`);
  if (values["no-title"] && values.format !== "text") throw new UsageError("--no-title is for --format text.");

  const extraction = await extractFile(file, {
    base: values.base,
    path: basename(file),
    extractors: format ? only : ["content"],
    markdown,
    filters: !values["no-filters"],
    contexts: values.contexts ? readContexts(values.contexts) : undefined,
  });
  const { quads, content = "", problems, complete } = extraction;
  const report = (problem: string): void => console.error(`glyphmend: ${file}: ${problem}`);
  for (const problem of problems) report(problem);
  if (format) process.stdout.write(await serialise(quads, format, { report }));
  else process.stdout.write(extraction.markdown ?? (values["no-title"] ? content : titledText(extraction)));
  return values["no-filters"] && !complete ? 1 : 0;
}
