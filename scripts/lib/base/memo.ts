// Functions that keep their results.

/** A function that runs `compute` the first time only. */
export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

function keptIn<K, V>(
  known: Pick<Map<K, V>, "get" | "has"> & { set(key: K, value: V): unknown },
  compute: (key: K) => V,
): (key: K) => V {
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as V;
  };
}

/** A function that runs `compute` once for each key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  return keptIn(new Map<K, V>(), compute);
}

/** A function that runs `compute` once for each object, and keeps the result for as long as that object lives. */
export function remember<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return keptIn(new WeakMap<K, V>(), compute);
}

/** Results by key, which is all that they may depend on. Past `most`, those not asked for of late are dropped. */
export function recentResults<V>(most: number): (key: string, compute: (key: string) => V) => V {
  let [young, old] = [new Map<string, V>(), new Map<string, V>()];
  return (key, compute) => {
    const known = young.get(key);
    if (known !== undefined || young.has(key)) return known as V;
    const value = old.has(key) ? (old.get(key) as V) : compute(key);
    if (young.size >= most / 2) [young, old] = [new Map(), young];
    young.set(key, value);
    return value;
  };
}

const MOST_TEXTS = 4096;
const LONGEST_TEXT = 40;

/** Like `memoize`, for texts that documents supply: it keeps only the short ones, and only so many. */
export function memoizeShort<V>(compute: (text: string) => V): (text: string) => V {
  const recent = recentResults<V>(MOST_TEXTS);
  return (text) => (text.length > LONGEST_TEXT ? compute(text) : recent(text, compute));
}
