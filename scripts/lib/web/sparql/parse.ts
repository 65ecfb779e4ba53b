// Parses a query, and says where and why if it cannot.
import { DataFactory } from "n3";
import { Parser, type Query } from "sparqljs";
import { InputError, messageOf } from "../../base/errors.ts";

export class UpdateError extends InputError {
  override name = "UpdateError";

  constructor() {
    super("The endpoint is read-only. Write through /api/v1/store.");
  }
}

/** What the generated parser attaches to a syntax error. */
interface Mismatch {
  /** The token that it could not take. */
  text: string;
  token: string;
  expected?: string[];
}

/** The grammar's tokens, in a user's words. The others are keywords and signs. */
const TOKEN_NAMES: [RegExp, string][] = [
  [/^VAR$/, "a variable"],
  [/^(IRIREF|PNAME_)/, "an IRI"],
  [/^(STRING_|BOOLEAN)/, "a literal"],
  [/^(INTEGER|DECIMAL|DOUBLE)/, "a number"],
  [/^(BLANK_NODE_LABEL|ANON|NIL)$/, "a blank node"],
  [/^FUNC_/, "a function"],
  [/^EOF$/, "the end"],
];
const MOST_ALTERNATIVES = 8;

function alternatives(expected: string[]): string {
  const tokens = expected.map((quoted) => quoted.slice(1, -1));
  const names = [...new Set(tokens.map((token) => TOKEN_NAMES.find(([test]) => test.test(token))?.[1] ?? token))];
  if (names.length === 0 || names.length > MOST_ALTERNATIVES) return "Check what stands before it, and the brackets.";
  return `Expected ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names)}.`;
}

function placeOf(query: string, index: number): string {
  const lines = query.slice(0, index).split(/\r\n?|\n/);
  return `Line ${lines.length}, column ${[...lines[lines.length - 1]].length + 1}`;
}

/** `read` is the text up to the end of the token that failed. */
function syntaxError(query: string, read: string, { text, token, expected = [] }: Mismatch): InputError {
  const start = token === "EOF" ? query.trimEnd().length : read.length - text.length;
  const word = /^\S{1,40}/u.exec(query.slice(start))?.[0];
  const cause =
    token === "EOF" ? "the query ends too early" : `"${token === "INVALID" ? word : text}" cannot stand here`;
  return new InputError(`${placeOf(query, start)}: ${cause}. ${alternatives(expected)}`);
}

/** The parser's own position is that of the token before. Its lexer knows how far it has read. */
function watchLexer(parser: object): () => string {
  const holder = parser as { lexer: { matched: string; setInput(...args: unknown[]): unknown } };
  let lexer = holder.lexer;
  const { setInput } = lexer;
  holder.lexer = Object.assign(Object.create(lexer), {
    setInput(this: typeof lexer, ...args: unknown[]) {
      lexer = this;
      return setInput.apply(this, args);
    },
  });
  return () => lexer.matched;
}

export function parseQuery(text: string): Query {
  const parser = new Parser({ factory: DataFactory });
  const read = watchLexer(parser);
  try {
    const parsed = parser.parse(text);
    if (parsed.type === "query") return parsed;
    throw parsed.type === "update" ? new UpdateError() : new InputError("There is no query. Write one such as ASK {}.");
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { hash } = error as { hash?: Mismatch };
    if (hash) throw syntaxError(text, read(), hash);
    const prefix = /^Unknown prefix: (.*)/.exec(messageOf(error))?.[1];
    if (prefix === undefined) throw new InputError(`The query cannot be run: ${messageOf(error).slice(0, 500)}.`);
    const place = placeOf(text, read().lastIndexOf(`${prefix}:`));
    throw new InputError(`${place}: the prefix is not declared. Put PREFIX ${prefix}: <IRI> before the query.`);
  }
}
