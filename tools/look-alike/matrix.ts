// Matrices in WebAssembly's memory. Training is nearly all multiplication, which its SIMD does ten times as fast.
import wabt from "wabt";

/** Both sides of a matrix that is multiplied must be multiples of this. */
export const TILE = 16;

export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

const each = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

// Fills 4 rows of 16 numbers of the product, holding their 16 vectors of sums in registers. Strides are in bytes.
const KERNEL = `(module (memory (export "memory") 2048)
  (func (export "tile") (param $a i32) (param $aRow i32) (param $aStep i32) (param $b i32) (param $stride i32)
      (param $c i32) (param $steps i32)
    (local $x v128) ${each(4, (at) => `(local $b${at} v128)`)} ${each(16, (at) => `(local $sum${at} v128)`)}
    (loop $next
      ${each(4, (at) => `(local.set $b${at} (v128.load offset=${16 * at} (local.get $b)))`)}
      ${each(
        4,
        (
          row,
        ) => `(local.set $x (v128.load32_splat (i32.add (local.get $a) (i32.mul (local.get $aRow) (i32.const ${row})))))
        ${each(4, (at) => `(local.set $sum${4 * row + at} (f32x4.add (local.get $sum${4 * row + at}) (f32x4.mul (local.get $x) (local.get $b${at}))))`)}`,
      )}
      (local.set $a (i32.add (local.get $a) (local.get $aStep)))
      (local.set $b (i32.add (local.get $b) (local.get $stride)))
      (br_if $next (local.tee $steps (i32.sub (local.get $steps) (i32.const 1)))))
    ${each(
      4,
      (row) => `${each(4, (at) => `(v128.store offset=${16 * at} (local.get $c) (local.get $sum${4 * row + at}))`)}
      (local.set $c (i32.add (local.get $c) (local.get $stride)))`,
    )}))`;

const binary = (await wabt()).parseWat("kernel.wat", KERNEL).toBinary({}).buffer;
const { memory, tile } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(binary))).exports as {
  memory: WebAssembly.Memory;
  tile: (...operands: number[]) => void;
};

let used = 0;

/** It may hold anything to begin with. */
export function matrix(rows: number, columns: number): Matrix {
  const data = new Float32Array(memory.buffer, used, rows * columns);
  used += data.byteLength;
  return { rows, columns, data };
}

/** Runs `job`, and frees the matrices that it made. */
export function temporarily(job: () => void): void {
  const before = used;
  job();
  used = before;
}

/** `a` times `b`, or with `turned`, the transpose of `a` times `b`. */
export function multiply(a: Matrix, b: Matrix, turned = false): Matrix {
  const product = matrix(turned ? a.columns : a.rows, b.columns);
  const [aRow, aStep] = turned ? [4, 4 * a.columns] : [4 * a.columns, 4];
  const [aStart, bStart, start] = [a, b, product].map(({ data }) => data.byteOffset);
  const stride = 4 * b.columns;
  for (let column = 0; column < stride; column += 4 * TILE) {
    for (let row = 0; row < product.rows; row += 4) {
      tile(aStart + row * aRow, aRow, aStep, bStart + column, stride, start + row * stride + column, b.rows);
    }
  }
  return product;
}

export function transpose({ rows, columns, data }: Matrix): Matrix {
  const turned = matrix(columns, rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) turned.data[column * rows + row] = data[row * columns + column];
  }
  return turned;
}

export function rowOf({ columns, data }: Matrix, row: number): Float32Array {
  return data.subarray(row * columns, (row + 1) * columns);
}
