import { LimitError, tooMany } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  ARRAY_CLOSE,
  ARRAY_OPEN,
  DICT_CLOSE,
  DICT_OPEN,
  END,
  KEYWORD,
  type Lexer,
  NAME,
  NUMBER,
  STRING,
} from "./lexer.ts";
import { type ObjectStore, PdfDict, PdfRef, type PdfValue } from "./objects.ts";

const R = 0x52;

/** Having read an object number, reads `0 R` if that follows (ISO 32000-2 §7.3.10). */
function readsReference(lexer: Lexer): boolean {
  const { position, stringEnd } = lexer;
  if (lexer.next() === NUMBER && lexer.next() === KEYWORD && lexer.packed === R) return true;
  lexer.position = position;
  lexer.stringEnd = stringEnd;
  return false;
}

/** Reads keys and values up to `>>`, or up to a keyword that stands for a key, such as an inline image's `ID`. */
export function parseEntries(lexer: Lexer, store?: ObjectStore, depth = 0): Map<string, PdfValue> {
  const entries = new Map<string, PdfValue>();
  for (let token = lexer.next(); token !== DICT_CLOSE && token !== END && token !== KEYWORD; token = lexer.next()) {
    if (token !== NAME) continue;
    const key = lexer.word();
    token = lexer.next();
    if (token === DICT_CLOSE) break;
    entries.set(key, parseValue(lexer, token, store, depth + 1));
  }
  return entries;
}

/** Reads the object whose first token has just been read. References are known only where there is a `store`. */
export function parseValue(lexer: Lexer, token: number, store?: ObjectStore, depth = 0): PdfValue {
  if (depth > LIMITS.objectNesting) {
    throw new LimitError(`objects nest deeper than the limit of ${LIMITS.objectNesting}. Export the PDF again.`);
  }
  if (++lexer.values > LIMITS.valuesInObject) throw tooMany("values in one object", LIMITS.valuesInObject);
  switch (token) {
    case NUMBER: {
      const number = lexer.number;
      return store && lexer.mayReadReference() && readsReference(lexer) ? new PdfRef(number, store) : number;
    }
    case NAME:
      return lexer.word();
    case STRING:
      return lexer.takeString();
    case DICT_OPEN:
      return new PdfDict(parseEntries(lexer, store, depth));
    case ARRAY_OPEN: {
      const items: PdfValue[] = [];
      for (let item = lexer.next(); item !== ARRAY_CLOSE && item !== END; item = lexer.next()) {
        items.push(parseValue(lexer, item, store, depth + 1));
      }
      return items;
    }
    default: {
      const word = lexer.word();
      return word === "true" || word === "false" ? word === "true" : null;
    }
  }
}
