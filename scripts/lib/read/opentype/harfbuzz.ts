// HarfBuzz's C API, from the WebAssembly file that harfbuzzjs exports. That package's own wrapper starts HarfBuzz as
// soon as it is imported and frees fonts only when the garbage collector runs; we start it on first use and free at once.
import { machine } from "#machine";
import { OutlineBuilder } from "../../base/geometry/outline.ts";

type Call = (...operands: number[]) => number;

export type HarfBuzz = Record<`hb_${string}` | "malloc" | "free" | "__wasm_call_ctors", Call> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

const PAGE_BYTES = 65536;

let instance: HarfBuzz | undefined;
let drawFunctions = 0;
let pen = new OutlineBuilder();

function growHeap(wanted: number): boolean {
  const { memory } = harfBuzz();
  const held = memory.buffer.byteLength;
  try {
    memory.grow(Math.ceil(Math.max((wanted >>> 0) - held, held / 4) / PAGE_BYTES));
    return true;
  } catch {
    return false;
  }
}

export function harfBuzz(): HarfBuzz {
  if (instance) return instance;
  const module = new WebAssembly.Module(new Uint8Array(machine.readDependency("harfbuzzjs/dist/harfbuzz.wasm")));
  // Its other imports serve only to end the program.
  const stop = (): never => {
    throw new Error("HarfBuzz gave up");
  };
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    imports[space] = { ...imports[space], [name]: name === "emscripten_resize_heap" ? growHeap : stop };
  }
  instance = new WebAssembly.Instance(module, imports).exports as HarfBuzz;
  instance.__wasm_call_ctors();
  return instance;
}

/** Copies bytes into HarfBuzz's memory. The caller frees them. */
export function allocate(bytes: Uint8Array): number {
  const hb = harfBuzz();
  const pointer = hb.malloc(bytes.length);
  if (!pointer) throw new Error("HarfBuzz is out of memory");
  new Uint8Array(hb.memory.buffer).set(bytes, pointer);
  return pointer;
}

/** Lends `job` a copy of the bytes in HarfBuzz's memory. */
export function withBytes<T>(bytes: Uint8Array, job: (pointer: number) => T): T {
  const pointer = allocate(bytes);
  try {
    return job(pointer);
  } finally {
    harfBuzz().free(pointer);
  }
}

/**
 * A C function pointer for a drawing callback, `void (funcs, data, state, float..., user)`. Only WebAssembly functions
 * may enter the table, so the callback passes through a module that imports it and exports it again.
 */
function callbackPointer(floats: number, callback: (...operands: number[]) => void): number {
  const parameters = [0x7f, 0x7f, 0x7f, ...new Array(floats).fill(0x7d), 0x7f];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, parameters.length + 4, 1, 0x60, parameters.length, ...parameters, 0];
  const importAndExport = [2, 7, 1, 1, 0x6d, 1, 0x66, 0, 0, 7, 5, 1, 1, 0x66, 0, 0];
  const module = new WebAssembly.Module(Uint8Array.from([...header, ...types, ...importAndExport]));
  const table = harfBuzz().__indirect_function_table;
  return table.grow(1, new WebAssembly.Instance(module, { m: { f: callback } }).exports.f);
}

function createDrawFunctions(hb: HarfBuzz): number {
  const functions = hb.hb_draw_funcs_create();
  const set = (verb: string, floats: number, callback: (...operands: number[]) => void): number =>
    hb[`hb_draw_funcs_set_${verb}_to_func`](functions, callbackPointer(floats, callback), 0, 0);
  set("move", 2, (_funcs, _data, _state, x, y) => pen.moveTo(x, y));
  set("line", 2, (_funcs, _data, _state, x, y) => pen.lineTo(x, y));
  set("quadratic", 4, (_funcs, _data, _state, x1, y1, x, y) => pen.quadTo(x1, y1, x, y));
  set("cubic", 6, (_funcs, _data, _state, x1, y1, x2, y2, x, y) => pen.cubicTo(x1, y1, x2, y2, x, y));
  return functions;
}

/** A glyph's path in font units, or undefined if HarfBuzz cannot read it. */
export function drawGlyph(font: number, glyph: number): OutlineBuilder | undefined {
  const hb = harfBuzz();
  drawFunctions ||= createDrawFunctions(hb);
  pen = new OutlineBuilder();
  return hb.hb_font_draw_glyph_or_fail(font, glyph, drawFunctions, 0) ? pen : undefined;
}
