import { request } from "node:http";
import { text } from "node:stream/consumers";
import { startServer } from "../../../scripts/lib/run/server/server.ts";
import { scratch } from "../../support/programs.ts";

/** Names resolve through a stub, always to loopback. Only `allowed.test` may be fetched. */
const policy = { allows: (url) => url.hostname === "allowed.test", remedy: "", resolve: async () => ["127.0.0.1"] };

export async function serve(options = {}) {
  const root = scratch();
  const server = await startServer({ root, host: "127.0.0.1", port: 0, policy, ...options });
  const get = (path, parameters = {}, headers = {}) =>
    fetch(`${server.url}${path}?${new URLSearchParams(parameters)}`, { headers });
  const post = (path, body, headers = {}, signal = undefined) =>
    fetch(server.url + path, { method: "POST", body, headers, signal });
  /** fetch will not set Host or Sec-Fetch-Site. */
  const raw = (path, headers) =>
    new Promise((resolve) =>
      request(server.url + path, { headers }, (response) =>
        text(response).then(() => resolve(response.statusCode)),
      ).end(),
    );
  return { ...server, root, get, post, raw };
}
