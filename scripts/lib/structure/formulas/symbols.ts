// The symbols of mathematics, each with its class in TeX (The TeXbook, chapter 17) and its LaTeX command.

export type SymbolClass =
  | "letter"
  | "digit"
  | "ordinary"
  | "large"
  | "binary"
  | "relation"
  | "open"
  | "close"
  | "bar"
  | "punctuation"
  | "accent"
  | "text";

/** Each item is a character, and then the name of its command unless it stands for itself. */
const LISTS: Record<Exclude<SymbolClass, "digit" | "text">, string> = {
  letter: `αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda μmu
    νnu ξxi οomicron πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ϝdigamma
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ΑAlpha ΒBeta ΕEpsilon ΖZeta ΗEta ΙIota ΚKappa
    ΜMu ΝNu ΟOmicron ΡRho ΤTau ΧChi ℓell ℏhbar ℘wp ℵaleph ℶbeth ℷgimel ℸdaleth ıimath ȷjmath ℜRe ℑIm ðeth ℧mho`,
  ordinary: `∂partial ∇nabla ∞infty ∀forall ∃exists ∄nexists ∅emptyset ⌀varnothing ¬neg ′prime ⊤top ∠angle ∡measuredangle
    △triangle □square ■blacksquare ◊lozenge ♭flat ♮natural ♯sharp ♣clubsuit ♢diamondsuit ♡heartsuit ♠spadesuit √surd
    …dots ⋯cdots ⋮vdots ⋱ddots ∁complement ★bigstar †dagger ‡ddagger \\backslash %% ## $$ && __ °degree / ! ? @`,
  large: `∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ⋂bigcap ⋃bigcup ⋀bigwedge ⋁bigvee ⨁bigoplus ⨂bigotimes
    ⨀bigodot ⨄biguplus ⨆bigsqcup`,
  binary: `+ - ±pm ∓mp ×times ÷div ⋅cdot * ⋆star ∘circ ∙bullet ∩cap ∪cup ∧wedge ∨vee ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot
    ∖setminus ⊎uplus ⊓sqcap ⊔sqcup ⋄diamond ≀wr ⨿amalg ◁triangleleft ▷triangleright ▽bigtriangledown ◯bigcirc ⋉ltimes
    ⋊rtimes ⊞boxplus ⊟boxminus ⊠boxtimes ⊡boxdot ⊛circledast ⊺intercal ⊻veebar ∔dotplus`,
  relation: `= < > : ≠neq ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≪ll ≫gg ≡equiv ∼sim ≃simeq ≈approx ≅cong ≍asymp ≐doteq
    ∝propto ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq
    ⊋supsetneq ⊏sqsubset ⊐sqsupset ⊑sqsubseteq ⊒sqsupseteq ∈in ∉notin ∋ni ⊢vdash ⊣dashv ⊨models ⊩Vdash ⊥perp ∤nmid
    ∦nparallel ≮nless ≯ngtr ≰nleq ≱ngeq ≁nsim ≇ncong ⊈nsubseteq ⊉nsupseteq ⊬nvdash ⊭nvDash ≲lesssim ≳gtrsim ≶lessgtr
    ≜triangleq ≔coloneqq ⊲vartriangleleft ⊳vartriangleright ⊴trianglelefteq ⊵trianglerighteq ⋈bowtie ⌣smile ⌢frown
    ∴therefore ∵because ←leftarrow →to ↔leftrightarrow ↑uparrow ↓downarrow ↕updownarrow ⇐Leftarrow ⇒Rightarrow
    ⇔Leftrightarrow ⇑Uparrow ⇓Downarrow ↦mapsto ⟵longleftarrow ⟶longrightarrow ⟷longleftrightarrow ⟸Longleftarrow
    ⟹Longrightarrow ⟺Longleftrightarrow ⟼longmapsto ↪hookrightarrow ↩hookleftarrow ↗nearrow ↘searrow ↙swarrow ↖nwarrow
    ⇀rightharpoonup ↼leftharpoonup ⇁rightharpoondown ↽leftharpoondown ⇌rightleftharpoons ⇋leftrightharpoons
    ⇄rightleftarrows ⇆leftrightarrows ⇉rightrightarrows ↠twoheadrightarrow ↣rightarrowtail ⇝rightsquigarrow
    ↛nrightarrow ⇏nRightarrow ↾upharpoonright ⊸multimap`,
  open: "( [ {{ ⟨langle ⌊lfloor ⌈lceil ⟦llbracket",
  close: ") ] }} ⟩rangle ⌋rfloor ⌉rceil ⟧rrbracket",
  bar: "| ‖|",
  punctuation: ", ; .",
  accent: `ˆhat ˜tilde ¯bar ˙dot ¨ddot ˇcheck ˘breve ´acute \`grave ˚mathring \u20D7vec \u0338not`,
};

