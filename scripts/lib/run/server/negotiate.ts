import Negotiator from "negotiator";
import { FORMAT_NAMES, FORMATS, type Format, findFormat } from "../../web/rdf/formats.ts";
import { HttpError } from "./guard.ts";

/** What a client asks for. The `format` parameter outranks the Accept header. */
export interface Preference {
  accept?: string;
  format?: string;
}

/** RFC 9110 §12.5.1, with weights and wildcards. Of equals, the first on offer wins. */
export function negotiate(offered: string[], { accept, format }: Preference): string {
  const named = format && offered.find((type) => type.split(/[/+]/).at(-1) === format);
  if (named) return named;
  // A charset in the header would match no bare type, and every answer is UTF-8.
  const wanted = (format?.replace(" ", "+") ?? accept)?.replace(/;\s*charset=[^,;]*/gi, "");
  const type = new Negotiator({ headers: { accept: wanted || undefined } }).mediaType(offered);
  if (!type) throw new HttpError(406, `No acceptable format. Choose from ${offered.join(", ")}.`);
  return type;
}

export function negotiateRdf({ accept, format }: Preference): Format {
  const offered = FORMAT_NAMES.map((name) => FORMATS[name].mediaType);
  return (format && findFormat(format)) || FORMAT_NAMES[offered.indexOf(negotiate(offered, { accept, format }))];
}
