import assert from "node:assert/strict";
import { test } from "node:test";
import { brotliCompressSync, constants, deflateSync } from "node:zlib";
import * as fc from "fast-check";
import * as mupdf from "mupdf";
import { InputError, LimitError } from "../../../scripts/lib/base/errors.ts";
import { decodeStream } from "../../../scripts/lib/read/pdf/filters.ts";
import { Lexer } from "../../../scripts/lib/read/pdf/lexer.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { parseValue } from "../../../scripts/lib/read/pdf/parser.ts";
import { decodeTextString } from "../../../scripts/lib/read/pdf/text-string.ts";
import { assemble, at, onePage, stream, textOf } from "../../support/pdf.ts";
import { typeset } from "../../support/typeset.ts";

const HELLO = onePage(at(50, 700, "Hello world"));

function resaved(options) {
  return new mupdf.PDFDocument(HELLO).saveToBuffer(options).asUint8Array().slice();
}

function parse(source) {
  const lexer = new Lexer(Buffer.from(source, "latin1"));
  return parseValue(lexer, lexer.next());
}

test("objects are read as the standard spells them", () => {
  const string = (source) => Buffer.from(parse(source)).toString("latin1");
  assert.equal(string("(a(b)\\051\\n\\\nc\\q)"), "a(b))\ncq");
  assert.equal(string("<41 4>"), "A@");
  assert.deepEqual(parse("[1 -.5 +3. /A#20B true null % comment\n[2]]"), [1, -0.5, 3, "A B", true, null, [2]]);
  assert.equal(decodeTextString(Uint8Array.of(0xfe, 0xff, 0, 0x1b, 0x68, 0x69, 0, 0x1b, 0x09, 0x15)), "क");
  assert.equal(decodeTextString(Uint8Array.of(0x80, 0xa0, 0x18, 0xe9)), "•€˘é");
});

test("each filter gives what mupdf gives", () => {
  const document = new mupdf.PDFDocument();
  const oracle = (bytes, Filter) => [...document.addRawStream(bytes, { Filter }).readStream().asUint8Array()];
  const cases = {
    LZWDecode: Uint8Array.of(0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01),
    ASCII85Decode: Buffer.from("87cURD_*#4 zDfTZ)+T~>"),
    ASCIIHexDecode: Buffer.from("48 65 6>"),
    RunLengthDecode: Uint8Array.of(1, 65, 66, 253, 67, 128),
  };
  for (const [filter, bytes] of Object.entries(cases))
    assert.deepEqual([...decodeStream(bytes, [filter], [])], oracle(bytes, filter), filter);
  // Codes of single bytes fill the table, so that the code width grows.
  let bits = "100000000";
  for (let count = 0; count < 2500; count++)
    bits += (count % 251).toString(2).padStart(32 - Math.clz32(258 + count), "0");
  const long = Uint8Array.from(bits.match(/.{8}/g), (byte) => Number.parseInt(byte, 2));
  assert.deepEqual(
    [...decodeStream(long, ["LZWDecode"], [])].slice(0, 2400),
    Array.from({ length: 2400 }, (_, count) => count % 251),
  );
});

test("object streams, encryption and a damaged table all read alike", async () => {
  const shifted = Buffer.concat([HELLO.subarray(0, 9), Buffer.from("% moved\n"), HELLO.subarray(9)]);
  for (const bytes of [
    HELLO,
    resaved("objstms,compress"),
    shifted,
    resaved("encrypt=aes-256,user-password=pä,owner-password=x"),
  ]) {
    assert.equal(await textOf(bytes, { passwords: ["wrong", "pä"] }), "Hello world\n\f");
  }
  assert.equal((await openPdf(shifted)).repaired, true);
});

test("what cannot be read says why", async () => {
  await assert.rejects(openPdf(new Uint8Array(0)), /is empty/);
  await assert.rejects(openPdf(Buffer.from("<html>")), /not a PDF/);
  await assert.rejects(openPdf(HELLO.subarray(0, HELLO.length - 200)), /truncated/);
  await assert.rejects(
    openPdf(resaved("encrypt=aes-128,user-password=a,owner-password=b"), ["c"]),
    /no password given opens it/,
  );
});

test("a cut update is refused, and never read as the revision before it", async () => {
  const base = HELLO.toString("latin1");
  const object = `4 0 obj\n${stream(at(50, 700, "Updated"))}\nendobj\n`;
  const table = `xref\n4 1\n${String(base.length).padStart(10, "0")} 00000 n \n`;
  const trailer = `trailer<</Root 1 0 R/Size 5/Prev ${base.indexOf("xref")}>>\nstartxref\n${base.length + object.length}\n%%EOF`;
  const updated = Buffer.from(base + object + table + trailer, "latin1");
  assert.equal(await textOf(updated), "Updated\n\f");
  for (let end = base.length + "4 0 obj".length; end < updated.length; end += 3) {
    assert.match(await textOf(updated.subarray(0, end)).catch(String), /^Updated|truncated|cut short/, `cut at ${end}`);
  }
});

