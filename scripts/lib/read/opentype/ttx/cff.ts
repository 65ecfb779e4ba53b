// CFF outlines from their dump (Adobe Technical Notes 5176 and 5177), with every subroutine written out in place.
import { packTable } from "../sfnt.ts";
import { all, child, type Element } from "./element.ts";
import { long } from "./pack.ts";

/** By code; those after the escape byte 12 are the four kinds of flex. */
const OPERATORS =
  "- hstem - vstem vmoveto rlineto hlineto vlineto rrcurveto - - - - - endchar - - - hstemhm hintmask cntrmask rmoveto hmoveto vstemhm rcurveline rlinecurve vvcurveto hhcurveto - - vhcurveto hvcurveto".split(
    " ",
  );
const FLEXES = ["hflex", "flex", "hflex1", "flex1"];
const MOST_CALLS_DEEP = 10;
const MOST_TOKENS = 50_000;

type Subroutines = Record<string, string[][]>;

function tokensOf({ text }: Element): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function expand(tokens: string[], subroutines: Subroutines, depth: number, flat: string[]): string[] {
  for (const token of tokens) {
    if (depth > MOST_CALLS_DEEP || flat.length > MOST_TOKENS) throw new Error("a charstring never ends");
    if (token === "callsubr" || token === "callgsubr") {
      const list = subroutines[token];
      const bias = list.length < 1240 ? 107 : list.length < 33900 ? 1131 : 32768;
      expand(list[Number(flat.pop()) + bias] ?? [], subroutines, depth + 1, flat);
    } else if (token !== "return") flat.push(token);
  }
  return flat;
}

function encode(tokens: string[]): Uint8Array {
  return Uint8Array.from(
    tokens.flatMap((token, i) => {
      if (/mask$/.test(tokens[i - 1] ?? "")) return token.match(/.{8}/g)?.map((bits) => Number.parseInt(bits, 2)) ?? [];
      if (FLEXES.includes(token)) return [12, 34 + FLEXES.indexOf(token)];
      if (/^[a-z]/.test(token)) return OPERATORS.includes(token) ? [OPERATORS.indexOf(token)] : [];
      return [255, ...packTable(long(Math.round(Number(token) * 0x10000)))];
    }),
  );
}

function index(items: Uint8Array[]): Uint8Array {
  const offsets = [1];
  for (const { length } of items) offsets.push(offsets[offsets.length - 1] + length);
  return Buffer.concat([packTable([items.length]), Uint8Array.of(4), packTable(offsets.flatMap(long)), ...items]);
}

export function compileCff(cff: Element, order: string[]): Uint8Array {
  const font = child(cff, "CFFFont");
  const listOf = (parent: Element): string[][] => parent.children.map(tokensOf);
  const callgsubr = listOf(child(cff, "GlobalSubrs"));
  const locals = [font, ...all(child(font, "FDArray"), "FontDict")].map((dict) =>
    listOf(child(dict, "Private", "Subrs")),
  );
  const byName = new Map(child(font, "CharStrings").children.map((each) => [each.attributes.name, each]));
  const charstrings = order.map((name) => {
    const element = byName.get(name);
    const callsubr = locals[Number(element?.attributes.fdSelectIndex ?? -1) + 1] ?? [];
    return encode(element ? expand(tokensOf(element), { callsubr, callgsubr }, 0, []) : ["endchar"]);
  });
  // The header, a name, a Top DICT that only says where the charstrings are, no strings and no subroutines.
  const front = (offset: number): Uint8Array =>
    Buffer.concat([
      Uint8Array.of(1, 0, 4, 4),
      index([Buffer.from("F")]),
      index([Uint8Array.of(29, ...packTable(long(offset)), 17)]),
      packTable([0, 0]),
    ]);
  return Buffer.concat([front(front(0).length), index(charstrings)]);
}
