// What a font calls itself (OpenType 1.9, "name"), and the instances of a variable font ("fvar").
import type { Variations } from "./face.ts";
import { type Tables, tagAt, u16, u32 } from "./sfnt.ts";

export interface Axis {
  tag: string;
  least: number;
  usual: number;
  most: number;
}

const POSTSCRIPT_NAME = 6;

export function postScriptName(tables: Tables): string {
  const table = tables.get("name") ?? new Uint8Array(0);
  for (let i = 0, record = 6; i < u16(table, 2); i++, record += 12) {
    if (u16(table, record + 6) !== POSTSCRIPT_NAME) continue;
    const start = u16(table, 4) + u16(table, record + 10);
    // The name is ASCII, in one byte a letter or two.
    return Buffer.from(table.subarray(start, start + u16(table, record + 8)).filter(Boolean)).toString("latin1");
  }
  return "";
}

function fixed(table: Uint8Array, at: number): number {
  return (u32(table, at) | 0) / 0x10000;
}

export function readAxes(tables: Tables): Axis[] {
  const table = tables.get("fvar") ?? new Uint8Array(0);
  return Array.from({ length: Math.min(u16(table, 8), 64) }, (_, i) => {
    const at = u16(table, 4) + i * u16(table, 10);
    return {
      tag: tagAt(table, at),
      least: fixed(table, at + 4),
      usual: fixed(table, at + 8),
      most: fixed(table, at + 12),
    };
  });
}

/** The named instances other than the default one. */
export function namedInstances(tables: Tables): Variations[] {
  const table = tables.get("fvar") ?? new Uint8Array(0);
  const axes = readAxes(tables);
  const first = u16(table, 4) + axes.length * u16(table, 10);
  const instances = Array.from({ length: u16(table, 12) }, (_, i) =>
    Object.fromEntries(axes.map(({ tag }, axis) => [tag, fixed(table, first + i * u16(table, 14) + 4 + 4 * axis)])),
  );
  return instances.filter((instance) => axes.some(({ tag, usual }) => instance[tag] !== usual));
}
