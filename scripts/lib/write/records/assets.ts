// Files that help a person see what was found on a page.
import { machine } from "#machine";
import { writeAtomic } from "../../base/files.ts";
import { sha256 } from "../../base/hash.ts";
import type { Registry } from "./envelope.ts";
import { ALTO } from "./paged/alto.ts";
import { HOCR } from "./paged/hocr.ts";
import { pageSvg } from "./paged/svg.ts";
import type { Artifacts, DebugAssetRecord } from "./types.ts";

type Kind = [kind: string, file: string, mediaType: string];

const OVERLAYS = [
  ["page_overlay_svg", "page-overlay.svg", ["blocks", "spans", "cells", "routes"]],
  ["low_confidence_overlay_svg", "low-confidence.svg", ["doubts"]],
  ["table_grid_overlay_svg", "table-grid.svg", ["cells"]],
  ["ocr_route_overlay_svg", "ocr-routes.svg", ["routes"]],
  ["span_block_id_overlay_svg", "span-block-ids.svg", ["blocks", "spans"]],
] as const;

/** Writes the assets, if there is a folder for them, and makes their records. */
export class Assets {
  private readonly registry: Registry;
  private readonly folder: string | undefined;
  private readonly hocr: string[] = [];
  private readonly alto: string[] = [];
  private readonly routes: Artifacts["route_traces"] = [];

  constructor(registry: Registry, folder: string | undefined) {
    this.registry = registry;
    this.folder = folder;
  }

  ofPage(page: number, artifacts: Artifacts): DebugAssetRecord[] {
    if (this.folder === undefined) return [];
    this.hocr.push(HOCR.page(artifacts));
    this.alto.push(ALTO.page(artifacts));
    this.routes.push(...artifacts.route_traces);
    const prefix = `page-${String(page + 1).padStart(4, "0")}`;
    return OVERLAYS.map(([kind, file, layers]) =>
      this.asset([kind, `${prefix}.${file}`, "image/svg+xml"], page, () => pageSvg(artifacts, layers)),
    );
  }

  ofDocument(): DebugAssetRecord[] {
    return [
      this.asset(["hocr", "document.hocr.html", "text/html"], null, () => HOCR.start + this.hocr.join("") + HOCR.end),
      this.asset(
        ["alto", "document.alto.xml", "application/xml"],
        null,
        () => ALTO.start + this.alto.join("") + ALTO.end,
      ),
      this.asset(["route_trace_json", "document.route-trace.json", "application/json"], null, () =>
        JSON.stringify(this.routes),
      ),
    ];
  }

  private asset([asset_kind, file, media_type]: Kind, page_index: number | null, make: () => string): DebugAssetRecord {
    const debug_asset_id = this.registry.nextId("debug-asset");
    const written =
      this.folder === undefined ? undefined : { path: machine.path.join(this.folder, file), text: make() };
    if (written) writeAtomic(written.path, written.text);
    return this.registry.record(
      "debug_asset",
      debug_asset_id,
      "debug",
      { page_index },
      {
        debug_asset_id,
        asset_kind,
        media_type,
        page_index,
        path: written?.path ?? null,
        sha256: written ? sha256(written.text) : null,
        byte_length: written ? Buffer.byteLength(written.text) : null,
      },
    );
  }
}
