// Puts the atoms of one syllable in the order typed, and joins the parts of its letters and signs.
import { memoize, memoizeShort } from "../base/memo.ts";
import { type Atom, BASE_RANK, SUBJOINED_RANK } from "./atoms.ts";
import { compositesOf, type Script, ZWJ } from "./scripts.ts";

interface Composer {
  pattern: RegExp;
  wholes: Map<string, string>;
}

const composerOf = memoize((script: Script): Composer => {
  const wholes = new Map(compositesOf(script));
  // A font may name the second part of a two-part vowel after the whole, so that the first part comes twice.
  for (const whole of script.order?.join("") ?? "") {
    const [first, second] = whole.normalize("NFD");
    if (second && script.preBase?.includes(first)) wholes.set(first + whole, whole);
  }
  return { pattern: new RegExp([...wholes.keys()].join("|") || "$."), wholes };
});

function compose(parts: string, script: Script): string {
  let text = parts;
  if (script.rules) for (const [pattern, replacement] of script.rules) text = text.replace(pattern, replacement);
  const { pattern, wholes } = composerOf(script);
  while (pattern.test(text)) text = text.replace(pattern, (found) => wholes.get(found) ?? "");
  return text;
}

const composed = memoize((script: Script) => memoizeShort((parts) => compose(parts, script)));

/** Ya and va come last in a cluster, as do Khmer's shifters, so that a ra drawn before the base is typed before them. */
const AFTER_RA = /[యవಯವയവ៉៊]$/;

function isInOrder(atoms: readonly Atom[]): boolean {
  let last = BASE_RANK;
  for (const { rank = last } of atoms) {
    if (rank < last) return false;
    last = rank;
  }
  return true;
}

/** A stable sort by rank. `early` was drawn before the base, and `atoms` from the base on. */
function sorted(atoms: readonly Atom[], early: readonly Atom[] = []): readonly Atom[] {
  if (early.length === 0 && isInOrder(atoms)) return atoms;
  let rank = BASE_RANK;
  const ranked = atoms.map((atom) => {
    rank = atom.rank ?? rank;
    return { atom, rank };
  });
  ranked.sort((a, b) => a.rank - b.rank);
  for (const atom of early.toReversed()) {
    const own = atom.rank || SUBJOINED_RANK;
    // A pre-base vowel is typed before the other vowel signs and any joiner.
    const precedes = (other: (typeof ranked)[number]): boolean =>
      atom.kind === "sign" ? other.rank === own || other.atom.rank === undefined : AFTER_RA.test(other.atom.text);
    let at = ranked.length;
    while (at > 1 && (ranked[at - 1].rank > own || precedes(ranked[at - 1]))) at--;
    ranked.splice(at, 0, { atom, rank: own });
  }
  return ranked.map(({ atom }) => atom);
}

/** Ra with a subjoined form, where the plain spelling would print a reph, is typed with a joiner (§12.2, §12.8). */
function needsJoiner(base: Atom, next: Atom): boolean {
  const { script } = base;
  if (base.text !== script?.ra || next.kind !== "subjoined" || next.text.includes(ZWJ)) return false;
  return script.name === "Bengali" || script.name === "Kannada";
}

/** One syllable as it is drawn: what comes before the base, the dead consonants, and the base with its signs. */
export class Syllable {
  private readonly early: Atom[] = [];
  private reph = "";
  private dead = "";
  private atoms: Atom[] = [];
  private script: Script | undefined;
  /** It holds ActualText, whose spelling stands. */
  literal = false;

  get hasBase(): boolean {
    return this.atoms.length > 0;
  }

  /** True if it ends in a half form or a virama, so that a consonant continues it. */
  get isOpen(): boolean {
    const virama = this.script?.virama;
    const { atoms } = this;
    // A half form may still take a nukta or a ra below.
    let at = atoms.length - 1;
    while (at > 0 && (atoms[at].rank === SUBJOINED_RANK || atoms[at].text === ZWJ)) at--;
    if (atoms[at].text !== virama) return false;
    // A virama between a vowel sign and a subjoined form cannot end the syllable.
    if (at < atoms.length - 1 && this.signsOfNextBase().length > 0) return true;
    return !this.script?.viramaCloses || atoms[at - 1]?.text === ZWJ || atoms[at + 1]?.text === ZWJ;
  }

  /** `startsGlyph` says that the atom is the first of its glyph. */
  add(atom: Atom, startsGlyph: boolean): void {
    this.script ??= atom.script;
    // Some fonts draw a sign between a pre-base vowel and the base.
    const waits = this.early.length > 0 && !this.hasBase && atom.kind !== "base";
    if (atom.early || waits) this.early.push(atom);
    else if (atom.kind === "reph" && this.hasBase) this.reph = atom.text;
    else if (atom.kind === "base" && this.hasBase) {
      const carried = this.signsOfNextBase();
      this.dead += textOf(sorted(this.atoms.filter((each) => !carried.includes(each))));
      this.atoms = [atom, ...carried];
    } else if (startsGlyph && this.hasBase && needsJoiner(this.atoms[0], atom) && this.isBare) {
      this.atoms.push({ ...atom, text: ZWJ + atom.text });
    } else this.atoms.push(atom);
  }

  /** A font with no post-base form draws its virama and consonant after the vowel, which is typed last all the same. */
  private signsOfNextBase(): Atom[] {
    const signs = this.atoms.filter(({ rank = BASE_RANK }) => rank > SUBJOINED_RANK);
    const others = signs.filter(({ text }) => text !== this.script?.virama);
    // Malayalam's u with a virama is a vowel of its own.
    return signs.length - others.length === 1 && others[0]?.text !== "ു" ? others : [];
  }

  private get isBare(): boolean {
    return !this.dead && !this.atoms.some(({ kind, text }) => kind === "subjoined" || text === ZWJ);
  }

  text(): string {
    if (!this.hasBase) return textOf(this.early);
    let { reph } = this;
    let { early } = this;
    if (early.length > 0) {
      reph ||= textOf(early.filter(({ kind }) => kind === "reph"));
      early = early.filter(({ kind }) => kind !== "reph");
    }
    const text = reph + this.dead + textOf(sorted(this.atoms, early));
    return this.script?.order && !this.literal && text.length > 1 ? composed(this.script)(text) : text;
  }
}

function textOf(atoms: readonly Atom[]): string {
  let text = "";
  for (const atom of atoms) text += atom.text;
  return text;
}
