// The layout of a work directory. The pipeline runs inside it, so no path that it stores or prints is absolute.

export const INPUT = "input";
export const HELPER_FONTS = "helper_fonts";
export const MANUAL = "maps/manual";
export const LOOK = "maps/look";
export const VALID = "maps/valid";
export const BUILD = "build";
export const OUT = "out";

/** The user's folders: no stage writes or deletes in them. */
export const USER_FOLDERS = [INPUT, HELPER_FONTS, MANUAL];

/** An intermediate of the document with this id. */
export function documentFile(id: string, kind: "surveys" | "programs" | "evidence" | "scans"): string {
  return `${BUILD}/${kind}/${id}.bin`;
}

export const RUNS = `${BUILD}/runs`;

export function runsFile(name: string): string {
  return `${RUNS}/${name}.tsv`;
}
