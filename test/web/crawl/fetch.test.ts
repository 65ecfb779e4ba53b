import assert from "node:assert/strict";
import { test } from "node:test";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { hasHost, isPublic } from "../../../scripts/lib/web/crawl/address.ts";
import { Fetcher } from "../../../scripts/lib/web/crawl/fetch.ts";
import { linksOf } from "../../../scripts/lib/web/crawl/links.ts";
import { PoliteClient } from "../../../scripts/lib/web/crawl/polite.ts";
import { parsePage } from "../../../scripts/lib/web/rdf/page.ts";
import { answer, PDF, page, redirect, site, unframed } from "./site.ts";

function client(t, settings = {}) {
  const polite = new PoliteClient({ policy: { allows: () => true, remedy: "" }, delayMs: 0, threads: 2, ...settings });
  t.after(() => polite.close());
  return (url) => polite.get(new URL(url), "page");
}

test("only global unicast addresses are public", () => {
  const others =
    "0.0.0.0 10.0.0.1 100.64.0.1 127.9.9.9 169.254.0.1 172.16.0.1 192.168.0.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1";
  assert.deepEqual(others.split(" ").filter(isPublic), []);
  assert.ok(["172.32.0.1", "::ffff:172.32.0.1", "2a00::1"].every(isPublic));
});

test("requests to a host keep their distance, and honour Crawl-delay and Retry-After", async (t) => {
  let tries = 0;
  const { url, requests, paths } = await site(t, {
    "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: glyphmend\nCrawl-delay: 0.1\nDisallow: /no",
    "/a": (...exchange) => (tries++ ? answer(200) : answer(429, { "retry-after": "1" }))(...exchange),
    "/b": page("b"),
  });
  const get = client(t);
  await Promise.all([get(`${url}/a`), get(`${url}/b`), assert.rejects(get(`${url}/no/c`), /robots\.txt forbids/)]);
  assert.deepEqual(paths(), ["/robots.txt", "/a", "/a", "/b"]);
  assert.ok(requests[2].at - requests[1].at >= 990);
  assert.ok(requests[3].at - requests[2].at >= 95);
});

test("a long Retry-After closes the host for the run", async (t) => {
  const later = new Date(Date.now() + 3600_000).toUTCString();
  const { url, paths } = await site(t, { "/a": answer(503, { "retry-after": later }), "/b": page("b") });
  const get = client(t);
  for (const path of ["/a", "/b"]) await assert.rejects(get(url + path), /asks for a wait/);
  assert.deepEqual(paths(), ["/robots.txt", "/a"]);
});

test("a site whose robots.txt fails is not fetched", async (t) => {
  const { url, paths } = await site(t, { "/robots.txt": answer(500), "/a": page("a") });
  await assert.rejects(client(t)(`${url}/a`), /robots\.txt: the site answered HTTP 500/);
  assert.ok(!paths().includes("/a"));
});

test("hosts are fetched in parallel", async (t) => {
  const waiting = [];
  const meet = (_, response) => waiting.push(response) === 2 && waiting.map((each) => each.end("met"));
  const sites = [await site(t, { "/": meet }), await site(t, { "/": meet })];
  const get = client(t, { seconds: 10 });
  const bodies = await Promise.all(sites.map(async ({ url }) => String((await get(url)).body)));
  assert.deepEqual(bodies, ["met", "met"]);
});

test("size is limited after decompression, and time over the whole body", async (t) => {
  const { url } = await site(t, {
    "/big": answer(200, { "content-encoding": "gzip" }, gzipSync("a".repeat(100_000))),
    "/slow": (_, response) => response.write("<p>"),
  });
  await assert.rejects(client(t, { maxBytes: 1000 })(`${url}/big`), /larger than the limit of 1000 bytes/);
  await assert.rejects(client(t, { seconds: 0.3 })(`${url}/slow`), /no whole answer in 0\.3 s/);
});

/** What one request gives, with no second try. */
async function fetchFrom(t, route) {
  const fetcher = new Fetcher({ policy: { allows: () => true, remedy: "" } });
  t.after(() => fetcher.close());
  return fetcher.get(new URL((await site(t, { "/": route })).url), "page or pdf");
}

test("an answer is taken whole and refused cut, however it is framed", async (t) => {
  const html = `<main>${Array.from({ length: 400 }, (_, n) => `<p>Section ${n * n}`).join("")}</main>`;
  const updated = `${PDF}${"1 0 obj (added) endobj\n".repeat(99)}%%EOF\n<html>A footer</html>`;
  const coders = [
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["br", brotliCompressSync],
    ["zstd", zstdCompressSync],
  ];
  for (const [head, sent, expected = sent] of [
    ["content-type: text/html", html],
    [`content-length: ${html.length}`, html],
    ["transfer-encoding: chunked", `${html.length.toString(16)}\r\n${html}\r\n0\r\n\r\n`, html],
    ...coders.map(([name, compress]) => [`content-encoding: ${name}`, compress(html), html]),
    ["content-type: text/plain", updated],
  ]) {
    assert.equal(String((await fetchFrom(t, unframed(head, sent))).body), expected, head);
    await assert.rejects(fetchFrom(t, unframed(head, sent.slice(0, sent.length >> 1))), /cut short/, head);
  }
  await assert.rejects(fetchFrom(t, answer(200, {}, "%PDF-1.7\n1 0 obj")), /cut short/);
  for (const status of [202, 204, 206]) await assert.rejects(fetchFrom(t, answer(status)), { transient: true });
});

test("URLs are read as a browser reads them", async (t) => {
  for (const [sent, path] of [
    ["/caf\xe9", "/caf%E9"],
    ["/caf\xc3\xa9", "/caf%C3%A9"],
  ])
    assert.equal((await fetchFrom(t, redirect(sent))).location.pathname, path);
  const linked = async (html) => {
    const { pages } = linksOf(await parsePage(Buffer.from(html, "latin1"), { base: "http://e.org/" }), []);
    return pages.map(({ pathname, search }) => pathname + search);
  };
  assert.deepEqual(await linked(`<meta charset=cp1251><a href=" /\xe7?a=\xe7\n&#2325;#\xe7 ">`), [
    "/%D0%B7?a=%E7%26%232325%3B",
  ]);
  assert.deepEqual(await linked(`<meta charset=shift_jis><a href="?\x96\x40">`), ["/?%96@"]);
  assert.deepEqual(
    await linked(`<meta http-equiv=refresh content="0; /it's"><meta http-equiv=refresh content="1;URL='b'">`),
    ["/it's", "/b"],
  );
  assert.ok(hasHost(["Пример.рф:80"], new URL("http://пример.рф/")) && hasHost(["[::1]"], new URL("http://[::1]:1/")));
});

test("a name that does not resolve fails alone, and says so", async (t) => {
  const { port } = await site(t, { "/": page("here") });
  const resolve = async (name) => {
    if (name === "here.test") return ["127.0.0.1"];
    throw Object.assign(new Error("getaddrinfo ENOTFOUND"), { code: "ENOTFOUND" });
  };
  const get = client(t, { policy: { allows: () => true, remedy: "", resolve } });
  await assert.rejects(get(`http://nowhere.test:${port}/`), {
    message: /the name nowhere\.test does not resolve/,
    transient: true,
  });
  assert.equal((await get(`http://here.test:${port}/`)).kind, "page");
});
