import { BUILD, documentFile, LOOK, OUT, runsFile, VALID } from "./folders.ts";
import type { Input } from "./inputs.ts";

// Each stage is the script of that name in scripts/. These tables say what each one writes; plan.ts, what it is made from.

function out(...suffixes: string[]): (input: Input) => string[] {
  return ({ name }) => suffixes.map((suffix) => `${OUT}/${name}${suffix}`);
}

export const DOCUMENT_STAGES = {
  "survey-glyphs": ({ id }: Input): string[] => [documentFile(id, "surveys"), documentFile(id, "programs")],
  "gather-evidence": ({ id }: Input): string[] => [documentFile(id, "evidence")],
  "read-scans": ({ id }: Input): string[] => [documentFile(id, "scans")],
  "weigh-evidence": (): string[] => [],
  "dump-runs": ({ name }: Input): string[] => [runsFile(name)],
  "write-text": out(".txt"),
  "fix-pdf": out(".fixed.pdf"),
  "map-xml": out(".xml", ".xml.html"),
  "write-records": out(".jsonl", ".md", ".chunks.jsonl"),
  "write-report": out(".report.json"),
  "extract-rdf": out(".nq", ".content.txt"),
};

export const FONT_STAGES = {
  "infer-maps": (font: string): string[] => [`${LOOK}/${font}.toml`],
  "validate-maps": (font: string): string[] => [`${VALID}/${font}.toml`],
  "extract-fonts": (font: string): string[] =>
    ["json", "ttf", "otf", "cff", "pfa"].map((kind) => `${BUILD}/fonts/${font}.${kind}`),
  "dump-glyphs": (font: string): string[] => ["png", "json"].map((kind) => `${BUILD}/glyphs/${font}.${kind}`),
  "review-pages": (font: string): string[] => [`${LOOK}/${font}.html`],
};

export const CORPUS_STAGES = {
  "write-index": (): string[] => [`${OUT}/index.html`],
};

export type DocumentStage = keyof typeof DOCUMENT_STAGES;
export type FontStage = keyof typeof FONT_STAGES;
export type Stage = DocumentStage | FontStage | keyof typeof CORPUS_STAGES;

export const ALL_STAGES = Object.keys({ ...DOCUMENT_STAGES, ...FONT_STAGES, ...CORPUS_STAGES }) as Stage[];

/** In the order run. The first needs the most memory, and the text is held from when it is written until the report. */
export const PDF_OUTPUTS: DocumentStage[] = [
  "map-xml",
  "write-text",
  "fix-pdf",
  "write-records",
  "dump-runs",
  "write-report",
];

/** The stages up to the valid maps, in order. */
export const MAP_STAGES: Stage[] = [
  "survey-glyphs",
  "gather-evidence",
  "read-scans",
  "weigh-evidence",
  "infer-maps",
  "validate-maps",
];

const WEIGHED: Stage[] = ["survey-glyphs", "gather-evidence", "weigh-evidence"];

const NEEDS: Partial<Record<Stage, Stage[]>> = {
  "survey-glyphs": [],
  "gather-evidence": ["survey-glyphs"],
  "read-scans": ["survey-glyphs", "gather-evidence"],
  "weigh-evidence": WEIGHED,
  "infer-maps": WEIGHED,
  "validate-maps": WEIGHED,
  "extract-fonts": WEIGHED,
  "dump-glyphs": WEIGHED,
  "review-pages": [...WEIGHED, "infer-maps"],
  "extract-rdf": [],
  "write-index": [...MAP_STAGES, "write-report"],
};

/** A stage and those that it stands on, which as a rule are all of the maps'. */
export function withPrerequisites(stage: Stage): Set<Stage> {
  return new Set([...(NEEDS[stage] ?? MAP_STAGES), stage]);
}
