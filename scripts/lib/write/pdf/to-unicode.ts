/** A block of a CMap holds at most this many entries (Adobe Technical Note 5014). */
const BLOCK = 100;

interface Range {
  first: number;
  last: number;
  text: string;
}

function hex(code: number, bytes: number): string {
  const digits = code.toString(16).toUpperCase();
  return `<${digits.padStart(Math.max(2 * bytes, digits.length + (digits.length & 1)), "0")}>`;
}

function utf16(text: string): string {
  return `<${Buffer.from(text, "utf16le").swap16().toString("hex").toUpperCase()}>`;
}

/** Within a range only the last byte counts up, of the code and of the text alike. */
function continues({ first, last, text: start }: Range, code: number, text: string): boolean {
  const unit = start.charCodeAt(0) + code - first;
  const single = start.length === 1 && text === String.fromCharCode(unit);
  return single && code === last + 1 && (code & 0xff) !== 0 && (unit & 0xff) !== 0;
}

function blocks(kind: string, lines: string[]): string {
  let written = "";
  for (let at = 0; at < lines.length; at += BLOCK) {
    const block = lines.slice(at, at + BLOCK);
    written += `${block.length} begin${kind}\n${block.join("\n")}\nend${kind}\n`;
  }
  return written;
}

/** A ToUnicode CMap (ISO 32000-2 §9.10.3). `codeBytes` is 0 for a font that mixes lengths. */
export function writeToUnicode(texts: ReadonlyMap<number, string>, codeBytes: number): string {
  const ranges: Range[] = [];
  for (const [code, text] of [...texts].sort(([a], [b]) => a - b)) {
    const range = ranges.at(-1);
    if (range && continues(range, code, text)) range.last = code;
    else ranges.push({ first: code, last: code, text });
  }
  const single: string[] = [];
  const several: string[] = [];
  for (const { first, last, text } of ranges) {
    if (first === last) single.push(`${hex(first, codeBytes)} ${utf16(text)}`);
    else several.push(`${hex(first, codeBytes)} ${hex(last, codeBytes)} ${utf16(text)}`);
  }
  const spaces = codeBytes ? [`${hex(0, codeBytes)} <${"FF".repeat(codeBytes)}>`] : ["<00> <80>", "<8100> <FFFF>"];
  return `/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
${blocks("codespacerange", spaces)}${blocks("bfchar", single)}${blocks("bfrange", several)}endcmap
CMapName currentdict /CMap defineresource pop
end
end
`;
}
