import { machine } from "#machine";
import { InputError } from "../../base/errors.ts";
import { listFiles, readText } from "../../base/files.ts";

const { basename, extname, join } = machine.path;

export interface Pair {
  source: string;
  pdf: string;
  /** The output's path within the output folder, without an extension. */
  name: string;
}

export interface PairOptions {
  /** The only extension to read as source text, without its dot. */
  extension: string | undefined;
  mapFile: string | undefined;
}

/** The first wins among files that differ only by extension. */
const SOURCE_EXTENSIONS = ["xml", "xhtml", "html"];

function stem(path: string): string {
  return path.slice(0, path.length - extname(path).length);
}

function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

function isFolder(path: string): boolean {
  const stats = machine.files.stat(path);
  if (!stats) throw new InputError(`${path}: no such file or folder. Check the path.`);
  return stats.isDirectory();
}

/** A folder's source texts by their relative paths without extension. */
function sourcesIn(folder: string, extension: string | undefined): Map<string, string> {
  const files = listFiles(folder);
  const extensions = extension ? [extension.replace(/^\./, "").toLowerCase()] : SOURCE_EXTENSIONS.toReversed();
  const sources = extensions.flatMap((wanted) => files.filter((file) => extensionOf(file) === wanted));
  return new Map(sources.map((file) => [stem(file).normalize(), join(folder, file)]));
}

/** A tab parts the two paths of a line. Without one, the spaces after the first file's extension do. */
function readMapFile(mapFile: string, sourceFolder: string, pdfFolder: string): Pair[] {
  const rows = readText(mapFile).split(/\r\n?|\n/);
  const pairs = rows.flatMap((row, index) => {
    const line = row.trim();
    if (line === "") return [];
    const paths = line.includes("\t")
      ? line.split(/ *\t\s*/)
      : (/^(.+?\.(?:xml|x?html?)) +(.+)$/i.exec(line) ?? /^(\S+) +(.+)$/.exec(line))?.slice(1);
    if (paths?.length !== 2) {
      throw new InputError(`${mapFile}:${index + 1}: this line is no pair. Write an XML path, a tab and a PDF path.`);
    }
    // Spreadsheets may put quotes round a cell.
    const [source, pdf] = paths.map((path) => path.replace(/^"(.*)"$/, "$1"));
    return [{ source: join(sourceFolder, source), pdf: join(pdfFolder, pdf), name: stem(basename(pdf)) }];
  });
  return [...new Map(pairs.map((pair) => [`${pair.source}\0${pair.pdf}`, pair])).values()];
}

/** Pairs files as mapPdfToXml does. `unpaired` lists the PDFs that have no source text. */
export function findPairs(
  sourcePath: string,
  pdfPath: string,
  options: PairOptions,
): { pairs: Pair[]; unpaired: string[] } {
  const [manySources, manyPdfs] = [isFolder(sourcePath), isFolder(pdfPath)];
  if (options.mapFile !== undefined) {
    if (!manySources || !manyPdfs) throw new InputError("--map-file needs two folders. Name the folders of its paths.");
    return { pairs: readMapFile(options.mapFile, sourcePath, pdfPath), unpaired: [] };
  }
  if (!manySources && manyPdfs) {
    throw new InputError(`${pdfPath}: one XML file cannot go with a folder of PDFs. Name one PDF, or two folders.`);
  }
  const sources = manySources ? sourcesIn(sourcePath, options.extension) : undefined;
  const pdfs = manyPdfs ? listFiles(pdfPath).filter((file) => extensionOf(file) === "pdf") : [basename(pdfPath)];
  const pairs: Pair[] = [];
  const unpaired: string[] = [];
  for (const file of pdfs) {
    const pdf = manyPdfs ? join(pdfPath, file) : pdfPath;
    const source = sources ? sources.get(stem(file).normalize()) : sourcePath;
    if (source) pairs.push({ source, pdf, name: stem(file) });
    else unpaired.push(pdf);
  }
  return { pairs, unpaired };
}
