/** The flags that only records have. */
export const RECORD_FLAGS = {
  format: { type: "string", short: "f" },
  trace: { type: "boolean" },
  "source-id": { type: "string" },
  "document-id": { type: "string" },
  "include-glyph-geometry": { type: "boolean" },
  "debug-assets-dir": { type: "string" },
  "allow-partial": { type: "boolean" },
  "specialist-config": { type: "string" },
  "emit-specialist-requests": { type: "string" },
  "max-output-bytes": { type: "string" },
  "max-page-memory-bytes": { type: "string" },
} as const;

export const RECORD_USAGE = `  -f, --format FORMAT    artifact-jsonl, stream-jsonl, json, rag-jsonl, jsonl, hocr, alto or debug-svg
  --trace                Print only the routes
  --source-id ID         Your name for the document, repeated in every record
  --document-id ID       Another, in place of the one made from the input's hash
  --include-glyph-geometry       Give each span the boxes of its glyphs
  --debug-assets-dir DIR         Write overlays, hOCR and ALTO there
  --allow-partial        Exit with 0 even if OCR or the formula program fails
  --specialist-config FILE       JSON that names the formula program
  --emit-specialist-requests FILE   Also write the specialist_request records there
  --max-output-bytes N, --max-page-memory-bytes N   Limits on a stream, and on one page of it`;

export type RecordFlags = {
  [Flag in keyof typeof RECORD_FLAGS]?: (typeof RECORD_FLAGS)[Flag]["type"] extends "string" ? string : boolean;
};
