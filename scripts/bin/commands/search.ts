import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { transformBox } from "../../lib/base/geometry/box.ts";
import { invert } from "../../lib/base/geometry/matrix.ts";
import { mendPdf } from "../../lib/mend/mend.ts";
import { INPUT_FLAGS, INPUT_USAGE, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { OCR_FLAGS, OCR_USAGE, ocrSettings } from "../../lib/run/cli/ocr-flags.ts";
import { warn, writeOutput } from "../../lib/run/cli/output.ts";
import { FORMAT_FLAGS, isJson } from "../../lib/run/cli/report.ts";
import { byPage, readScans } from "../../lib/scans/scans.ts";
import { Analyser } from "../../lib/structure/blocks/analyse.ts";
import { surroundingsOf } from "../../lib/structure/blocks/surroundings.ts";
import { roundedBox } from "../../lib/write/records/envelope.ts";
import { damageOn, glyphWarnings, scanWarnings } from "../../lib/write/report/warnings.ts";
import { patternOf, searchPage } from "../../lib/write/search.ts";

export const usage = `Usage: glyphmend search [OPTIONS] QUERY FILE

Finds a phrase in a PDF's repaired text, whatever its case, spaces, quotes, hyphens, ligatures and line ends.

  -f, --format text|json   One hit a line, either way
${INPUT_USAGE}
${OCR_USAGE}`;

const LONGEST_QUERY = 1000;

export async function run(args: string[]): Promise<number> {
  const options = { ...INPUT_FLAGS, ...OCR_FLAGS, ...FORMAT_FLAGS };
  const {
    values: flags,
    positionals: [query = "", ...files],
  } = parseArgs({ args, options, allowPositionals: true });
  const pattern = query.length <= LONGEST_QUERY ? patternOf(query) : undefined;
  if (!pattern)
    throw new UsageError(`the query is empty or too long. Give a phrase of up to ${LONGEST_QUERY} characters.`);
  const [file, json] = [onlyFile(files), isJson(flags, false)];
  await withInput(file, flags, async (input) => {
    const { pages } = input.options;
    const document = await mendPdf(input.pdf, input.options);
    const scans = await readScans(document, ocrSettings(flags, input), pages);
    const [analyser, surroundings, scanned] = [
      new Analyser(input.pdf, document.reader),
      surroundingsOf(document),
      byPage(scans),
    ];
    const lines = pages.flatMap((page) => {
      const { framed, blocks } = analyser.analyse(page, surroundings(page), scanned.get(page) ?? []);
      return searchPage(pattern, framed, blocks).map(({ box, ...hit }) => {
        const bbox = roundedBox(transformBox(invert(input.pdf.pages[page].toDisplay), box));
        if (json) return `${JSON.stringify({ page: page + 1, page_index: page, bbox, ...hit })}\n`;
        return `Page ${page + 1} [${hit.source}, offset ${hit.offset}, box ${Object.values(bbox).join(" ")}]: ${hit.context}\n`;
      });
    });
    await writeOutput(file, flags, [lines.join("")]);
    const damage = pages.flatMap((page) => damageOn(page, document.survey.pages[page].problems));
    const gaps = [...damage, ...scanWarnings(scans), ...glyphWarnings(document, pages)];
    warn(file, [
      ...gaps.map(({ message }) => `the search is partial: ${message}`),
      ...(lines.length > 0 ? [] : ["no match."]),
    ]);
  });
  return 0;
}
