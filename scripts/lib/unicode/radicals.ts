// Radicals that print as an ideograph. The equivalents are from the Unicode Character Database's EquivalentUnifiedIdeograph.txt.

const FIRST = 0x2e80;
/** For the CJK Radicals Supplement, in order. The Kangxi radicals after it have compatibility decompositions. */
const SUPPLEMENT = [
  ..."⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\u2E9A旡日月歺母民氵氺灬爫爫丬牛",
  ..."犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑",
  ..."钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
];

export const RADICAL = /^[\u2E80-\u2FD5]$/;

export function ideographOf(radical: string): string {
  return SUPPLEMENT[radical.charCodeAt(0) - FIRST] ?? radical.normalize("NFKC");
}
