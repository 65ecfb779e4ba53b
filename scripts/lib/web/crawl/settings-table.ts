import { InputError } from "../../base/errors.ts";

/** Reads typed values from one TOML table. A key that nothing reads is a typing slip, and is refused. */
export class SettingsTable {
  private readonly values: Record<string, unknown>;
  private readonly place: string;
  private readonly known: string[] = [];

  constructor(values: Record<string, unknown>, place: string) {
    this.values = values;
    this.place = place;
  }

  error(message: string): InputError {
    return new InputError(`${this.place}: ${message}`);
  }

  private read<T>(key: string, wanted: string, isRight: (value: unknown) => boolean): T | undefined {
    this.known.push(key);
    const value = this.values[key];
    if (value !== undefined && !isRight(value)) throw this.error(`${key} must be ${wanted}. Correct it.`);
    return value as T | undefined;
  }

  string(key: string): string | undefined {
    return this.read(key, "a string in quotes", (value) => typeof value === "string");
  }

  boolean(key: string): boolean | undefined {
    return this.read(key, "true or false", (value) => typeof value === "boolean");
  }

  integer(key: string, least: number): number | undefined {
    return this.read(key, `a whole number from ${least}`, (value) => Number.isInteger(value) && Number(value) >= least);
  }

  strings(key: string): string[] | undefined {
    const isRight = (value: unknown): boolean =>
      Array.isArray(value) && value.every((item) => typeof item === "string");
    return this.read(key, 'a list such as ["a", "b"]', isRight);
  }

  choice<T extends string>(key: string, choices: readonly T[]): T {
    const value = this.string(key);
    if (!choices.includes(value as T)) throw this.error(`${key} must be one of ${choices.join(", ")}. Correct it.`);
    return value as T;
  }

  table<T>(key: string, read: (table: SettingsTable) => T): T {
    const values = this.read<Record<string, unknown>>(key, `a table, [${key}]`, isTable);
    return new SettingsTable(values ?? {}, `${this.place}: ${key}`).whole(read);
  }

  tables<T>(key: string, read: (table: SettingsTable) => T): T[] | undefined {
    const isRight = (value: unknown): boolean => Array.isArray(value) && value.every(isTable);
    return this.read<Record<string, unknown>[]>(key, `tables, each under [[${key}]]`, isRight)?.map((values, index) =>
      new SettingsTable(values, `${this.place}: ${key} ${index + 1}`).whole(read),
    );
  }

  /** Lets `read` take what it knows, then refuses whatever is left. */
  whole<T>(read: (table: SettingsTable) => T): T {
    const result = read(this);
    const stray = Object.keys(this.values).find((key) => !this.known.includes(key));
    if (stray) throw this.error(`there is no setting "${stray}" here. Choose from ${this.known.join(", ")}.`);
    return result;
  }
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && !Array.isArray(value);
}
