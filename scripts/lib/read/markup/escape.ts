/** Characters that XML 1.0 has no way to write (§2.2). */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;
const REFERENCES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function reference(character: string): string {
  return REFERENCES[character] ?? `&#${character.charCodeAt(0)};`;
}

/** A form feed becomes a space and the other forbidden characters U+FFFD, as HTML §13.2.9 allows. */
export function xmlCharacters(text: string): string {
  return text.replace(FORBIDDEN, (character) => (character === "\f" ? " " : "\ufffd"));
}

export function escapeText(text: string): string {
  return xmlCharacters(text).replace(/[&<>\r]/g, reference);
}

/** Tabs and line ends are escaped too, since a parser would turn them into spaces (XML 1.0 §3.3.3). */
export function escapeAttribute(text: string): string {
  if (/^[ !#-%'-;=?-\ud7ff]*$/.test(text)) return text;
  return xmlCharacters(text).replace(/[&<>"\t\n\r]/g, reference);
}
