// docs/server.md states these, and /v1/capabilities reports them.
export const SERVER_LIMITS = {
  /** Requests being read, waiting or running. /healthz is not counted. */
  requests: 128,
  /** Requests that may wait for each kind of job: pages, the store, PDFs. */
  waiting: 32,
  page_bytes: 8 * 2 ** 20,
  pdf_bytes: 128 * 2 ** 20,
  query_bytes: 64 * 1024,
  fetch_seconds: 30,
  page_seconds: 30,
  query_seconds: 30,
  pdf_seconds: 1800,
  worker_heap_megabytes: 1024,
};
export type ServerLimits = typeof SERVER_LIMITS;
