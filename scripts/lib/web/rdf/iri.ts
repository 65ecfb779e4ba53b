// Real pages hold IRIs and language tags that no RDF reader accepts, such as `?s={search_term}` and `en_US`.

/** Whatever RFC 3987 §2.2 forbids in every part of an IRI, and a `%` that starts no escape. */
const FORBIDDEN =
  /[\p{Cc}\p{Co}\p{Noncharacter_Code_Point}\ufff0-\ufffd\u{e0000}-\u{e0fff} <>"{}|\\^`]|%(?![\da-fA-F]{2})/gu;
const IPV6_AUTHORITY = /^(?:[a-z][a-z\d+.-]*:)?\/\/\[[\da-f:.]+\]/i;
const ABSOLUTE = /^[a-z][a-z\d+.-]*:(?:\/\/(?:[^/?#@]*@)?(?:\[[\da-f:.]+\]|[^/?#@:]*)(?::\d*)?(?:[/?#]|$)|(?!\/\/))/i;
/** RFC 5646 §2.1, without the grandfathered tags. */
const LANGUAGE_TAG =
  /^(?:(?:[a-z]{2,3}(?:-[a-z]{3}){0,3}|[a-z]{4,8})(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?(?:-[a-z\d]{5,8}|-\d[a-z\d]{3})*(?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*(?:-x(?:-[a-z\d]{1,8})+)?|x(?:-[a-z\d]{1,8})+)$/;

/** Drops the white space that a browser does, and percent-encodes what an IRI cannot hold. */
export function encodeReference(reference: string): string {
  const text = reference
    .trim()
    .replace(/[\t\n\r]/g, "")
    .toWellFormed();
  const authority = IPV6_AUTHORITY.exec(text)?.[0] ?? "";
  const rest = text.slice(authority.length).replace(FORBIDDEN, encodeURIComponent);
  const fragment = rest.indexOf("#");
  return authority + rest.replace(/[[\]#]/g, (mark, at) => (at === fragment ? mark : encodeURIComponent(mark)));
}

/** Whether an encoded reference is an absolute IRI. */
export function isIri(encoded: string): boolean {
  return ABSOLUTE.test(encoded);
}

/** A well-formed tag in lower case, or "". */
export function languageTag(text: string): string {
  const tag = text.trim().toLowerCase().replaceAll("_", "-");
  return LANGUAGE_TAG.test(tag) ? tag : "";
}

/** A copy of the attributes in which those named are encoded. The parsers drop or throw on a URL with a space in it. */
export function withEncoded(attributes: Record<string, string>, names: readonly string[]): Record<string, string> {
  const copy = { ...attributes };
  for (const name of names) if (name in copy) copy[name] = encodeReference(copy[name]);
  return copy;
}
