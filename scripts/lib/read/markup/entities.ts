import { SaxesParser } from "saxes";
import { InputError, LimitError } from "../../base/errors.ts";
import { namedEntity } from "./named-entities.ts";
import { MARKUP_LIMITS } from "./types.ts";

export interface Entity {
  text: string;
  /** `markup` holds more than text. `unread` lies in another file. `undeclared` is known here but not to XML parsers. */
  kind: "text" | "markup" | "unread" | "undeclared";
}

const PREDEFINED = new Set(["lt", "gt", "amp", "apos", "quot"]);
const LITERAL = `"[^"]*"|'[^']*'`;
/** The things that an internal subset is made of (XML 1.0 §2.8). */
const DECLARATION = `\\s+|<!--[^]*?-->|<\\?[^]*?\\?>|%([^;\\s]+);|<!(?:ENTITY|ELEMENT|ATTLIST|NOTATION)\\s(?:${LITERAL}|[^"'>])*>`;
const ENTITY_DECLARATION = new RegExp(`^<!ENTITY\\s+(%\\s+)?(\\S+)\\s+(${LITERAL})?`);
const DOCTYPE = new RegExp(`^\\s*[^\\s[]+((?:${LITERAL}|[^"'[])*)(?:\\[([^]*)\\])?`);

/** The character that `#65` or `#x41` names. */
export function referencedCharacter(name: string): string {
  return String.fromCodePoint(Number(`0${name.slice(1)}`));
}

/** A document's entities: those of its internal subset, then the well-known ones. No other file is ever opened. */
export class Entities {
  readonly unread = new Set<string>();
  /** Replacement texts by name, with `%` before those of parameter entities; undefined for external ones. */
  private readonly declared = new Map<string, string | undefined>();
  private readonly expanded = new Map<string, Entity>();
  /** Declarations may lie in files that are not read, so an unknown name is no error (§4.1). */
  private open = false;
  private characters = 0;

  readDoctype(doctype: string, standalone: boolean): void {
    const [, externalId = "", subset = ""] = DOCTYPE.exec(doctype) ?? [];
    this.open = externalId.trim() !== "";
    this.readDeclarations(subset, 0);
    if (standalone) this.open = false;
  }

  /** Looks up a reference in the document and counts it against the limit. */
  use(name: string, depth = 0): Entity {
    const entity = this.get(name, depth);
    if (this.declared.has(name)) this.spend(entity.text.length, depth);
    return entity;
  }

  get(name: string, depth = 0): Entity {
    const entity = this.expanded.get(name) ?? this.expand(name, depth);
    this.expanded.set(name, entity);
    return entity;
  }

  private spend(characters: number, depth: number): void {
    this.characters += characters;
    const { entityCharacters, entityNesting } = MARKUP_LIMITS;
    if (this.characters > entityCharacters || depth > entityNesting) {
      throw new LimitError(
        `entities expand past the limit of ${entityCharacters} characters or ${entityNesting} levels. Write their text out.`,
      );
    }
  }

  private readDeclarations(subset: string, depth: number): void {
    if (depth > 0) this.spend(subset.length, depth);
    const pattern = new RegExp(DECLARATION, "y");
    while (pattern.lastIndex < subset.length) {
      const rest = subset.slice(pattern.lastIndex, pattern.lastIndex + 30);
      const match = pattern.exec(subset);
      if (!match) throw new InputError(`the doctype has a malformed declaration at "${rest}". Correct it.`);
      if (match[1]) {
        this.open = true;
        this.readDeclarations(this.declared.get(`%${match[1]}`) ?? "", depth + 1);
      }
      const [, parameter, name, literal] = ENTITY_DECLARATION.exec(match[0]) ?? [];
      const key = parameter ? `%${name}` : name;
      // The first declaration binds (§4.2), and character references are replaced at once (§4.5).
      if (!name || this.declared.has(key) || PREDEFINED.has(key)) continue;
      const value = literal?.slice(1, -1).replace(/&(#\d+|#x[\da-fA-F]+);/g, (_, code) => referencedCharacter(code));
      this.declared.set(key, value);
    }
  }

  private expand(name: string, depth: number): Entity {
    const value = this.declared.get(name);
    if (value !== undefined) return this.parseValue(value, depth);
    const isName = /^[\p{L}_:][\p{L}\p{M}\p{N}_:.·-]*$/u.test(name);
    if (!isName) throw new InputError('an "&" starts no reference. Write it as "&amp;".');
    const text = this.declared.has(name) ? undefined : namedEntity(name);
    if (text !== undefined) return { text, kind: this.open || PREDEFINED.has(name) ? "text" : "undeclared" };
    if (!this.open && !this.declared.has(name)) {
      throw new InputError(`the entity &${name}; is not declared. Declare it in the doctype or write its text out.`);
    }
    this.unread.add(name);
    return { text: "", kind: "unread" };
  }

  private parseValue(value: string, depth: number): Entity {
    this.spend(0, depth);
    const entity: Entity = { text: "", kind: value.includes("<") ? "markup" : "text" };
    const parser = new SaxesParser({ fragment: true, position: false });
    parser.ENTITIES = entityTable((name) => {
      const inner = this.use(name, depth + 1);
      if (inner.kind === "markup" || inner.kind === "unread") entity.kind = "markup";
      return inner.text;
    });
    const append = (text: string): void => {
      entity.text += text;
    };
    parser.on("text", append);
    parser.on("cdata", append);
    parser.write(value).close();
    return entity;
  }
}

/** saxes looks entities up in an object; this one asks `lookUp`. */
export function entityTable(lookUp: (name: string) => string): Record<string, string> {
  return new Proxy({}, { get: (_, name: string) => lookUp(name) });
}
