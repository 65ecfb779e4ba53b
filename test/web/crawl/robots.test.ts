import assert from "node:assert/strict";
import { test } from "node:test";
import { isAllowed, parseRobots, ROBOTS_BYTES } from "../../../scripts/lib/web/crawl/robots.ts";

const allows = (file, path, agent = "glyphmend") =>
  isAllowed(parseRobots(Buffer.from(file), agent), new URL(`http://e.org${path}`));

test("the group is found by the product token, wherever the user agent has it", () => {
  const file = "User-agent: GlyphMend/2\nDisallow: /\n\nUser-agent: mozilla\nUser-agent: bot\nAllow: /";
  for (const agent of [
    "glyphmend/1.0 (+https://e.org/bot)",
    "glyphmend (bot)",
    "Mozilla/5.0 (compatible; glyphmend/1.0)",
    "Mozilla/5.0 (X11) glyphmend/1",
  ])
    assert.equal(allows(file, "/a", agent), false, agent);
  for (const agent of ["glyphmend-news", "glyph", "other (like glyphmend)"])
    assert.ok(allows(file, "/a", agent), agent);
});

test("groups combine, end only at a rule, and outrank * even when empty", () => {
  for (const [file, expected] of [
    ["User-agent: glyphmend\nDisallow: /b\nUser-agent: x\nAllow: /\nUser-agent: glyphmend\nDisallow: /a", false],
    ["User-agent: glyphmend\n\nSitemap: http://e.org/s\nCrawl-delay: 1\nUser-agent: x\nDisallow: /a", false],
    ["User-agent: glyphmend\nDisallow:\nUser-agent: x\nDisallow: /a", true],
    ["User-agent: *\nDisallow: /\nUser-agent: glyphmend", true],
    ["Disallow: /a\nUser-agent: *", true],
    ["\ufeffUSER-AGENT : * # all\r\tdisallow:\t/a \t# no\r", false],
  ]) {
    assert.equal(allows(file, "/a"), expected, file);
  }
});

test("a pattern matches a path however either is encoded", () => {
  for (const [pattern, path, matches] of [
    ["/धर्म", "/%e0%a4%a7र्म", true],
    ["/à", "/%C3%A0", true],
    ["/à", "/%C3%A1", false],
    ["/%62az", "/baz", true],
    ["/~a", "/%7Ea", true],
    ["/a b|c", "/a%20b%7Cc", true],
    ["/a/b", "/a%2Fb", false],
    ["/a?u=https://b", "/a?u=https%3A%2F%2Fb", true],
    ["/a?u=https%3A%2F%2Fb", "/a?u=https://b", true],
    ["/a%2A%24", "/a*$", true],
    ["/a%2A", "/ab", false],
    ["/*?", "/a?", true],
    ["/*.pdf$", "/a.pdf.pdf", true],
    ["/*.pdf$", "/a.pdf?x", false],
    ["/a$", "/ab", false],
    ["/A", "/a", false],
    ["/", "/robots.txt", false],
    [`/${"*a".repeat(50)}b`, `/${"a".repeat(5000)}`, false],
  ]) {
    assert.equal(allows(`User-agent: *\nDisallow: ${pattern}`, path), !matches, `${pattern} ${path}`);
  }
});

test("the longest pattern wins, Allow wins a tie, and a line that the limit cuts is no rule", () => {
  const file = "User-agent: *\nDisallow: /a/b\nAllow: /a\nDisallow: /c\nAllow: /%63";
  assert.deepEqual(
    ["/a/b", "/a/c", "/c"].map((path) => allows(file, path)),
    [false, true, true],
  );
  const start = "User-agent: *\nDisallow: /a\n".padEnd(ROBOTS_BYTES - "\nDisallow: /".length, "#");
  assert.deepEqual(
    ["/a", "/b"].map((path) => allows(`${start}\nDisallow: /secret`, path)),
    [false, true],
  );
});
