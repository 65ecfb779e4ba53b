import { machine } from "#machine";

/** In hexadecimal. */
export function sha256(data: string | Uint8Array): string {
  return machine.sha256Of(data);
}
