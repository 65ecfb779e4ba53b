// What markup says about an element: that it is never read as text, or that it stands beside the text.
import type { Element } from "domhandler";
import { isElement, textOf, tokensOf } from "../dom.ts";

const UNSEEN_ELEMENTS = new Set(
  "audio button canvas datalist dialog head iframe map noembed noframes noscript object rp rt script select style svg template textarea title video".split(
    " ",
  ),
);
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const SCREEN_READER_CLASS = /(^|\s)(sr-only|screen-reader-text|visually-?hidden)(\s|$)/;
const CONTROL_CLASS =
  /(?<!cr)edit[-_]?(section|link|button|page|this)|(section|btn|post|page)[-_]?edit(\s|$)|(^|\s)headerlink(\s|$)/i;
const EDIT_TARGET = /[?&;](ve)?(action|do)=edit|\/edit(\/|$|\?)/;

const FURNITURE_ELEMENTS = new Set(["aside", "figcaption", "footer", "form", "header", "label", "menu", "nav"]);
const FURNITURE_ROLES = /^(alert|banner|complementary|contentinfo|dialog|menu|menubar|navigation|search|toolbar)$/;
const FURNITURE_PROPERTIES = /^(author|caption|comment|dateModified|datePublished|headline|image|keywords|publisher)$/;

/** Words that authors put in class names and ids, whole and as stems. */
const WORDS = "ad ads bio cta date menu meta nav rail tag tags time tools";
const STEMS = `advert attribution author(?!it) banner breadcrumb byline callout caption carousel comment(?!ar[yi]) consent cookie
  copyright credit dateline disclaimer disclosure disqus donat excerpt follow footer gallery login masthead modal navbar
  navigation newsletter outbrain overlay pager pagination popular popup promo pullquote rating read-?more recirc recommend
  related share sharing sidebar signup slider slideshow social sponsor subscri(?!ber) taboola teaser timestamp toolbar
  trending widget(?!-(text|wrap|container|heading|theme-post-content)) video-?(player|details|title|wrap|container)`;
const FURNITURE_NAME = new RegExp(
  `^-(hidden|hide|d-none)-$|-((${WORDS.split(" ").join("|")})-|${STEMS.split(/\s+/).join("|")})`,
);
/** The hashes that build tools make or append, in which any short word may turn up. */
const GENERATED =
  /__(?=[\w-]?[\w-]?[\w-]?[\w-]?[A-Z\d])[\w-]{5}$|\b(?=[a-f]*\d)[\da-f]{6,}\b|\b(?=\w{5,7}\b)[a-z]*(?:[A-Z][a-z]?){3,}\b/g;
/** Such a class tells what an element has or how it is filed, and not what it is. */
const DESCRIBING_CLASS = /^(has|with|no|is|tag|category)[-_]|^elementor-widget$/;
/** Wrappers of whole articles often say "sidebar" or "widget", and next to never say these. */
const SURE_MARK = /comment|disqus|footer|cookie|consent|modal|popup|^<(aside|nav|dialog|complementary|contentinfo)>/i;

/** A link to edit the page, or a sign beside a heading that links to it. A wiki's red links are words of the text. */
function isControl(element: Element): boolean {
  const { class: classes = "", href } = element.attribs;
  if (CONTROL_CLASS.test(classes) && !/^h\d$/.test(element.name)) return textOf(element).trim().length < 40;
  if (href === undefined) return false;
  if (href.startsWith("#")) return /^[\s\u200b]*[#¶🔗]?[\s\u200b]*$/u.test(textOf(element));
  return (
    EDIT_TARGET.test(href) &&
    !href.includes("redlink=1") &&
    (href.includes("section=") || /^\W*(edit|improve|suggest)\b/i.test(textOf(element)))
  );
}

export function isUnseen(element: Element): boolean {
  const { name, attribs } = element;
  if (name === "html" || name === "body") return false;
  return UNSEEN_ELEMENTS.has(name) || SCREEN_READER_CLASS.test(attribs.class ?? "") || isControl(element);
}

export function isHidden({ attribs }: Element): boolean {
  return "hidden" in attribs || HIDING_STYLE.test(attribs.style ?? "");
}

function namesFurniture(token: string): boolean {
  const words = `-${token.replace(GENERATED, "")}-`.replace(/([a-z])(?=[A-Z])/g, "$1-").toLowerCase();
  return !DESCRIBING_CLASS.test(token) && FURNITURE_NAME.test(words.replace(/[^a-z]+/g, "-"));
}

/** Each name, role, class or id of the element that marks it as furniture. */
export function furnitureMarks(element: Element): string[] {
  const { name, attribs, parent, children } = element;
  // The class of a cell of data names its column.
  const isData = (name === "td" || name === "th") && !children.some(isElement);
  if (isData || name === "html" || name === "body") return [];
  const { id = "", role = "", itemprop = "" } = attribs;
  // The id of a heading or section, or a long one, is made from the words of a title.
  const fromTitle = /^(h\d|section)$/.test(name) || attribs.class === "section" || /^([a-z]+[-_]){3}/i.test(id);
  const marks = tokensOf(attribs.class).filter(namesFurniture);
  if (id && (fromTitle ? /^comments?$/.test(id) : namesFurniture(id))) marks.push(id);
  const headsSection = name === "header" && (parent as Element).name === "section";
  if (FURNITURE_ELEMENTS.has(name) && !headsSection) marks.push(`<${name}>`);
  if (FURNITURE_ROLES.test(role)) marks.push(`<${role}>`);
  if (FURNITURE_PROPERTIES.test(itemprop)) marks.push(itemprop);
  if (isHidden(element) || attribs["aria-hidden"] === "true") marks.push("hidden");
  return marks;
}

export function isSureFurniture(marks: string[]): boolean {
  return marks.some((mark) => SURE_MARK.test(mark));
}

/** How likely the article is to lie within an element with these marks, from 0 to 1. */
export function probabilityWithin(marks: string[]): number {
  return marks.length === 0 ? 1 : isSureFurniture(marks) ? 0.05 : 0.35;
}
