import { tooMany } from "../../base/errors.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  ARRAY_CLOSE,
  ARRAY_OPEN,
  DICT_OPEN,
  END,
  KEYWORD,
  type Lexer,
  NAME,
  NUMBER,
  STRING,
  type Values,
} from "../pdf/lexer.ts";
import { PdfDict } from "../pdf/objects.ts";
import { parseEntries } from "../pdf/parser.ts";

/** Reads a content stream one operator at a time (ISO 32000-2 §7.8.2). An array's items count as operands. */
export class Operands implements Values {
  readonly lexer: Lexer;
  count = 0;
  /** Where the first operand starts. The operator ends at the lexer's position. */
  start = 0;
  numbers = new Float64Array(64);
  stringStarts = new Int32Array(64);
  stringEnds = new Int32Array(64);
  /** How many bytes the strings have together. */
  stringBytes = 0;
  /** The first and the last name among the operands, and the last dictionary. */
  name = "";
  lastName = "";
  dict: PdfDict | undefined;

  constructor(lexer: Lexer) {
    this.lexer = lexer;
  }

  /** Reads the next operator with its operands; `lexer.packed` names it. False at the end of the stream. */
  next(): boolean {
    const lexer = this.lexer;
    let count = 0;
    let inArray = false;
    let token = lexer.next();
    this.start = lexer.start;
    this.name = "";
    this.dict = undefined;
    for (; token !== KEYWORD; token = lexer.next()) {
      if (token === NUMBER || token === STRING) {
        if (count === this.numbers.length) this.widen();
        if (token === STRING) {
          this.stringStarts[count] = lexer.stringStart;
          this.stringEnds[count] = lexer.stringEnd;
        }
        this.numbers[count++] = token === NUMBER ? lexer.number : Number.NaN;
        if (inArray) count = lexer.readPlain(this, count);
      } else if (token === ARRAY_OPEN) {
        inArray = true;
        count = lexer.readPlain(this, count);
      } else if (token === ARRAY_CLOSE) inArray = false;
      else if (token === NAME) {
        this.lastName = lexer.word();
        this.name ||= this.lastName;
      } else if (token === DICT_OPEN) this.dict = new PdfDict(parseEntries(lexer));
      else if (token === END) return false;
    }
    this.count = count;
    this.stringBytes = lexer.stringEnd;
    lexer.stringEnd = 0;
    return true;
  }

  /** A numeric operand; one that is missing counts as 0, as it does in other readers. */
  number(index: number): number {
    return (index < this.count && this.numbers[index]) || 0;
  }

  matrix(): Matrix {
    return [this.number(0), this.number(1), this.number(2), this.number(3), this.number(4), this.number(5)];
  }

  private widen(): void {
    const { numbers, stringStarts, stringEnds } = this;
    if (numbers.length > LIMITS.valuesInObject) throw tooMany("operands of one operator", LIMITS.valuesInObject);
    this.numbers = new Float64Array(numbers.length * 2);
    this.stringStarts = new Int32Array(numbers.length * 2);
    this.stringEnds = new Int32Array(numbers.length * 2);
    this.numbers.set(numbers);
    this.stringStarts.set(stringStarts);
    this.stringEnds.set(stringEnds);
  }
}
