// The program that a user configures to read formulas, and the file that names it.
import { machine } from "#machine";
import { InputError, messageOf } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import type { AttemptStatus } from "../../scans/types.ts";

export interface Specialist {
  executable: string;
  args?: string[];
  timeout_ms?: number;
  crop_dpi?: number;
  crop_padding_points?: number;
}

export interface Formula {
  text: string;
  format: string;
  confidence: number;
}

export interface FormulaOutcome {
  status: AttemptStatus;
  message?: string;
  formula?: Formula;
}

const RANGES = { timeout_ms: [1, 120_000], crop_dpi: [72, 600], crop_padding_points: [0, 72] };
const MOST_OUTPUT = 2 ** 20;
const INVALID: FormulaOutcome = {
  status: "invalid_output",
  message: "the formula program's answer is not one specialist_response to its request. Mend the program.",
};

function checked(name: string, entry: Record<string, unknown> | undefined): Specialist | undefined {
  if (entry?.enabled !== undefined && typeof entry.enabled !== "boolean")
    throw new Error(`${name}.enabled must be true or false`);
  if (!entry?.enabled) return undefined;
  const { executable, args = [] } = entry;
  if (typeof executable !== "string" || !executable) throw new Error(`${name}.executable must name a program`);
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string"))
    throw new Error(`${name}.args must be a list of strings`);
  for (const [key, [least, most]] of Object.entries(RANGES)) {
    const value = entry[key];
    if (value !== undefined && !(typeof value === "number" && value >= least && value <= most))
      throw new Error(`${name}.${key} must be a number from ${least} to ${most}`);
  }
  return { ...entry, executable, args };
}

/** The enabled entries of a pdf-parser specialist configuration that are ever run. */
export function readSpecialists(path: string): { ocr?: Specialist; formula?: Specialist } {
  const text = readText(path);
  try {
    const { ocr, formula } = JSON.parse(text);
    return { ocr: checked("ocr", ocr), formula: checked("formula", formula) };
  } catch (error) {
    throw new InputError(`${path}: this is no specialist configuration (${messageOf(error)}). Correct it.`);
  }
}

function understand(output: string, requestId: string): FormulaOutcome {
  try {
    const { request_id, status, confidence: overall = 1, formulas } = JSON.parse(output);
    if (request_id !== requestId) throw new Error("it answers another request");
    if (status === "empty") return { status };
    const [{ text, format = "latex", confidence = overall }] = formulas;
    if (
      status !== "completed" ||
      typeof text !== "string" ||
      !text.trim() ||
      typeof format !== "string" ||
      typeof confidence !== "number" ||
      !(confidence >= 0 && confidence <= 1)
    )
      throw new Error("it holds no completed formula");
    return { status, formula: { text: text.toWellFormed(), format, confidence } };
  } catch {
    return INVALID;
  }
}

/** Gives the program one request, with the path of a picture, on its standard input. */
export async function askSpecialist(
  { executable, args = [], timeout_ms = 30_000 }: Specialist,
  request: { request_id: string },
  png: Uint8Array,
): Promise<FormulaOutcome> {
  using folder = machine.files.temporaryFolder();
  const path = machine.path.join(folder.path, "crop.png");
  machine.files.write(path, png);
  const input = `${JSON.stringify({ ...request, crop_image_path: path })}\n`;
  const limits = { seconds: timeout_ms / 1000, maxOutputBytes: MOST_OUTPUT };
  const result = await machine.runProgram(executable, args, { input, ...limits });
  switch (result.status) {
    case "ok":
      return understand(result.output, request.request_id);
    case "too-long":
      return INVALID;
    case "not-started":
      return { status: "unavailable", message: `the formula program did not start (${result.cause}). Check its path.` };
    case "timed-out":
      return { status: "timeout", message: "the formula program did not answer in time. Raise timeout_ms." };
    case "failed":
      return { status: "failed", message: `the formula program failed (${result.cause}). Mend the program.` };
  }
}