test("a damaged compressed stream gives its start, and says so", () => {
  const plain = Buffer.from(Array.from({ length: 999 }, (_, count) => count * 7919).join());
  const open = deflateSync(plain, { finishFlush: constants.Z_SYNC_FLUSH });
  const read = (bytes) => {
    const problems = [];
    const decoded = decodeStream(bytes, ["FlateDecode"], [], (problem) => problems.push(problem));
    assert.ok(decoded.length > 1000 && plain.subarray(0, decoded.length).equals(decoded));
    return problems.length;
  };
  assert.deepEqual([open, open.subarray(0, 1500), Buffer.concat([open, Buffer.alloc(9, 0xff)])].map(read), [0, 1, 1]);
});

test("a huge object number costs nothing", async () => {
  const table = HELLO.toString("latin1").replace("trailer", "4000000000 1\n0000000009 00000 f \ntrailer");
  assert.equal(await textOf(Buffer.from(table, "latin1")), "Hello world\n\f");
});

test("a page tree that loops ends", async () => {
  const pdf = await openPdf(
    assemble(["<</Pages 2 0 R>>", "<</Kids[3 0 R 2 0 R 4 0 R]>>", "<</Type/Page>>", "<</Kids[2 0 R 4 0 R]>>"]),
  );
  assert.equal(pdf.pages.length, 1);
});

test("bombs are refused at their limits", async () => {
  const twice = stream(
    deflateSync(deflateSync(Buffer.alloc(300 * 2 ** 20, 32), { level: 1 })),
    "/Filter[/FlateDecode/FlateDecode]",
  );
  await assert.rejects(textOf(onePage("/X Do", { resources: "/XObject<</X 4 0 R>>", objects: [twice] })), LimitError);
  const doubling = Array.from({ length: 30 }, (_, level) =>
    stream("/X Do /X Do", `/Subtype/Form/Resources<</XObject<</X ${level + 5} 0 R>>>>`),
  );
  await assert.rejects(textOf(onePage("/X Do", { resources: "/XObject<</X 4 0 R>>", objects: doubling })), LimitError);
  assert.throws(() => parse("[".repeat(10_000)), LimitError);
  assert.throws(() => parse(`[${"/ ".repeat(2_100_000)}`), /values in one object/);
  await assert.rejects(textOf(onePage("1 ".repeat(2_200_000))), /operands of one operator/);
  const chain = Array.from({ length: 300 }, (_, link) => `<</Length ${link + 5} 0 R>>stream\n \nendstream`);
  await assert.rejects(textOf(onePage("/X Do", { resources: "/XObject<</X 4 0 R>>", objects: chain })), LimitError);
  await assert.rejects(textOf(onePage("q ".repeat(200_000))), LimitError);
});

test("damaged files give text or a clear error", async () => {
  const samples = [HELLO, resaved("objstms"), typeset({ lines: ["किताब Text"] })];
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.constantFrom(..."0189 -./<>[]()R\\%".split("").map((c) => c.charCodeAt(0)), 0, 255)),
    { minLength: 1, maxLength: 12 },
  );
  const property = fc.property(fc.nat(samples.length - 1), edits, async (sample, changes) => {
    const bytes = Uint8Array.from(samples[sample]);
    for (const [place, byte] of changes)
      bytes[place % 2 ? place % bytes.length : bytes.length - 1 - (place % Math.min(1500, bytes.length))] = byte;
    await textOf(bytes).catch((error) => assert.ok(error instanceof InputError, error.stack));
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});

test("a web page after the end of a PDF is no sign of a cut", async () => {
  const page = `<html><script>var obj = document.forms[0];</script>${"An object reference. ".repeat(200)}</html>`;
  assert.equal(await textOf(Buffer.concat([HELLO, Buffer.from(page)])), "Hello world\n\f");
  await assert.rejects(openPdf(Buffer.concat([HELLO, Buffer.from("9 0 obj\n<</Length")])), /truncated/);
});

test("Brotli streams are read, and damaged ones refused", () => {
  const decoded = (data) => Buffer.from(decodeStream(data, ["BrotliDecode"], [])).toString();
  assert.equal(decoded(brotliCompressSync("q Q ".repeat(99))), "q Q ".repeat(99));
  assert.throws(() => decoded(Buffer.from("not Brotli at all")), InputError);
});

test("a PDF that encrypts only its attachments needs no password", async () => {
  const hex = (bytes) => `<${"ab".repeat(bytes)}>`;
  const locked = (event) => {
    const encryption =
      `/ID[${hex(16)}${hex(16)}]/Encrypt<</Filter/Standard/V 4/R 4/Length 128/P -4/O${hex(32)}/U${hex(32)}` +
      `/CF<</StdCF<</CFM/AESV2/AuthEvent/${event}>>>>/StmF/Identity/StrF/Identity/EFF/StdCF>>`;
    return Buffer.from(HELLO.toString("latin1").replace("/Root 1 0 R", `$&${encryption}`), "latin1");
  };
  assert.equal(await textOf(locked("EFOpen")), "Hello world\n\f");
  assert.equal(await textOf(locked("EFOpen"), { passwords: ["for another file"] }), "Hello world\n\f");
  await assert.rejects(openPdf(locked("DocOpen")), /needs a password/);
});

test("an inline image of known length ends there, whatever follows", async () => {
  for (const after of [" Q\n%\xe9t\xe9\n", " \0Q\0"]) {
    const image = `q 10 0 0 10 0 0 cm BI /W 2/H 1/BPC 8/CS/G ID \x01\x02 EI${after}\n`;
    assert.equal(await textOf(onePage(image + at(50, 700, "after"))), "after\n\f");
  }
});
