import { union } from "../../base/geometry/box.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import type { Table } from "../../structure/page/types.ts";
import { numericHint } from "../../structure/tables/numeric.ts";
import type { RecordedBlock } from "./blocks.ts";
import { type PageRecords, summed } from "./envelope.ts";
import type { TableCellRecord, TableRecord } from "./types.ts";

/** `before` is the part of the same table on the page before. */
export function tableRecord(
  records: PageRecords,
  framed: FramedPage,
  table: Table,
  { record, spans }: RecordedBlock,
  before: TableRecord | undefined,
): TableRecord {
  const { registry } = records;
  const table_id = registry.nextId("table");
  const page_index = records.page.index;
  const rows = Array.from({ length: table.rowCount }, (): TableCellRecord[] => []);
  for (const cell of table.cells) {
    const { row, column, rowspan, colspan, role, text, lines } = cell;
    const cell_id = `${table_id}-cell-${row}-${column}`;
    const own = lines.flatMap((line) => spans.get(line) ?? []);
    const source_span_ids = own.map((span) => span.span_id);
    const reconciled_block_ids = own.length > 0 ? [record.block_id] : [];
    const bbox = union([records.bbox(framed.toDisplay(cell)), ...own.map((span) => span.bbox)]);
    const { confidence } = summed(own);
    rows[row].push(
      registry.record(
        "table_cell",
        cell_id,
        "table_model",
        records.origin(bbox, confidence, source_span_ids, reconciled_block_ids),
        {
          cell_id,
          page_index,
          row,
          column,
          rowspan,
          colspan,
          role,
          confidence,
          text,
          raw_text: lines.map((line) => line.text).join("\n"),
          normalized_text: text.normalize("NFKC").replace(/\s+/g, " ").trim(),
          numeric: numericHint(text),
          bbox,
          source_span_ids,
          reconciled_block_ids,
        },
      ),
    );
  }
  if (before) before.continued_to_table_id = table_id;
  const bbox = union(rows.flat().map((cell) => cell.bbox));
  const { confidence, block_id, provenance } = record;
  return registry.record(
    "table",
    table_id,
    "table_model",
    records.origin(bbox, confidence, provenance.span_ids, [block_id]),
    {
      table_id,
      logical_table_id: before?.logical_table_id ?? `logical-${table_id}`,
      table_part_index: before ? before.table_part_index + 1 : 0,
      continued_from_table_id: before?.table_id ?? null,
      continued_to_table_id: null,
      page_index,
      column_count: table.edges.length - 1,
      confidence,
      bbox,
      source_span_ids: provenance.span_ids.slice(),
      reconciled_block_ids: Array.of(block_id),
      rows: rows.map((cells, row_index) => ({
        row_index,
        bbox: cells.length > 0 ? union(cells.map((cell) => cell.bbox)) : bbox,
        cells,
      })),
    },
  );
}
