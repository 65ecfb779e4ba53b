import assert from "node:assert/strict";
import { test } from "node:test";
import { streamPdfDocument } from "../../../scripts/lib/run/library/records.ts";
import { jsonLines } from "../../../scripts/lib/write/records/json-lines.ts";
import { stream } from "../../support/pdf.ts";
import { extract, lines, OFFLINE, PROSE, pdfOf, put } from "./support.ts";

test("spans are written exactly as JSON.stringify writes them", async () => {
  const form = stream(put(72, 300, "In a form"), "/Subtype/Form/BBox[0 0 600 800]");
  const content = `${lines(72, 700, PROSE)}/P<</MCID 4>>BDC ${put(72, 500, 'A "quoted" \\ caf\xE9', "B")}EMC /X Do 3 Tr ${put(72, 200, "x = 1")}`;
  const bytes = pdfOf(content, { objects: [form], resources: "/XObject<</X 3 0 R>>" });
  const options = { ...OFFLINE, sourceId: 'a "name"\n字' };
  const { records, spans } = await extract(bytes, { ...options, includeGlyphGeometry: true });
  assert.ok(spans.some((span) => span.mcid === 4) && spans.some((span) => span.content_scope.stream_object_num === 3));
  const degenerate = [{ ...spans[0], bbox: { ...spans[0].bbox, x1: Infinity } }];
  for (const all of [records, degenerate, await Array.fromAsync(streamPdfDocument(bytes, options))])
    assert.equal(jsonLines(all).toString(), all.map((record) => `${JSON.stringify(record)}\n`).join(""));
});