/** Pairs of a character that fonts use, and the one above that it stands for. */
const SYNONYMS = `＜< ＞> ＝= ＋+ −- ‐- ·⋅ ∗* ◦∘ •∙ ∣| ∥‖ ∶: ∕/ ∆Δ \u2126Ω µμ ħℏ ϒΥ \u2329⟨ \u232A⟩ \u3008⟨ \u3009⟩ ⧵∖ ⊧⊨ ⟂⊥ ~∼ ^ˆ ˉ¯ ‾¯ \u0302ˆ
  \u0303˜ \u0304¯ \u0305¯ \u0307˙ \u0308¨ \u030Cˇ \u0306˘ \u0301´ \u0300\` \u030A˚`;

const items = (list: string): string[] => list.split(/\s+/);
const synonyms = new Map(items(SYNONYMS).map((pair) => [pair[0], pair[1]]));
const symbols = new Map(
  Object.entries(LISTS).flatMap(([kind, list]) =>
    items(list).map((item) => [item[0], { kind: kind as SymbolClass, latex: item[1] ? `\\${item.slice(1)}` : item }]),
  ),
);

export const FUNCTIONS: ReadonlySet<string> = new Set(
  items(`arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min
    Pr sec sin sinh sup tan tanh`),
);

export type Alphabet =
  "italic" | "upright" | "bold" | "bold-italic" | "script" | "fraktur" | "double-struck" | "sans" | "mono";

/** Where each alphabet of the Mathematical Alphanumeric Symbols starts: Latin, then Greek, then digits. */
const ALPHANUMERICS: [start: number, Alphabet][] = [
  [0x1d400, "bold"],
  [0x1d434, "italic"],
  [0x1d468, "bold-italic"],
  [0x1d49c, "script"],
  [0x1d504, "fraktur"],
  [0x1d538, "double-struck"],
  [0x1d56c, "fraktur"],
  [0x1d5a0, "sans"],
  [0x1d670, "mono"],
  [0x1d6a4, "italic"],
  [0x1d6a8, "bold"],
  [0x1d6e2, "italic"],
  [0x1d71c, "bold-italic"],
  [0x1d7ce, "bold"],
  [0x1d7d8, "double-struck"],
  [0x1d7e2, "sans"],
  [0x1d7f6, "mono"],
];
/** The letters that Unicode had before that block, and which are its holes. */
const LETTERLIKE: [string, Alphabet][] = [
  ["ℎ", "italic"],
  ["ℬℰℱℋℐℒℳℛℯℊℴ", "script"],
  ["ℭℌℨ", "fraktur"],
  ["ℂℍℕℙℚℝℤ", "double-struck"],
];
/** NFKC takes these for the plain letters, which mathematics tells apart from them. */
const GREEK_VARIANTS = "ϵϑϰϕϱϖ";
const GREEK_LENGTH = 58;

/** A character without its style, and the alphabet if the character itself names one. */
export function plainSymbol(mapped: string): { text: string; alphabet?: Alphabet } {
  // pdfTeX tells the sizes of a large operator apart by variation selectors.
  const text = mapped.replace(/[\uFE00-\uFE0F]/g, "");
  const code = text.codePointAt(0) ?? 0;
  const alphabet =
    code < 0x1d800
      ? (ALPHANUMERICS.findLast(([start]) => code >= start) ??
          LETTERLIKE.find(([all]) => text && all.includes(text)))?.[1]
      : undefined;
  if (!alphabet) return { text: /[ﬀ-ﬆ]/.test(text) ? text.normalize("NFKC") : (synonyms.get(text) ?? text) };
  const isGreek = code >= 0x1d6a8 && code < 0x1d7ca;
  const variant = isGreek ? GREEK_VARIANTS[((code - 0x1d6a8) % GREEK_LENGTH) - 52] : undefined;
  return { text: variant ?? text.normalize("NFKC"), alphabet };
}

export const isGreek = (text: string): boolean => /^[Α-ϵ]$/.test(text);

export function classOf(text: string): SymbolClass {
  if (/^[A-Za-z]+$/.test(text)) return "letter";
  if (/^[0-9]$/.test(text)) return "digit";
  return symbols.get(text)?.kind ?? (/^[\p{Sm}″‴]/u.test(text) ? "relation" : "text");
}

export function commandOf(text: string): string | undefined {
  return symbols.get(text)?.latex;
}
