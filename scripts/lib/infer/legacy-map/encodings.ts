// The 8-bit encodings whose maps ship in maps/.
import { machine } from "#machine";
import { memoize, memoizeShort } from "../../base/memo.ts";
import { readMap } from "../../maps/read.ts";
import { codesOf } from "../../maps/types.ts";

export interface Encoding {
  /** Files in maps/. Each overrides those before it. */
  files: string[];
  /** Matches the names of its fonts, in lower case and without punctuation. */
  names?: RegExp;
  /** The codes below 0x80 that it does not list are ASCII. */
  bilingual?: boolean;
  /** The codes from 0x80 on come from its last file alone. */
  ownUpperHalf?: boolean;
  /** Its fonts add this sign to every letter of the map. */
  sign?: string;
  /** Its prior log-odds, where it is far rarer than an encoding that reads almost alike. */
  prior?: number;
}

const KRUTI_DEV = /kru?ti?dev|^krdev|devlys/;

/** Each of C-DAC's faces also comes with Latin digits, under a name that ends in EN. */
function cdac(prefix: string, encoding: Encoding): Encoding[] {
  const latinDigits = "[a-z]+?en(normal|bold|italic|$)";
  return [
    { ...encoding, names: new RegExp(`^${prefix}(?!${latinDigits})`) },
    { ...encoding, files: [...encoding.files, "latin-digits"], names: new RegExp(`^${prefix}${latinDigits}`) },
  ];
}

/** Encodings in which one font holds the whole script. A variant follows the encoding that it varies. */
export const ENCODINGS: readonly Encoding[] = [
  { files: ["kruti-dev"], names: KRUTI_DEV },
  { files: ["kruti-dev", "kruti-dev-quotes"], names: KRUTI_DEV },
  { files: ["kruti-dev", "walkman-chanakya"], names: /walkmanchanakya/, ownUpperHalf: true },
  { files: ["chanakya"], names: /^chanakya/ },
  { files: ["preeti"], names: /^(preeti|kantipur|sagarmatha|himalb|aakriti)/ },
  { files: ["preeti", "fontasy-himali"], names: /^fontasyhimali/ },
  { files: ["preeti", "fontasy-himali", "pcs-nepali"], names: /^pcsnepali/ },
  ...cdac("dvw?tt", { files: ["dv-tt"] }),
  ...cdac("dvbwtt", { files: ["dvbw-tt"], bilingual: true }),
  ...cdac("dvbtt", { files: ["dvbw-tt", "dvb-tt"], bilingual: true, prior: -4 }),
  { files: ["shree-dev"], names: /^shreedev/ },
  { files: ["bijoy"], names: /mj(bold|italic|regular)*$/ },
  { files: ["bamini"], names: /^baa?mini/ },
  { files: ["tscii"], names: /^tsc|tsc$/, bilingual: true },
  { files: ["anu"], names: /^(anu)?(priyaa?nka|anupama)/ },
  { files: ["ml-tt"], names: /^mlw?tt/ },
  { files: ["fm-abhaya"], names: /^fm(abha|aba|bindu|derana|emanee|ganganee|gemunu|malithi|samantha)/ },
  { files: ["tibetan-machine"], names: /^tibetan(machine|chogyal|classic)(regular|normal)?$/ },
];

/** Sambhota's Dedris spreads Tibetan over many fonts: seven of stacks, each also with u, long a and long u. */
export const DEDRIS: readonly Encoding[] = [
  ...["vowa", "syma"].map((part) => ({ files: [`dedris-${part}`], names: new RegExp(`dedris${part}$`) })),
  ...[..."abcdefg"].flatMap((part) =>
    ["", "ུ", "ཱ", "ཱུ"].map((sign, number) => ({
      files: [`dedris-${part}`],
      names: new RegExp(`dedris${part}${number || ""}$`),
      sign,
    })),
  ),
];

/** TeX's encodings, the commonest first. */
export const TEX: readonly Encoding[] = [
  { files: ["tex-text", "tex-ot1"] },
  { files: ["tex-text", "tex-cork", "tex-t1"] },
  { files: ["tex-text", "tex-cork", "tex-t2a"] },
  { files: ["tex-oml"] },
  { files: ["tex-oms"] },
];

const bareName = memoizeShort((fontName) => fontName.toLowerCase().replace(/[^a-z\d]/g, ""));

export function isNamed({ names }: Encoding, fontName: string): boolean {
  return names?.test(bareName(fontName)) ?? false;
}

const readShipped = memoize((file: string) => readMap(machine.readShipped(`maps/${file}.toml`).toString()));

/** From each key of an encoding to its text. */
export const textsOf: (encoding: Encoding) => ReadonlyMap<string, string> = memoize(
  ({ files, ownUpperHalf, sign = "" }) => {
    const entries = files.flatMap((file) =>
      [...readShipped(file)].filter(
        ([key]) => !ownUpperHalf || file === files.at(-1) || codesOf(key).every((code) => code < 0x80),
      ),
    );
    return new Map(entries.map(([key, { text }]) => [key, /^\p{L}/u.test(text) ? text + sign : text]));
  },
);
