// The bench and the pages that open from disk, in real browsers.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { printed, scanOf, TEXTS } from "../../scans/support.ts";
import { BROWSERS, startBrowser } from "../../support/browsers.ts";
import { at, onePage } from "../../support/pdf.ts";
import { typeset } from "../../support/typeset.ts";
import { prose } from "../../write/xml/support.ts";
import { MARKUP, queueOf, serve, setUp } from "./support.ts";

for (const { name, options } of BROWSERS) {
  describe(name, options, () => {
    let browser = null;
    before(async () => {
      browser = await startBrowser(name);
    });
    after(() => browser.close());

    async function open(t, url) {
      const page = await browser.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error)).on("dialog", (dialog) => faults.push(dialog.message()));
      t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
      await page.goto(url);
      const texts = (selector) =>
        page.$$eval(selector, (all) =>
          all.filter((each) => each.checkVisibility()).map((each) => each.textContent.trim()),
        );
      const leaveBy = async (action) => {
        await Promise.all([page.waitForNavigation(), action()]);
        // A browser gives the focus a moment after the page has loaded.
        await page.waitForFunction(
          () =>
            !(document.querySelector("[autofocus]") || location.hash.startsWith("#w")) ||
            document.activeElement !== document.body,
        );
      };
      const press = (key) => leaveBy(() => page.keyboard.press(key));
      const type = (text) => page.keyboard.type(text).then(() => press("Enter"));
      const focused = () => page.evaluate(() => document.activeElement.id);
      const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
      return { page, texts, leaveBy, press, type, focused, fits };
    }

    test("by keyboard: type a word, undo, proofread, and make brings it into the text", async (t) => {
      const work = setUp();
      const [{ map }] = queueOf(work);
      const url = await serve(t, work);
      const { page, texts, leaveBy, press, type, focused } = await open(t, url);
      assert.deepEqual(await texts("#left"), ["2"]);
      await page.keyboard.press("Escape");
      await page.keyboard.press("t");
      await type("mark");
      assert.match((await texts(".changes"))[0], /→ park/);
      await press("Enter");
      assert.deepEqual([await texts("#left"), await texts(".undo span")], [["1"], ["Undo “mark”"]]);
      await page.keyboard.press("Escape");
      // The key of u on a Russian layout, with Caps Lock.
      await leaveBy(() =>
        page.evaluate(
          () =>
            void document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Г", code: "KeyU", bubbles: true })),
        ),
      );
      assert.deepEqual(work.list("maps/manual"), []);
      await page.keyboard.press("Escape");
      await page.keyboard.press("g");
      await type("r");
      assert.equal(work.read(`maps/manual/${map}`), '0001 = "r"\n');

      await page.goto(`${url}out/index.html`);
      await leaveBy(() => page.click('a[href^="/proof"]'));
      await page.waitForFunction(() => document.querySelector(".sheet img").naturalWidth > 0);
      for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      await press("Enter");
      await press("Escape");
      assert.equal(await focused(), "w0-2", "the second of a repeated word");
      await page.keyboard.press("n");
      await press("l");
      await type("one box\uFFFD");
      assert.match((await texts("[role=alert]"))[0], /not known/);
      await type("one box");
      await press("Enter");
      assert.deepEqual([await focused(), await texts(".text a[data-box]:not(.sure)")], ["w1-0", []]);
      work.make("text");
      assert.equal(work.read(`out/${MARKUP}.txt`), "mark park mark dark\none box\n\f");
    });

    test("the pages on disk tell everything, link both ways and fit a phone", async (t) => {
      const work = setUp({
        "input/broken.pdf": "no PDF",
        "input/scan.pdf": scanOf([printed(TEXTS.Latin)]),
        "input/ספר.pdf": typeset({ lines: ["שלום עולם"] }),
        "input/wrong.pdf": onePage(at(50, 700, "these words are printed on the page")),
        "input/wrong.xml": "<p>Quite another text stands in this source</p>",
        "input/page.html": '<script type="application/ld+json">{broken</script>',
        "maps/manual/Gone-00000000.toml": "",
      });
      const { page, texts, leaveBy, fits } = await open(t, pathToFileURL(work.path("out/index.html")).href);
      await page.setViewport({ width: 390, height: 800 });
      const remarks = (await page.$$eval(".remark", (all) => all.map((each) => each.textContent))).join("\n");
      for (const told of [
        /Gone-0+.toml matches no font/,
        /broken.pdf/,
        /Page 1: the page is a picture/,
        /^XML: /m,
        /JSON/,
      ])
        assert.match(remarks, told);
      assert.match(await page.$eval('[data-name="scan.pdf"] .shares', (shares) => shares.textContent), /100.0% unread/);
      const shown = () => page.$$eval(".document:not([hidden])", (cards) => cards.map((card) => card.dataset.name));
      await page.click(".filter .ok");
      assert.deepEqual(await shown(), ["wrong.pdf", "ספר.pdf"]);
      assert.ok(await fits());

      await leaveBy(() => page.click(".fonts a"));
      assert.deepEqual(await texts(".copy"), ['0001 = "\uFFFD"', '0002 = "\uFFFD"']);
      assert.deepEqual(await texts(".links a"), [`${MARKUP}.pdf`]);
      assert.ok(
        (await fits()) && (await page.$eval("tbody .picked", (glyph) => glyph.getBoundingClientRect().width > 2)),
      );
      await page.evaluate(() => history.back());
      await page.waitForFunction(() => document.querySelectorAll(".document:not([hidden])").length === 2);
    });

    test("the XML view is searched and paged beyond what is loaded", async (t) => {
      const { sentence } = prose(2);
      const pages = Array.from({ length: 30 }, () => Array.from({ length: 20 }, () => sentence(7)));
      const source = pages.map((lines) => lines.map((line) => `<p>${line}</p>\n`).join(""));
      const work = setUp({
        "input/book.pdf": typeset({ pages }),
        "input/book.xml": `<d>${source.toSpliced(20, 0, "<p>Never printed</p>").join("")}</d>`,
      });
      const { page, leaveBy, fits } = await open(t, pathToFileURL(work.path("out/book.xml.html")).href);
      const lights = (text, number) =>
        page.waitForFunction(
          (wanted, label) =>
            document.querySelector("#xml .lit")?.textContent === wanted &&
            document.querySelector("#pdf .lit")?.parentElement.ariaLabel === (label ?? undefined),
          {},
          text,
          number ? `Page ${number}` : null,
        );
      await page.waitForSelector("canvas");
      await page.keyboard.press("/");
      await page.keyboard.type(`${pages[28][7].toUpperCase()}\n`);
      await lights(pages[28][7], 29);
      await page.$eval("#go input", (field) => field.select());
      await page.type("#go input", "12\n");
      await lights(pages[11][0], 12);
      await page.click("#unprinted");
      await lights("Never printed");
      await page.keyboard.press("ArrowRight");
      await lights(pages[20][0], 21);
      await page.setViewport({ width: 390, height: 800 });
      assert.ok((await fits()) && (await page.$eval(".page", (sheet) => sheet.clientWidth > 340)));
      await leaveBy(() => page.click("h1 a"));
      assert.match(page.url(), /out\/index.html$/);
    });
  });
}
