import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import * as mupdf from "mupdf";

import { BROWSERS, startBrowser } from "../../support/browsers.ts";
import { ROOT, scratch } from "../../support/programs.ts";
import { testFontPath, typeset } from "../../support/typeset.ts";
import { COMMAND, ENV } from "../../support/work.ts";
import { serve } from "../server/support.ts";
import { fileOf, hostFolder, packedSite, visit } from "./support.ts";

const LIBRARY = join(ROOT, "work/input/library.pdf");
const HINDI = [
  "विद्यालय के पुस्तकालय में बच्चों ने पर्वतों और नदियों की कहानियाँ पढ़ीं।",
  "शिक्षक ने कहा कि प्रश्न पूछना ज्ञान का पहला कदम है",
];
const HEBREW = "הילדים הלכו לספרייה וקראו סיפורים על הרים ונהרות";
const stripped = (name, content) => fileOf(name, typeset({ ...content, toUnicode: "none", stripped: true }));

function command(...args) {
  return execFileSync(process.execPath, [COMMAND, ...args], {
    env: { ...ENV, OCR: "off", FONT_PATH: "" },
    stdio: "pipe",
  }).toString();
}

function locked(password) {
  const document = new mupdf.PDFDocument(typeset({ lines: ["Behind a password"] }));
  return document.saveToBuffer(`encrypt=aes-256,user-password=${password},owner-password=other`).asUint8Array();
}

function scan() {
  const picture = new mupdf.PDFDocument(typeset({ lines: HINDI }))
    .loadPage(0)
    .toPixmap(mupdf.Matrix.scale(2, 2), mupdf.ColorSpace.DeviceGray);
  const document = new mupdf.PDFDocument();
  const resources = { XObject: { Scan: document.addImage(new mupdf.Image(picture)) } };
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, resources, "595 0 0 842 0 0 cm /Scan Do"));
  return document.saveToBuffer("compress").asUint8Array();
}

const host = await hostFolder(packedSite());
after(() => host.close());

