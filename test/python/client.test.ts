import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { at, onePage } from "../support/pdf.ts";
import { needs, ROOT, scratch } from "../support/programs.ts";
import { scribbled } from "../support/scribbles.ts";
import { typeset } from "../support/typeset.ts";
import { COMMAND, ENV, Work } from "../support/work.ts";

const PLAIN = onePage(at(50, 700, "plain words"));

test("the Python client gives what make does, and outlives its child", needs("python3"), () => {
  const work = new Work({
    "input/book.pdf": typeset({ pages: [["किताब में धर्म और विज्ञान"], ["दूसरा पृष्ठ"]] }),
    "input/book.xml": "<p>किताब में धर्म और विज्ञान दूसरा पृष्ठ</p>",
    "input/plain.pdf": PLAIN,
    "scribbled.pdf": scribbled("ma1k"),
    "locked.pdf": new mupdf.PDFDocument(PLAIN)
      .saveToBuffer("encrypt=aes-256,user-password=secret,owner-password=other")
      .asUint8Array(),
  });
  work.make();
  const bin = scratch();
  symlinkSync(COMMAND, join(bin, "glyphmend"));
  const env = {
    ...ENV,
    OCR: "off",
    FONT_PATH: "",
    PATH: bin + delimiter + ENV.PATH,
    PYTHONPATH: join(ROOT, "python"),
    PYTHONUTF8: "1",
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const { status, stderr } = spawnSync("python3", [join(import.meta.dirname, "client_test.py")], {
    cwd: work.folder,
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /Ran 8 tests/);
});

test("a bad request gets an error, and the next is served", () => {
  const requests = [
    "{",
    '{"method":"constructor"}',
    '{"method":"text","handle":9}',
    JSON.stringify({ method: "open", bytes: Buffer.from(PLAIN).toString("base64") }),
    '{"method":"text","handle":1}',
    '{"method":"text","handle":1,"release":[1]}',
  ];
  const { stdout } = spawnSync(process.execPath, [COMMAND, "pipe"], {
    input: requests.join("\r\n"),
    env: ENV,
    encoding: "utf8",
  });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    replies.map(({ error, result }) => error?.kind ?? result.text ?? result.handle),
    ["usage", "usage", "usage", 1, "plain words\n\f", "usage"],
  );
});
