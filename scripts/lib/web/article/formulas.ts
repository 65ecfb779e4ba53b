// A page's formulas as LaTeX: MathML, and what MediaWiki, KaTeX, MathJax and WordPress wrap or replace it with.
import type { Element } from "domhandler";
import { elementsIn, isElement, textOf } from "../dom.ts";

export interface Formula {
  latex: string;
  /** Set on a line of its own. */
  display: boolean;
}

/** These hold a formula twice: as MathML for screen readers, and drawn. */
const WRAPPER_CLASS = /(^|\s)(mwe-math-element|katex(-display)?|MathJax\w*)(\s|$)/;
const PICTURE_CLASS = /(^|\s)(latex|tex|math|ql-img-\S+|mwe-math-fallback\S+)(\s|$)/;
const TEX_SCRIPT = /^math\/tex/;

function isMath({ name }: Element): boolean {
  return name === "math" || name.endsWith(":math");
}

const ACCENTS: Record<string, string> = {
  "^": "hat",
  "¯": "overline",
  "‾": "overline",
  "~": "tilde",
  "→": "vec",
  "˙": "dot",
};

/** Presentation MathML (MathML Core §3). Symbols stay as they are, which KaTeX and MathJax both take. */
function latexOf(element: Element): string {
  const name = element.name.replace(/.*:/, "");
  const parts = element.children.filter(isElement).map(latexOf);
  const [a = "", b = "", c = ""] = parts;
  const base = [...a].length === 1 ? a : `{${a}}`;
  const { open = "(", close = ")" } = element.attribs;
  switch (name) {
    case "mi":
    case "mn":
    case "mo":
    case "mtext": {
      const text = textOf(element)
        .replace(/[\u2061-\u2064]/g, "")
        .replace(/[{}%#&$_]/g, "\\$&");
      if (name === "mtext") return `\\text{${text}}`;
      return name === "mi" && /^\p{L}{2}/u.test(text.trim()) ? `\\operatorname{${text.trim()}}` : text.trim();
    }
    case "msub":
    case "munder":
      return `${base}_{${b}}`;
    case "msup":
    case "mover":
      return name === "mover" && Object.hasOwn(ACCENTS, b) ? `\\${ACCENTS[b]}{${a}}` : `${base}^{${b}}`;
    case "msubsup":
    case "munderover":
      return `${base}_{${b}}^{${c}}`;
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "mfenced":
      return `${open}${parts.join(",")}${close}`.replace(/^\{|(?<=^\{.*)\}$/g, "\\$&");
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "semantics":
      return a;
    case "mphantom":
      return "";
    default:
      return parts.length > 0 ? parts.join("") : textOf(element).trim();
  }
}

function fromMathMl(math: Element): Formula {
  const source = elementsIn(math).find(({ attribs }) => attribs.encoding === "application/x-tex");
  const latex = math.attribs.alttext?.trim() || (source ? textOf(source) : latexOf(math));
  return { latex, display: math.attribs.display === "block" };
}

/** MathJax 2 draws a script's formula in the elements just before it. */
function precedesScript(element: Element): boolean {
  let next = element.next;
  for (let steps = 0; next && steps < 3; steps++, next = next.next) {
    if (isElement(next) && TEX_SCRIPT.test(next.attribs.type ?? "")) return true;
  }
  return false;
}

/** The formula that the whole of this element stands for. It is empty where another element has it too. */
export function formulaOf(element: Element): Formula | undefined {
  const { name, attribs } = element;
  const classes = attribs.class ?? "";
  if (isMath(element)) return fromMathMl(element);
  if (name === "script") {
    const { type = "" } = attribs;
    return TEX_SCRIPT.test(type) ? { latex: textOf(element), display: type.includes("display") } : undefined;
  }
  if (name === "img")
    return attribs.alt && PICTURE_CLASS.test(classes) ? { latex: attribs.alt, display: false } : undefined;
  if (name !== "mjx-container" && !WRAPPER_CLASS.test(classes)) return undefined;
  if (classes.includes("MathJax") && precedesScript(element)) return { latex: "", display: false };
  const math = elementsIn(element).find(isMath);
  return math && fromMathMl(math);
}
