// Writes PDF objects (ISO 32000-2 §7.3) as strings of one character a byte.

import { PdfDict, PdfRef, type PdfValue } from "../../read/pdf/objects.ts";
import { latin1 } from "../../read/pdf/text-string.ts";

/** With every digit that the number was read from, and with no exponent (§7.3.3). */
export function writeNumber(value: number): string {
  if (Number.isInteger(value)) return Math.abs(value) < 1e21 ? String(value) : BigInt(value).toString();
  if (!Number.isFinite(value)) return "0";
  if (Math.abs(value) < 1e-6) return value.toFixed(20);
  const shortest = String(value);
  return shortest.length <= 16 ? shortest : String(Number(value.toPrecision(15)));
}

export function writeName(name: string): string {
  const hex = (character: string): string => `#${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `/${name.replace(/[^!-~]|[#%()/<>[\]{}]/g, hex)}`;
}

/** A bare carriage return would be read as a line feed (§7.3.4.2). */
export function writeString(bytes: string): string {
  return `(${bytes.replace(/[\\()\r]/g, (byte) => (byte === "\r" ? "\\r" : `\\${byte}`))})`;
}

export function writeValue(value: PdfValue, writeReference: (reference: PdfRef) => string): string {
  if (typeof value === "number") return writeNumber(value);
  if (typeof value === "string") return writeName(value);
  if (value instanceof PdfRef) return writeReference(value);
  if (value instanceof Uint8Array) return writeString(latin1(value));
  if (Array.isArray(value)) return `[${value.map((item) => writeValue(item, writeReference)).join(" ")}]`;
  if (!(value instanceof PdfDict)) return String(value);
  let written = "<<";
  for (const [key, entry] of value.entries) written += `${writeName(key)} ${writeValue(entry, writeReference)}`;
  return `${written}>>`;
}
