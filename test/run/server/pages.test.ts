// The server's pages, as a person uses them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startBrowser } from "../../support/browsers.ts";
import { needs } from "../../support/programs.ts";
import { page, redirect, site } from "../../web/crawl/site.ts";
import { serve } from "./support.ts";

test("a browser stores pages, queries them and finds them on the dashboard", needs("chromium"), async (t) => {
  const server = await serve({ limits: { page_bytes: 200_000 } });
  const browser = await startBrowser("chromium");
  t.after(() => Promise.all([browser.close(), server.close()]));
  const tab = await browser.newPage();
  const texts = (selector) => tab.$$eval(selector, (all) => all.map((each) => each.textContent.trim()));
  const text = async (selector) => (await texts(selector)).join("\n");
  const follow = async (name) =>
    (await Promise.all([tab.waitForNavigation(), tab.click(`::-p-text(${name})`)]))[0].status();
  const submit = async (button, fields) => {
    for (const [name, value] of Object.entries(fields))
      await tab.$eval(`[name=${name}]`, (field, typed) => Object.assign(field, { value: typed }).name, value);
    return follow(button);
  };
  const law = `<p typeof="schema:Legislation"></p>${page("&lt;img src=x>")}<p>${"The act says much. ".repeat(200)}`;
  const origin = `http://allowed.test:${(await site(t, { "/law": law, "/loop": redirect("/loop") })).port}`;
  await tab.goto(server.url);

  await t.test("storing says what was read and what it replaced", async () => {
    await follow("Try a page");
    await submit("Extract and store", { uri: `${origin}/law`, content: "<p>Left over." });
    assert.match(await text("[role=status]"), /Read the HTML in the box, and fetched nothing.*It is new/s);
    await submit("Extract and store", { content: "\n" });
    assert.match(await text("[role=status]"), /Fetched .*law\. Triples: 3.*replaced that of .*law \(triples: 1\)/s);
    assert.match(await text("pre"), /"<img src=x>"/);
  });

  await t.test("a failure gives its cause and the next step, beside the form", async () => {
    for (const [uri, content, message] of [
      [`${origin.replace("http", "https")}/law`, "", /does not answer with TLS\. Try http:/],
      [`${origin}/loop`, "", /redirects more than 10 times.*open the URL in a browser/],
      ["", "<p>Text", /A page is stored under its URL/],
      ["", "a".repeat(300_000), /longer than the limit/],
    ]) {
      await submit("Extract and store", { uri, content });
      assert.match(await text("main:has(form) [role=alert]"), message);
    }
    await follow("Query");
    for (const [query, status, message] of [
      ["SELECT * {\n?s ?p }", 400, /^Line 2, column 7/],
      ["DELETE WHERE { ?s ?p ?o }", 403, /read-only/],
      [" ", 400, /blank/],
      [`#${"a".repeat(70_000)}`, 413, /longer than the limit/],
    ]) {
      assert.equal(await submit("Run", { query }), status);
      assert.match(await text("[role=alert]"), message);
      assert.equal(await tab.$eval("textarea", ({ value }) => value), query.trim());
    }
  });

  await t.test("a result is readable on a phone, and is there after going back", async () => {
    await tab.setViewport({ width: 390, height: 800 });
    for (const padding of ["", " ".repeat(5000)]) {
      await submit("Run", { query: `SELECT * { ?s ?p ?o }${padding}` });
      await follow("Dashboard");
      await tab.goBack();
      assert.deepEqual(await texts("th"), ["s", "p", "o"]);
    }
    assert.ok((await texts("td")).includes("<img src=x>"));
    assert.ok((await tab.$$eval("th", (all) => all.map((each) => each.offsetWidth))).every((width) => width > 200));
    assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 390);
  });

  await t.test("the dashboard lists each page with its date and a link to its triples", async () => {
    await follow("Dashboard");
    assert.match(await text("tr"), /\/law\d{4}-\d\d-\d\d \d\d:\d\dTriples.*Legislation1/s);
    await follow("Triples");
    assert.equal((await texts("tbody tr")).length, 3);
  });
});
