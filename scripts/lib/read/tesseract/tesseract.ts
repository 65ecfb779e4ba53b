// The one wrapper round the Tesseract program.
import { machine } from "#machine";
import { UNSPACED } from "../../unicode/characters.ts";
import { findTesseract, tesseractSignature } from "./installation.ts";

/** A word with its box in pixels, y down. `page`, `block`, `paragraph` and `line` count from 1. */
export interface OcrWord {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  page: number;
  block: number;
  paragraph: number;
  line: number;
  left: number;
  top: number;
  width: number;
  height: number;
  /** No space stands before it. In Korean, Thai, Chinese and others, a "word" is often one letter. */
  joined: boolean;
}

/** Why there is no answer. `message` gives the cause and the remedy. */
export interface OcrFailure {
  status: "missing" | "hung" | "crashed";
  message: string;
}

export type Outcome<T> = ({ status: "ok" } & T) | OcrFailure;

export interface RunOptions {
  /** The program; by default `tesseract` on PATH. */
  executable?: string;
  /** The time limit. */
  seconds?: number;
}

export interface OcrOptions extends RunOptions {
  languages: readonly string[];
  /** Tesseract's page segmentation mode; 3, a whole page, by default. */
  psm?: number;
  dpi?: number;
  /** Values for `-c`. */
  variables?: Record<string, string>;
}

const DEFAULT_SECONDS = 120;
const MISSING: OcrFailure = {
  status: "missing",
  message: "Tesseract is not installed. Install tesseract-ocr and the language's data, such as tesseract-ocr-hin.",
};

/** Runs the program with `input` on its standard input. */
async function runTesseract(
  args: readonly string[],
  input: Uint8Array | undefined,
  { executable = findTesseract(), seconds = DEFAULT_SECONDS }: RunOptions = {},
): Promise<Outcome<{ output: string }>> {
  if (!executable) return MISSING;
  // Its own threads only slow it down on inputs of this size.
  const result = await machine.runProgram(executable, args, { input, seconds, variables: { OMP_THREAD_LIMIT: "1" } });
  if (result.status === "ok") return result;
  if (result.cause === "ENOENT") return MISSING;
  if (result.status === "timed-out") {
    return { status: "hung", message: "Tesseract did not answer in time and was stopped. Run again, or turn OCR off." };
  }
  const cause = result.cause.startsWith("SIG") ? result.cause : result.complaint || result.cause;
  return { status: "crashed", message: `Tesseract failed (${cause}). Reinstall it, or turn OCR off.` };
}

/** A corpus would otherwise start a process for each document, only to ask this. */
let listed: { installation: string; languages: string[] } | undefined;

/** The installed languages, such as `hin` or `script/Devanagari`, and `osd` if it is there. */
export async function listLanguages(options: RunOptions = {}): Promise<Outcome<{ languages: string[] }>> {
  const installation = `${options.executable} ${tesseractSignature()}`;
  if (listed?.installation !== installation) {
    const outcome = await runTesseract(["--list-langs"], undefined, { seconds: 20, ...options });
    if (outcome.status !== "ok") return outcome;
    listed = { installation, languages: outcome.output.split(/\r?\n/).filter((line) => /^\S+$/.test(line)) };
  }
  return { status: "ok", languages: listed.languages };
}

const PAGE_LEVEL = "1";
const WORD_LEVEL = "5";
const TSV_COLUMNS = 12;
/** The table has the boxes, but only the plain text tells where the spaces are. */
const OUTPUTS = { tessedit_create_tsv: "1", tessedit_create_txt: "1", preserve_interword_spaces: "1" };
/** Only in these does Tesseract cut words. From right to left, the plain text has its spaces on the wrong side. */
const CUT_BY_LETTER = new RegExp(`${UNSPACED.source}|\\p{Script=Hangul}`, "u");
const JUNK: OcrFailure = {
  status: "crashed",
  message: "Tesseract gave an answer that is not its table of words. Reinstall it, or turn OCR off.",
};

/** The words of the table and the plain text, which come mixed. Undefined where there is no table. */
function parseWords(output: string): OcrWord[] | undefined {
  const rows = output.split(/\r?\n|\f/).map((row) => row.split("\t"));
  const { table = [], plain = [] } = Object.groupBy(rows, (row) => (row.length === TSV_COLUMNS ? "table" : "plain"));
  if (!table.some(([level]) => level === PAGE_LEVEL)) return undefined;
  const running = plain.join("\n");
  let end = -1;
  return table.flatMap((cells) => {
    const text = cells[11].trim();
    if (cells[0] !== WORD_LEVEL || !text) return [];
    const [, page, block, paragraph, line, , left, top, width, height, percent] = cells.map(Number);
    const start = running.indexOf(text, end);
    const joined = start >= 0 && start === end && CUT_BY_LETTER.test(running[end - 1] + text[0]);
    if (start >= 0) end = start + text.length;
    const confidence = Math.max(0, percent) / 100;
    return { text, confidence, page, block, paragraph, line, left, top, width, height, joined };
  });
}

/** Reads an image in any format that Tesseract takes: PNG, PGM, or a TIFF of many pages. Words come in reading order. */
export async function recognise(image: Uint8Array, options: OcrOptions): Promise<Outcome<{ words: OcrWord[] }>> {
  const { languages, psm = 3, dpi = 300, variables } = options;
  const settings = Object.entries({ ...variables, ...OUTPUTS }).flatMap((pair) => ["-c", pair.join("=")]);
  const args = ["stdin", "stdout", "-l", languages.join("+"), "--psm", `${psm}`, "--dpi", `${dpi}`, ...settings];
  const outcome = await runTesseract(args, image, options);
  if (outcome.status !== "ok") return outcome;
  const words = parseWords(outcome.output);
  return words ? { status: "ok", words } : JUNK;
}
