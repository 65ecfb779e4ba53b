// What markup says about an element: that it is never read as text, or that it stands beside the text.
import type { Element } from "domhandler";

const UNSEEN_ELEMENTS = new Set(
  "audio button canvas datalist dialog head iframe map noembed noframes noscript object rp rt script select style svg template textarea title video".split(
    " ",
  ),
);
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const SCREEN_READER_CLASS = /(^|\s)(sr-only|screen-reader-text|visually-?hidden)(\s|$)/;

const FURNITURE_ELEMENTS = new Set(["aside", "figcaption", "footer", "form", "header", "label", "menu", "nav"]);
const FURNITURE_ROLES = /^(alert|banner|complementary|contentinfo|dialog|menu|menubar|navigation|search|toolbar)$/;
const FURNITURE_PROPERTIES = /^(author|caption|comment|dateModified|datePublished|headline|image|keywords|publisher)$/;

/** Words that authors put in class names and ids, whole and as stems. */
const WORDS = `ad ads bio cta date hidden hide menu meta more nav rail tag tags time tools top-bar`;
const STEMS = `advert attribution author banner breadcrumb byline callout caption carousel comment consent cookie copyright credit
  dateline disclaimer disclosure disqus donat excerpt follow footer gallery login masthead modal navbar navigation
  newsletter overlay pager pagination popular popup promo pullquote rating recirc recommend related share sharing
  sidebar signup slider slideshow social sponsor subscri teaser timestamp toolbar trending widget`;
const FURNITURE_NAME = new RegExp(`-((${WORDS.split(/\s+/).join("|")})-|(${STEMS.split(/\s+/).join("|")}))`);
/** Such a class tells what an element has or how it is filed, and not what it is. */
const DESCRIBING_CLASS = /(^|\s)(has|with|no|is|tag|category|js)[-_]\S*/g;

export function isUnseen({ name, attribs }: Element): boolean {
  if (name === "html" || name === "body") return false;
  return UNSEEN_ELEMENTS.has(name) || SCREEN_READER_CLASS.test(attribs.class ?? "");
}

export function isFurniture({ name, attribs }: Element): boolean {
  if (name === "body") return false;
  if (FURNITURE_ELEMENTS.has(name) || "hidden" in attribs || attribs["aria-hidden"] === "true") return true;
  if (HIDING_STYLE.test(attribs.style ?? "") || FURNITURE_ROLES.test(attribs.role ?? "")) return true;
  if (FURNITURE_PROPERTIES.test(attribs.itemprop ?? "")) return true;
  if (!attribs.class && !attribs.id) return false;
  // A heading's id is made from its words.
  const id = /^h\d$/.test(name) ? "" : (attribs.id ?? "");
  const words = ` ${(attribs.class ?? "").replace(DESCRIBING_CLASS, "")} ${id} `
    .replace(/([a-z])(?=[A-Z])/g, "$1 ")
    .toLowerCase()
    .replace(/[^a-z]+/g, "-");
  return FURNITURE_NAME.test(words.replace("commentar", ""));
}