for (const { name, options } of BROWSERS) {
  describe(`the page in ${name}`, options, () => {
    const downloads = scratch();
    let browser: Awaited<ReturnType<typeof startBrowser>>;
    before(async () => {
      browser = await startBrowser(name, downloads);
    });
    after(() => browser.close());

    async function open(context, url = `${host.url}/dist/web/index.html`) {
      const user = await visit(browser, url, downloads);
      context.after(async () => {
        await user.page.close();
        assert.deepEqual(user.errors, []);
      });
      return user;
    }

    test("a dropped PDF gives the commands' text, Markdown and repair, from its own script's data", async (context) => {
      host.requests.length = 0;
      const { page, sees, download, textOf } = await open(context);
      await page.evaluate(
        (base64) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], "library.pdf"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        readFileSync(LIBRARY, "base64"),
      );
      await sees("#text p", "गाँव का पुस्तकालय");
      await page.waitForFunction(() => document.querySelector("#picture").naturalWidth > 1000);
      const text = command("extract", LIBRARY);
      assert.equal(`${await download("#save-text", "library.txt")}`, text);
      assert.equal(`${await download("#save-markdown", "library.md")}`, command("extract", "-m", LIBRARY));
      const repaired = new mupdf.PDFDocument(await download("#save-pdf", "library.fixed.pdf"));
      assert.match(repaired.loadPage(0).toStructuredText().asText(), /गाँव का पुस्तकालय/);

      assert.notEqual(await textOf("#before"), await textOf("#after"));
      await page.click("#show-before");
      assert.doesNotMatch(await textOf("#text"), /गाँव का पुस्तकालय/);
      assert.deepEqual(
        host.requests.filter(({ method, body }) => method !== "GET" || !body),
        [],
      );
      assert.doesNotMatch(host.requests.map(({ url }) => url).join(), /Tamil|Bengali|Arabic|Han/i);
    });

    test("a word is corrected by keyboard, and the map serves the command and another visit", async (context) => {
      const pdf = stripped("story.pdf", { lines: HINDI });
      const { page, choose, sees, download, textOf } = await open(context);
      await choose(pdf);
      await sees("#text p", "विद्यालय के");
      await page.focus("#show-before");
      for (let tabs = 0; tabs < 3 && !(await page.$("#text span:focus")); tabs++) await page.keyboard.press("Tab");
      for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
      assert.equal(await page.$eval("#typed:focus", (field) => field.value), "ने");
      await page.$eval("#typed", (field) => Object.assign(field, { value: "\uFFFD" }));
      await page.keyboard.press("Enter");
      await sees("#preview", "Type what is printed");
      await page.$eval("#typed", (field) => Object.assign(field, { value: "नै" }));
      await page.keyboard.press("Enter");
      await sees("#preview li", "ने → नै (2 times)");
      await page.keyboard.press("Enter");
      await sees("#text p", "शिक्षक नै");
      assert.equal(await textOf("#text span:focus"), "नै");

      const mapName = await textOf("#helpers bdi");
      const map = fileOf(mapName, await download("#helpers button", mapName));
      assert.equal(`${await download("#save-text", "story.txt")}`, command("extract", "--maps", dirname(map), pdf));
      await page.click("#undo");
      await sees("#text p", "शिक्षक ने");

      const later = await open(context);
      await later.choose(pdf, map, fileOf("Other-12345678.toml", '0001 = "x"\n'));
      await later.sees("#text p", "शिक्षक नै");
      await later.sees("#helpers li", "Other-12345678.toml fits no font");
    });

    test("of several files, a locked one asks for its password, and a scan and a non-PDF say so", async (context) => {
      const { page, choose, sees } = await open(context);
      const markup = "<img src=x onerror=alert(1)>.pdf";
      await choose(fileOf("locked.PDF", locked("sésame")), fileOf("scan.pdf", scan()), fileOf(markup, "words"));
      await sees("#unlock", "needs its password");
      await page.keyboard.type("wrong\n");
      await sees("#unlock", "does not open it");
      await page.keyboard.type("sésame\n");
      await sees("#text p", "Behind a password");
      await page.click("#documents li:nth-child(2) button");
      await sees("#notes", "Page 1 is a scan");
      await page.click("#documents li:nth-child(3) button");
      await sees("#failure", "This is not a PDF");
      await sees("#name", markup);
    });

    test("mending can be cancelled, and a failed download gives no poorer text", async (context) => {
      const { page, choose, sees } = await open(context);
      const pages = Array.from({ length: 3 }, (_, index) => [HINDI[index % 2]]);
      // At the first news of a page, as nobody could be sure to do by hand.
      await page.evaluate(() => {
        const observer = new MutationObserver(() => {
          if (!/page \d+ of 3/.test(document.querySelector("#activity").textContent)) return;
          observer.disconnect();
          document.querySelector("#cancel").click();
        });
        observer.observe(document.querySelector("#activity"), { childList: true });
      });
      await choose(stripped("three.pdf", { pages }));
      await sees("#failure", "cancelled");
      host.refused = /harfbuzz/;
      context.after(() => Object.assign(host, { refused: undefined }));
      await page.click("#retry");
      await sees("#failure", "could not be loaded");
      host.refused = undefined;
      await page.click("#retry");
      await sees("#text p", "विद्यालय");
      await page.click("#next");
      await sees("#text p", "शिक्षक");
    });

    test("the server offers it; it fits a phone, reads right to left, and takes the user's font", async (context) => {
      const server = await serve();
      context.after(() => server.close());
      const link = /<a href="([^"]+)">Mend a PDF/.exec(await (await fetch(server.url)).text())[1];
      assert.equal((await fetch(`${server.url}${link}..%2Fbuild-id`)).status, 404);
      const { page, choose, sees } = await open(context, server.url + link);
      await page.setViewport({ width: 360, height: 740 });
      // The wide ayin is no label, so its look leaves a doubt.
      await choose(stripped("hebrew.pdf", { lines: [`${HEBREW} \uFB20`] }));
      await sees("#text p[dir=rtl] .doubtful");
      await page.click("#next-doubt");
      const place = () => page.$eval("#text span:focus", (word) => [...word.parentNode.children].indexOf(word));
      const first = await place();
      await page.keyboard.press(first > 0 ? "ArrowRight" : "ArrowLeft");
      assert.equal(await place(), first > 0 ? first - 1 : 1);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

      await choose(`${testFontPath("Hebrew")}2`);
      await sees("#verdict", "Nothing is in doubt");
      await sees("#text p", HEBREW);
      const source = await fetch(await page.$eval("footer a", ({ href }) => href));
      assert.match(`${execFileSync("tar", ["-tz"], { input: await source.bytes() })}`, /run\/browser\/page\.ts/);
    });
  });
}
