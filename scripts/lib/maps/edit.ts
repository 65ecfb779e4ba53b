import { InputError } from "../base/errors.ts";
import { readMapFile } from "./read.ts";
import { tomlKey, tomlString } from "./write.ts";

/** A TOML value on one line, and any comment after it. */
const VALUE = /^(\s*(?:"[^"]*"|'[^']*'|[\w.-]+)\s*=\s*)(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^#])*?(\s*(?:#.*)?)$/;
const FIELD = /^\s*(?:replacement_\w+|source|confidence|check)\s*=/;

/** The line after the value that starts on line `at`, which may be an array over several lines. */
function valueEnd(lines: string[], at: number): number {
  let open = 0;
  let end = at;
  do {
    const bare = lines[end++].replace(/"(?:[^"\\]|\\.)*"|'[^']*'|#.*/g, "");
    open += bare.split("[").length - bare.split("]").length;
  } while (open > 0 && end < lines.length);
  return end;
}

/** Takes the value at line `at` out, leaving `replacement` in its place and any comment that stood beside it. */
function replaceValue(lines: string[], at: number, replacement: (start: string) => string): void {
  const [, start = "", comment = ""] = VALUE.exec(lines[at]) ?? [];
  const kept = (replacement(start) + comment).trimEnd();
  lines.splice(at, valueEnd(lines, at) - at, ...(kept.trim() ? [kept] : []));
}

function editLines(lines: string[], at: number, value: string): void {
  if (!lines[at].trimStart().startsWith("[")) {
    replaceValue(lines, at, (start) => start + value);
    return;
  }
  let written = false;
  for (let line = at + 1; line < lines.length && !lines[line].trimStart().startsWith("["); line++) {
    if (!FIELD.test(lines[line])) continue;
    replaceValue(lines, line, () => (written ? "" : `replacement_text = ${value}`));
    if (written) line--;
    written = true;
  }
}

/** A manual map with one entry set. Its comments, order, byte-order mark and line ends stay as they were. */
export function setEntry(toml: string, name: string, key: string, text: string): string {
  const mark = toml.startsWith("\uFEFF") ? "\uFEFF" : "";
  const newline = toml.includes("\r\n") ? "\r\n" : "\n";
  const body = toml.slice(mark.length);
  const before = readMapFile(body, name);
  if (before.problems.length > 0) throw new InputError(before.problems.join("\n"));
  const lines = body === "" ? [] : body.replace(/\r?\n$/, "").split(/\r?\n/);
  const existing = before.entries.get(key);
  if (existing) editLines(lines, before.lineOf(existing.spelling) - 1, tomlString(text));
  // After a [table], a bare key would be read as one of its fields.
  else if (lines.some((line) => /^\s*\[/.test(line)))
    lines.push("", `[${tomlKey(key)}]`, `replacement_text = ${tomlString(text)}`);
  else lines.push(`${tomlKey(key)} = ${tomlString(text)}`);
  const edited = lines.join(newline) + newline;
  const after = readMapFile(edited, name);
  const intact = [...before.entries].every(
    ([other, entry]) => other === key || after.entries.get(other)?.text === entry.text,
  );
  if (after.problems.length > 0 || !intact || after.entries.get(key)?.text !== text) {
    throw new InputError(
      after.problems[0] ?? `${name}: entry ${key} is laid out in a way that cannot be changed safely. Edit it by hand.`,
    );
  }
  return mark + edited;
}
