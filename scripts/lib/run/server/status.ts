import { InputError } from "../../base/errors.ts";
import { HttpError } from "./guard.ts";

/** By name, so that the server need not load the modules that only its workers use. */
const STATUSES: Record<string, number> = {
  PrivateAddressError: 403,
  UpdateError: 403,
  LimitError: 413,
  FetchError: 502,
  RemoteStoreError: 502,
  LockedError: 503,
};

export function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  return error instanceof InputError ? (STATUSES[error.name] ?? 400) : 500;
}
