// What the lower layers take for granted, and a browser's worker lacks. It is the worker's first import.
import { Buffer as Portable } from "buffer/index.js";

// Node's methods take any Uint8Array where the package's insist on a Buffer.
Portable.isBuffer = (value): value is Portable => value instanceof Uint8Array;

// A page has shared memory only if its host sends special headers. One thread needs none.
Object.assign(globalThis, { Buffer: Portable, SharedArrayBuffer: ArrayBuffer });
