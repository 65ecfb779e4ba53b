// Type 1 charstrings (Adobe Type 1 Font Format, chapters 6 and 8). Hints are ignored.

import { OutlineBuilder } from "../../base/geometry/outline.ts";
import { u32 } from "../opentype/sfnt.ts";

/** What a charstring may call on, decrypted. */
export interface FontParts {
  subroutine(number: number): Uint8Array | undefined;
  /** The glyph that a code of StandardEncoding names. */
  standardGlyph(code: number): Uint8Array | undefined;
  /** The WeightVector of a multiple master instance. */
  weights: number[];
}

const ESCAPE = 12;
const MOST_CALLS_DEEP = 16;
const MOST_BYTES_RUN = 100_000;
/** How many values OtherSubrs 14 to 18 blend (Technical Note 5015, §3.13). */
const BLENDED = [1, 2, 3, 4, 6];

class Interpreter {
  readonly pen = new OutlineBuilder();
  damaged = false;
  private readonly parts: FontParts;
  private readonly stack: number[] = [];
  /** What `pop` takes back from an OtherSubr. */
  private results: number[] = [];
  /** The points of a flex so far. */
  private flex: number[] | undefined;
  private x = 0;
  private y = 0;
  /** Where the glyph, or this part of an accented one, has its origin; and its left sidebearing. */
  private origin = [0, 0];
  private bearing = 0;
  private budget = MOST_BYTES_RUN;

  constructor(parts: FontParts) {
    this.parts = parts;
  }

  /** Returns true once the glyph has ended. */
  run(code: Uint8Array | undefined, depth: number): boolean {
    this.budget -= code?.length ?? 0;
    this.damaged ||= !code || depth > MOST_CALLS_DEEP || this.budget < 0;
    const { stack } = this;
    for (let at = 0; code && at < code.length && !this.damaged; ) {
      const byte = code[at++];
      if (byte === 255) {
        stack.push(u32(code, at) | 0);
        at += 4;
      } else if (byte >= 251) stack.push((251 - byte) * 256 - code[at++] - 108);
      else if (byte >= 247) stack.push((byte - 247) * 256 + code[at++] + 108);
      else if (byte >= 32) stack.push(byte - 139);
      else if (byte === 11) return false;
      else if (byte === 14) return true;
      else if (byte === 10) {
        if (this.run(this.parts.subroutine(this.pop()), depth + 1)) return true;
      } else if (byte !== ESCAPE) this.draw(byte);
      else if (code[at++] === 6) return this.composeAccented(depth);
      else this.runEscaped(code[at - 1]);
    }
    return this.damaged;
  }

  private pop(): number {
    return this.stack.pop() ?? 0;
  }

  private draw(operator: number): void {
    const s = this.stack;
    if (operator === 13) this.begin(s[0], 0);
    else if (operator === 21) this.move(s[0], s[1]);
    else if (operator === 22) this.move(s[0], 0);
    else if (operator === 4) this.move(0, s[0]);
    else if (operator === 5) this.line(s[0], s[1]);
    else if (operator === 6) this.line(s[0], 0);
    else if (operator === 7) this.line(0, s[0]);
    else if (operator === 8) this.curve(s[0], s[1], s[2], s[3], s[4], s[5]);
    else if (operator === 30) this.curve(0, s[0], s[1], s[2], s[3], 0);
    else if (operator === 31) this.curve(s[0], 0, s[1], s[2], 0, s[3]);
    else if (operator === 9) this.pen.close();
    this.damaged ||= !Number.isFinite(this.x + this.y);
    // Far quicker than setting the length.
    while (s.length > 0) s.pop();
  }

  private runEscaped(operator: number): void {
    const { stack } = this;
    if (operator === 12) {
      const divisor = this.pop();
      stack.push(this.pop() / divisor);
    } else if (operator === 16) this.callOther(this.pop(), this.pop());
    else if (operator === 17) stack.push(this.results.shift() ?? 0);
    else {
      if (operator === 7) this.begin(stack[0], stack[1]);
      stack.length = 0;
    }
  }

  private callOther(number: number, count: number): void {
    const operands = this.stack.splice(Math.max(0, this.stack.length - count));
    const { weights } = this.parts;
    const blended = BLENDED[number - 14];
    // An unknown OtherSubr leaves its operands, and `pop` takes the first of them first (§6.4, `callothersubr`).
    this.results = operands;
    if (number === 1) this.flex = [];
    else if (number === 0) {
      // The first of the seven points is only a reference.
      const p = this.flex ?? [];
      for (let at = 2; at + 6 <= p.length; at += 6)
        this.pen.cubicTo(p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
      this.flex = undefined;
    } else if (blended) {
      const deltas = (i: number): number[] =>
        operands.slice(blended + i * (weights.length - 1)).slice(0, weights.length - 1);
      this.results = operands
        .slice(0, blended)
        .map((value, i) => deltas(i).reduce((sum, delta, master) => sum + delta * weights[master + 1], value));
    }
  }

  /** `seac` */
  private composeAccented(depth: number): boolean {
    const [accentBearing, dx, dy, base, accent] = this.stack.splice(0);
    const accentOrigin = [this.bearing + dx - accentBearing, dy];
    this.run(this.parts.standardGlyph(base), depth + 1);
    this.origin = accentOrigin;
    this.stack.length = 0;
    this.run(this.parts.standardGlyph(accent), depth + 1);
    return true;
  }

  private begin(x: number, y: number): void {
    this.bearing = x;
    this.x = this.origin[0] + x;
    this.y = this.origin[1] + y;
    this.pen.moveTo(this.x, this.y);
  }

  private move(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    if (this.flex) this.flex.push(this.x, this.y);
    else this.pen.moveTo(this.x, this.y);
  }

  private line(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.pen.lineTo(this.x, this.y);
  }

  private curve(dx1: number, dy1: number, dx2: number, dy2: number, dx3: number, dy3: number): void {
    const x1 = this.x + dx1;
    const y1 = this.y + dy1;
    this.x = x1 + dx2 + dx3;
    this.y = y1 + dy2 + dy3;
    this.pen.cubicTo(x1, y1, x1 + dx2, y1 + dy2, this.x, this.y);
  }
}

/** The path in character space, or undefined if the charstring is damaged. */
export function runCharstring(code: Uint8Array | undefined, parts: FontParts): OutlineBuilder | undefined {
  const interpreter = new Interpreter(parts);
  interpreter.run(code, 0);
  return interpreter.damaged ? undefined : interpreter.pen;
}
