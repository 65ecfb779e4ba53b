// A matrix of small integers, several to a double, so that one multiplication serves several columns.

/** A double holds integers exactly up to this many bits. */
const EXACT_BITS = 53;
const ROWS_AT_ONCE = 6;

/** A short loop that runs often is the soonest optimised. */
function addRows(sums: Float64Array, rows: Float64Array[], factors: number[], first: number): void {
  const a = rows[first];
  const b = rows[first + 1];
  const c = rows[first + 2];
  const d = rows[first + 3];
  const e = rows[first + 4];
  const f = rows[first + 5];
  const ofA = factors[first];
  const ofB = factors[first + 1];
  const ofC = factors[first + 2];
  const ofD = factors[first + 3];
  const ofE = factors[first + 4];
  const ofF = factors[first + 5];
  for (let at = 0; at < sums.length; at++)
    sums[at] += ofA * a[at] + ofB * b[at] + ofC * c[at] + (ofD * d[at] + ofE * e[at] + ofF * f[at]);
}

export class PackedMatrix {
  private readonly lanes: number;
  private readonly radix: number;
  private readonly rows: (Float64Array | undefined)[] = [];
  private readonly rowOf: (row: number) => Int8Array;
  private readonly sums: Float64Array;
  private readonly product: Int32Array;

  /** Each number of a product must fit, with its sign, in 53 / `lanes` bits. A row is asked for when first needed. */
  constructor(columns: number, lanes: number, rowOf: (row: number) => Int8Array) {
    this.lanes = lanes;
    this.radix = 2 ** Math.floor(EXACT_BITS / lanes);
    this.rowOf = rowOf;
    this.sums = new Float64Array(Math.ceil(columns / lanes));
    this.product = new Int32Array(this.sums.length * lanes);
  }

  private pack(values: Int8Array): Float64Array {
    const { lanes, radix } = this;
    const packed = new Float64Array(this.sums.length);
    for (let lane = 0, place = 1; lane < lanes; lane++, place *= radix)
      for (let at = 0, column = lane; column < values.length; at++, column += lanes)
        packed[at] += place * values[column];
    return packed;
  }

  private unpack(): Int32Array {
    const { lanes, radix, sums, product } = this;
    const inverse = 1 / radix;
    for (let at = 0, column = 0; at < sums.length; at++) {
      for (let lane = 0, rest = sums[at]; lane < lanes; lane++) {
        const above = Math.floor(rest * inverse + 0.5);
        product[column++] = rest - above * radix;
        rest = above;
      }
    }
    return product;
  }

  /** The product of `input`, scaled and rounded, with the matrix. The next call overwrites it. Zeros cost nothing. */
  multiply(input: Float32Array, scale: number): Int32Array {
    const rows: Float64Array[] = [];
    const factors: number[] = [];
    for (let row = 0; row < input.length; row++) {
      const factor = Math.round(input[row] * scale);
      if (!factor) continue;
      this.rows[row] ??= this.pack(this.rowOf(row));
      rows.push(this.rows[row] as Float64Array);
      factors.push(factor);
    }
    while (rows.length % ROWS_AT_ONCE > 0) {
      rows.push(rows[0]);
      factors.push(0);
    }
    this.sums.fill(0);
    for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) addRows(this.sums, rows, factors, first);
    return this.unpack();
  }
}
